// The swinging foot, travelling along +Z: the measured leg, eased on to the stance at both ends.
import { MathUtils, Vector3 } from 'three';
import { valueAt } from '../harmonics.js';
import { type FootTarget, soleHeights } from '../posing/foot.js';
import { hipJoint, kneeFor, reachAt } from '../posing/leg-ik.js';
import { type Side, sign } from '../posing/pose.js';
import { restyled } from './body.js';
import { cyclePhase, hipsAt, type Stride, stanceFoot } from './stance.js';
import { type GaitStyle, isRun } from './style.js';

const { degToRad, lerp, radToDeg, smoothstep } = MathUtils;

/**
 * Degrees: the line from hip to ankle ahead of vertical, the knee, and the foot's pitch. Easing these,
 * and not the ankle's position, keeps the knee smooth when it is nearly straight.
 */
type LegShape = Vector3;

/** The measured line from ankle to ball, in degrees below horizontal, when the foot is flat. */
const FLAT_FOOT = 22;
/** Metres under the toes in mid-swing. */
const CLEARANCE = 0.026;
const INSTANT = 1e-3;
/**
 * How much of the stance's velocity the swing takes on at each end. A real foot is still moving when it
 * lands: stopping it first would fling the leg out ahead and lock the knee.
 */
const WALKING_MATCH = { leaving: new Vector3(1, 1, 0.3), landing: new Vector3(0.8, 0.35, 0.5) };
const RUNNING_MATCH = { leaving: new Vector3(0.85, 0.15, 0.35), landing: new Vector3(0.55, 0.1, 0.3) };

function measuredShape(style: GaitStyle, progress: number): LegShape {
  const { curves } = style;
  const phase = lerp(style.measuredToeOff, 1, progress);
  const thigh = restyled(curves.thigh, style.thigh, phase);
  const knee = restyled(curves.knee, style.knee, phase);
  const ankle = valueAt(curves.foot, phase) - valueAt(curves.knee, phase) + valueAt(curves.thigh, phase);
  return new Vector3(thigh - knee / 2, knee, ankle - FLAT_FOOT + knee - thigh);
}

/** `progress` is the swing's, and may run a little past either end into the stance. */
function hipAt(stride: Stride, side: Side, progress: number): Vector3 {
  return hipJoint(hipsAt(stride, cyclePhase(side, lerp(stride.style.toeOff, 1, progress))), side);
}

/** What the measured shape lacks of the planted one, `inside` the stance from one end of the swing. */
function shortfall(stride: Stride, side: Side, end: 0 | 1, inside: number): LegShape {
  const { style } = stride;
  const progress = end ? 1 + inside : -inside;
  const stance = (inside * (1 - style.toeOff)) / style.toeOff;
  const foot = stanceFoot(stride, side, end ? stance : 1 - stance);
  const leg = foot.ankle.sub(hipAt(stride, side, progress));
  const planted = new Vector3(radToDeg(Math.atan2(leg.z, -leg.y)), kneeFor(leg.length()), foot.pitch);
  return planted.sub(measuredShape(style, progress));
}

/** A correction that meets the stance at one end, with `match` of its velocity, and fades with `distance`. */
function easing(stride: Stride, side: Side, end: 0 | 1, distance: number, match: Vector3): LegShape {
  const gap = shortfall(stride, side, end, 0);
  const slope = gap.clone().sub(shortfall(stride, side, end, INSTANT));
  const near = 1 - distance;
  // A walker's leg peels off the ground gradually; every other change of contact is abrupt.
  const fade = end === 0 && !isRun(stride.style) ? 5 : 9;
  return gap
    .multiplyScalar(near ** 4 * (1 + 4 * distance))
    .addScaledVector(slope.multiply(match), (distance * near ** fade) / INSTANT);
}

/** Raises a foot just enough to clear the ground, without a corner in its path. */
function clearGround(foot: FootTarget, progress: number, running: boolean): FootTarget {
  // A walker's knee would kick if the toes left the ground as briskly as a runner's.
  const leaving = smoothstep(progress, 0, 0.2) ** (running ? 0.75 : 1.2);
  const free = leaving * smoothstep(1 - progress, 0, 0.14);
  const { heel, toes } = soleHeights(foot);
  const lack = Math.max(CLEARANCE * free - toes, 0.3 * CLEARANCE * free - heel);
  const rounding = 0.02 * free;
  const blend = Math.max(0, rounding - Math.abs(lack));
  foot.ankle.y += Math.max(lack, 0) + (blend > 0 ? (blend * blend) / (4 * rounding) : 0);
  return foot;
}

/** The foot at `progress`, from 0 at toe-off to 1 at touchdown. */
export function swingFoot(stride: Stride, side: Side, progress: number): FootTarget {
  const { style } = stride;
  const match = isRun(style) ? RUNNING_MATCH : WALKING_MATCH;
  const [ahead, knee, pitch] = measuredShape(style, progress)
    .add(easing(stride, side, 0, progress, match.leaving))
    .add(easing(stride, side, 1, 1 - progress, match.landing));

  const [from, to] = [stanceFoot(stride, side, 1), stanceFoot(stride, side, 0)];
  const arc = Math.sin(Math.PI * progress) ** 2;
  // The foot swings a little wide, round the planted leg.
  const wide = sign(side) * Math.max(0.008, 0.1 - style.lane) * arc;
  const x = lerp(from.ankle.x, to.ankle.x, smoothstep(progress, 0, 1)) + wide;
  const hip = hipAt(stride, side, progress);
  const reach = Math.sqrt(reachAt(knee) ** 2 - (x - hip.x) ** 2);
  const angle = degToRad(ahead);
  const ankle = new Vector3(x, hip.y - reach * Math.cos(angle), hip.z + reach * Math.sin(angle));
  const toes = from.toes * (1 - smoothstep(progress, 0, 0.42)) + to.toes * smoothstep(progress, 0.7, 1);
  // Toe-out would read as a twisted ankle while the foot hangs from a folded knee.
  const turn = from.turn - 0.7 * sign(side) * style.toeOut * arc;
  return clearGround({ ankle, turn, pitch, toes: toes + 8 * arc * progress }, progress, isRun(style));
}
