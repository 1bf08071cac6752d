import { MathUtils, Vector3 } from 'three';
import type { Frame } from './recording.js';

/** What is measured of each frame. Angles are in degrees, lengths in hundredths of a leg; limbs are the left. */
export interface Channels<T = number> {
  /** Ahead of vertical. */
  thigh: T;
  /** Flexion; 0 is straight. */
  knee: T;
  /** The line from ankle to ball, below horizontal. */
  foot: T;
  /** The middle of the hip joints: up, to the left and forward of its steady path. */
  rise: T;
  sway: T;
  surge: T;
  /** Turned to the left. */
  pelvisYaw: T;
  /** Tipped to the left, which lowers the left hip. */
  pelvisRoll: T;
  /** The line from the hips to the neck, tipped forward and to the left. */
  trunkPitch: T;
  trunkRoll: T;
  /** The line between the shoulders, turned to the left. */
  chestYaw: T;
  /** The upper arm, ahead of vertical. */
  armSwing: T;
  elbow: T;
}

const angle = (y: number, x: number): number => MathUtils.radToDeg(Math.atan2(y, x));

export function legLength(frame: Frame): number {
  return frame.LeftUpLeg.distanceTo(frame.LeftLeg) + frame.LeftLeg.distanceTo(frame.LeftFoot);
}

export function midHips(frame: Frame): Vector3 {
  return frame.LeftUpLeg.clone().lerp(frame.RightUpLeg, 0.5);
}

/** `steady` is where the hips would be if they kept to the cycle's mean velocity. */
export function measureFrame(frame: Frame, steady: Vector3): Channels {
  const line = (from: string, to: string): Vector3 => new Vector3().subVectors(frame[to], frame[from]);
  const thigh = line('LeftUpLeg', 'LeftLeg');
  const shank = line('LeftLeg', 'LeftFoot');
  const foot = line('LeftFoot', 'LeftToeBase');
  const pelvis = line('RightUpLeg', 'LeftUpLeg');
  const shoulders = line('RightArm', 'LeftArm');
  const arm = line('LeftArm', 'LeftForeArm');
  const trunk = frame.Neck.clone().sub(midHips(frame));
  const offset = midHips(frame)
    .sub(steady)
    .multiplyScalar(100 / legLength(frame));
  return {
    thigh: angle(thigh.z, -thigh.y),
    knee: MathUtils.radToDeg(thigh.angleTo(shank)),
    foot: angle(-foot.y, foot.z),
    rise: offset.y,
    sway: offset.x,
    surge: offset.z,
    pelvisYaw: angle(-pelvis.z, pelvis.x),
    pelvisRoll: angle(-pelvis.y, pelvis.x),
    trunkPitch: angle(trunk.z, trunk.y),
    trunkRoll: angle(trunk.x, trunk.y),
    chestYaw: angle(-shoulders.z, shoulders.x),
    armSwing: angle(arm.z, -arm.y),
    elbow: MathUtils.radToDeg(arm.angleTo(line('LeftForeArm', 'LeftHand'))),
  };
}
