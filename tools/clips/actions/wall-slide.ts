import type { Clip } from '../clip.js';
import { edit, type Pose } from '../posing/pose.js';
import { wave } from '../posing/timing.js';
import { withPalmsOnWall } from './brace.js';
import { STAND } from './stand.js';

/** Facing the wall with one hand high, the weight hung back, the soles dragging, and an eye on the ground. */
function sliding(phase: number): Pose {
  const [drag, judder] = [wave(phase), wave(phase, 0.1, 3)];
  const body = edit(STAND, {
    hips: { y: 0.9 + 0.004 * judder, z: -0.24, bend: 6, turn: -5, tilt: -3 + drag },
    spine: { bend: 8, turn: -5, tilt: -4 },
    head: { bend: 20, turn: -38, tilt: 4 },
    arms: { grip: 0.1, shrug: 4 },
    leftLeg: { flex: 66 + 2 * drag, out: 14, turnout: 14, knee: 62 + 4 * drag, point: -34, toes: 25 },
    rightLeg: { flex: 36 - 2 * drag, out: 8, turnout: 8, knee: 24 - 3 * drag, point: -24, toes: 30 },
  });
  return withPalmsOnWall(body, 1.6 + 0.012 * drag, 1.2 - 0.015 * drag);
}

export const WALL_SLIDE: Clip = { name: 'wall-slide', duration: 0.8, loop: true, motion: sliding };
