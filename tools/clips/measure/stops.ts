import { MathUtils } from 'three';
import { measureFrame } from './channels.js';
import { FRAME_RATE, type Frame, mirrorRecording } from './recording.js';

/** A moment of a stop whose left foot brakes. The fields are as in `Channels`; a pair is the left and the right. */
export interface StopPosture {
  pelvisYaw: number;
  chestYaw: number;
  trunkPitch: number;
  armSwing: number[];
  elbow: number[];
}

/** The share of its speed that is left at each moment of the braking. */
const BRAKING = { strike: 0.6, sit: 0.35, rest: 0.2 };
/** The seconds from the last of those to each moment of the recovery. */
const RECOVERY = { overshoot: 0.25, settle: 0.6 };
/** Frames on either side over which the speed is read. A stride's own surge is shorter. */
const SPAN = 12;

export type StopMoment = keyof typeof BRAKING | keyof typeof RECOVERY;

/** The postures of a run that stops, as if it braked on its left foot. */
export function measureStop(recorded: Frame[]): Record<StopMoment, StopPosture> {
  const speeds = recorded.map((_, i) => {
    const middle = MathUtils.clamp(i, SPAN, recorded.length - 1 - SPAN);
    return recorded[middle + SPAN].Hips.z - recorded[middle - SPAN].Hips.z;
  });
  const at = (share: number): number => speeds.findIndex((speed) => speed < share * speeds[0]);
  const { LeftFoot, RightFoot } = recorded[at(BRAKING.sit)];
  const sides = [recorded, mirrorRecording(recorded)];
  if (RightFoot.z > LeftFoot.z) sides.reverse();
  const postureAt = (i: number): StopPosture => {
    const [left, right] = sides.map((frames) => measureFrame(frames[i], frames[i].Hips));
    const { pelvisYaw, chestYaw, trunkPitch } = left;
    const [armSwing, elbow] = (['armSwing', 'elbow'] as const).map((name) => [left[name], right[name]]);
    return { pelvisYaw, chestYaw, trunkPitch, armSwing, elbow };
  };
  return Object.fromEntries([
    ...Object.entries(BRAKING).map(([name, share]) => [name, postureAt(at(share))]),
    ...Object.entries(RECOVERY).map(([name, seconds]) => [
      name,
      postureAt(at(BRAKING.rest) + Math.round(seconds * FRAME_RATE)),
    ]),
  ]);
}
