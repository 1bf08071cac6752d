// Laid over the glide and the swim. Only the difference from `stand` counts, in each bone's own frame, so
// less `out` presses an arm toward its palm wherever it is, even though here that sinks it into the hip.
import { additivePose, bothSides, type Clip } from '../clip.js';
import { edit, nudge } from '../posing/pose.js';
import { STAND } from './stand.js';

/** The head must ride on the chest, since the body under it will not be upright. */
const LOOSE = edit(STAND, { head: { steady: 0 } });

const LEFT = nudge(LOOSE, {
  spine: { tilt: 12, turn: -9 },
  head: { tilt: 13, turn: 10 },
  leftArm: { swing: -16, out: -13, elbow: 21, wrist: 10 },
  rightArm: { out: 9, elbow: -4, wrist: -8 },
  leftLeg: { out: -8, flex: 4, knee: 16 },
  rightLeg: { out: 11, flex: -4, knee: 4 },
});

const DOWN = nudge(LOOSE, {
  spine: { bend: 15 },
  head: { bend: 16 },
  arms: { swing: -7, out: 8, wrist: 10 },
  leftLeg: { flex: -9, knee: 22, point: 5 },
  rightLeg: { flex: -12, knee: 30, point: 5 },
});

const UP = nudge(LOOSE, {
  spine: { bend: -13 },
  head: { bend: -5 },
  arms: { swing: -5, out: -16, elbow: 2, wrist: -14 },
  leftLeg: { flex: 20, knee: 12, point: -8 },
  rightLeg: { flex: 14, knee: 6, point: -6 },
});

export const REACTIONS: Clip[] = [
  ...bothSides(additivePose('react-left', LEFT)),
  additivePose('react-down', DOWN),
  additivePose('react-up', UP),
];
