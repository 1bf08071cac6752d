import { MathUtils, Vector3 } from 'three';
import { additivePose, bothSides, type Clip } from '../clip.js';
import { minimise } from '../minimise.js';
import { jointPosition } from '../posing/bones.js';
import { edit, nudge, type Pose } from '../posing/pose.js';
import { orient } from '../posing/rotation.js';
import { STAND } from './stand.js';

/** The part of the balance angle that the line from the feet to the hips takes, in recorded turns. */
const HIPS_LINE = 0.96;

/** `stand`, toppled in one piece about the origin. */
function toppled(bend: number, tilt: number): Pose {
  const { x, y, z } = new Vector3().copy(STAND.hips).applyQuaternion(orient({ bend, turn: 0, tilt }));
  return edit(STAND, { hips: { x, y, z, bend, tilt } });
}

/** `headLine` is the part of the balance angle that the line from the feet to the head takes. */
function leanLeft(angle: number, headLine: number): Clip {
  const effort = angle / 45;
  const withSpine = (tilt: number): Pose =>
    nudge(toppled(0, HIPS_LINE * angle), {
      spine: { bend: 5 * effort, turn: 6 * effort, tilt },
      head: { turn: 16 * effort, tilt: 6 * effort },
      leftArm: { out: 9 * effort, elbow: 6 * effort },
      rightArm: { out: 46 * effort, elbow: 8 * effort },
    });
  const miss = ({ tilt }: { tilt: number }): number => {
    const head = jointPosition(withSpine(tilt), 'head');
    return Math.abs(MathUtils.radToDeg(Math.atan2(head.x, head.y)) - headLine * angle);
  };
  return additivePose(`lean-left-${angle}`, withSpine(minimise(miss, { tilt: 0 }, { tilt: 1 }).tilt));
}

const DIG_IN = nudge(toppled(7, 0), {
  spine: { bend: 19 },
  head: { bend: 3 },
  arms: { swing: 12, out: 3, elbow: 12, shrug: 2 },
});

const SIT_BACK = nudge(toppled(-9, 0), {
  spine: { bend: -7 },
  head: { bend: 1 },
  arms: { swing: 12, out: 13, elbow: 10, shrug: 3 },
});

/** Runners show 0.8 of the balance angle. Laid over a gait whose facing lags the turn, a pose loses a little. */
export const LEANS: Clip[] = [
  ...bothSides(leanLeft(20, 0.83)),
  ...bothSides(leanLeft(45, 0.79)),
  additivePose('lean-forward-30', DIG_IN),
  additivePose('lean-back-30', SIT_BACK),
];
