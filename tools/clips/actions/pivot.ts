import { additivePose, bothSides, type Clip } from '../clip.js';
import { plant } from '../posing/leg-ik.js';
import { nudge } from '../posing/pose.js';
import { STAND, standingFoot } from './stand.js';

const WIND_LEFT = nudge(STAND, {
  hips: { y: -0.04, turn: 20 },
  spine: { bend: 5, turn: 27, tilt: 5 },
  head: { turn: 80 },
  leftArm: { swing: -24, out: 22, inward: -26, elbow: 4 },
  rightArm: { swing: 18, out: 7, inward: 12, elbow: 36 },
});

export const PIVOTS: Clip[] = bothSides(additivePose('pivot-left', plant(WIND_LEFT, standingFoot)));
