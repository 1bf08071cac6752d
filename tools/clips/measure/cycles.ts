import { MathUtils } from 'three';
import { type Channels, legLength, measureFrame, midHips } from './channels.js';
import { FRAME_RATE, type Frame } from './recording.js';

export interface Cycle {
  /** Seconds. */
  duration: number;
  /** Metres per second. */
  speed: number;
  /** Metres. */
  leg: number;
  /** Evenly spaced, from left-foot touchdown. */
  samples: Channels[];
}

const SAMPLES = 48;

/** The frames at which the left ankle, having swung ahead of the hips, has lost most of its speed. */
function touchdowns(frames: Frame[]): number[] {
  const found: number[] = [];
  let swinging = false;
  for (let i = 1; i < frames.length - 1; i++) {
    const advance = (joint: string): number => frames[i + 1][joint].z - frames[i - 1][joint].z;
    const pace = advance('LeftFoot') / advance('Hips');
    if (pace > 1) swinging = true;
    if (swinging && pace < 0.4 && frames[i].LeftFoot.z > frames[i].Hips.z) {
      found.push(i);
      swinging = false;
    }
  }
  return found;
}

function measureCycle(frames: Frame[]): Cycle {
  const span = frames.length - 1;
  const [start, end] = [midHips(frames[0]), midHips(frames[span])];
  const measured = frames.map((frame, i) => measureFrame(frame, start.clone().lerp(end, i / span)));
  const samples = Array.from({ length: SAMPLES }, (_: unknown, i: number): Channels => {
    const at = (i / SAMPLES) * span;
    const [before, after] = [measured[Math.floor(at)], measured[Math.floor(at) + 1]];
    const sample = { ...before };
    for (const name of Object.keys(sample) as (keyof Channels)[]) {
      sample[name] = MathUtils.lerp(before[name], after[name], at % 1);
    }
    return sample;
  });
  const duration = span / FRAME_RATE;
  return { duration, speed: start.distanceTo(end) / duration, leg: legLength(frames[0]), samples };
}

/** Every whole cycle of the left leg. */
export function findCycles(frames: Frame[]): Cycle[] {
  const starts = touchdowns(frames);
  return starts.slice(1).map((end, i) => measureCycle(frames.slice(starts[i], end + 1)));
}
