// The planted foot, and the height of the hips over it, travelling along +Z.
import { MathUtils } from 'three';
import { TURN, valueAt } from '../harmonics.js';
import { minimise } from '../minimise.js';
import { type FootTarget, footOnGround, onTiptoe } from '../posing/foot.js';
import { hipJoint, kneeFor, reachAt } from '../posing/leg-ik.js';
import { type Hips, type Side, sign } from '../posing/pose.js';
import { pelvisAt, restyled } from './body.js';
import { type GaitStyle, isRun } from './style.js';

/** What is fitted so that a leg with its foot planted bends as the measured one does. */
export type StanceFit = {
  /** Metres: the hips' mean height, and a correction to their bounce. */
  height: number;
  bounceCos: number;
  bounceSin: number;
  /** Metres ahead of the origin, of the footprint at touchdown. */
  lead: number;
  /** The fraction of the stance after which the heel lifts. */
  heelOff: number;
  /** How late the heel makes most of its rise: the power of its curve. */
  lateness: number;
};

export interface Stride {
  style: GaitStyle;
  /** Degrees to the left of the travel that the body faces. */
  facing: number;
  fit: StanceFit;
}

/** The part of the turn from the travel to the facing that the pelvis and the feet make. */
const PELVIS_SHARE = 0.36;
const FOOT_SHARE = 0.18;
/** Degrees of the foot's pitch. */
const TIPTOE_FROM = 28;
const SAMPLES = 24;

export function hipsAt({ style, facing, fit }: Stride, phase: number): Hips {
  const hips = pelvisAt(style, phase);
  const step = 2 * TURN * phase;
  hips.y += fit.height + fit.bounceCos * Math.cos(step) + fit.bounceSin * Math.sin(step);
  hips.turn += PELVIS_SHARE * facing;
  return hips;
}

/** The cycle's phase when a leg is `sinceTouchdown` cycles into its own. */
export function cyclePhase(side: Side, sinceTouchdown: number): number {
  return side === 'left' ? sinceTouchdown : sinceTouchdown + 0.5;
}

/** The foot at `progress`, from 0 at touchdown to 1 at toe-off. */
export function stanceFoot({ style, facing, fit }: Stride, side: Side, progress: number): FootTarget {
  const landing = 1 - MathUtils.smoothstep(progress, -0.06, style.strike < 0 ? 0.2 : 0.4);
  const lift = Math.max(0, (progress - fit.heelOff) / (1 - fit.heelOff)) ** fit.lateness;
  const travelled = style.speed * style.duration * style.toeOff * progress;
  const turn = FOOT_SHARE * facing + sign(side) * style.toeOut;
  const pitch = style.strike * landing + style.push * lift;
  const foot = footOnGround(sign(side) * style.lane, fit.lead - travelled, turn, pitch);
  // A walker's ball lifts before the toes do, so that the knee is already folding when the swing starts.
  return isRun(style) ? foot : onTiptoe(foot, Math.max(0, pitch - TIPTOE_FROM) ** 2 / 50);
}

function misfit(stride: Stride): number {
  const { style, fit } = stride;
  const running = isRun(style);
  // Degrees that the shin may lean over the foot before the heel has to lift.
  const ankleLimit = running ? 25 : 15;
  // At touchdown and toe-off. Nearer straight, a millimetre at the hip snaps the knee, and a runner's
  // is straighter still just outside the stance.
  const straightestKnee: [number, number] = running ? [26, 18] : [11, 11];
  let cost = 0;
  for (const side of ['left', 'right'] as const) {
    for (let i = 0; i <= SAMPLES; i++) {
      const progress = i / SAMPLES;
      const hip = hipJoint(hipsAt(stride, cyclePhase(side, progress * style.toeOff)), side);
      const foot = stanceFoot(stride, side, progress);
      const leg = foot.ankle.sub(hip);
      const knee = kneeFor(leg.length());
      const thigh = MathUtils.radToDeg(Math.atan2(leg.z, -leg.y)) + knee / 2;
      const measured = progress * style.measuredToeOff;
      cost += (knee - valueAt(style.curves.knee, measured) - style.stanceKnee) ** 2;
      cost += (thigh - restyled(style.curves.thigh, style.thigh, measured)) ** 2;
      cost += 3 * Math.max(0, knee - thigh - foot.pitch - ankleLimit) ** 2;
      const longest = reachAt(MathUtils.lerp(...straightestKnee, progress));
      cost += (2e4 * Math.max(0, leg.length() - longest)) ** 2;
    }
  }
  // A run's bounce is set by its flight, so only a walk's may give much.
  const stiffness = running ? 900 : 250;
  const restraint =
    (stiffness * Math.hypot(fit.bounceCos, fit.bounceSin)) ** 2 +
    (12 * (fit.heelOff - 0.45)) ** 2 +
    (3 * (fit.lateness - 2)) ** 2;
  return cost / (2 * SAMPLES) + restraint;
}

export function fitStride(style: GaitStyle, facing: number): Stride {
  const lead = 0.35 * style.speed * style.duration * style.toeOff;
  const fit = minimise<StanceFit>(
    (trial) => misfit({ style, facing, fit: trial }),
    { height: 0.88, bounceCos: 0, bounceSin: 0, lead, heelOff: 0.45, lateness: 2 },
    { height: 0.01, bounceCos: 0.004, bounceSin: 0.004, lead: 0.02, heelOff: 0.04, lateness: 0.15 },
  );
  return { style, facing, fit };
}
