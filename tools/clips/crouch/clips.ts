import { MathUtils } from 'three';
import { easyFoot } from '../actions/idle.js';
import { STAND, standingFoot } from '../actions/stand.js';
import { STARTS } from '../actions/start.js';
import { STOPS } from '../actions/stop.js';
import { additivePose, bothSides, type Clip } from '../clip.js';
import { type FootTarget, soleHeights } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { combine, edit, mix, nudge, type Pose, type Side, sign } from '../posing/pose.js';
import { footIn, footInAir } from '../posing/step.js';
import { wave } from '../posing/timing.js';
import { CROUCH } from './posture.js';
import { CROUCH_GAITS } from './walk.js';

/** Breaths in the idle's loop. */
const BREATHS = 2;
/** The share of a standing clip's motion that each part keeps in a crouch. */
const KEPT: Partial<Record<keyof Pose, number>> = { hips: 0.3, spine: 0.35, head: 0.4 };
const KEPT_BY_ARMS = 0.45;
/** The share of its lift that a foot keeps, under a seat that is so much lower. */
const KEPT_LIFT = 0.35;

function idle(phase: number): Pose {
  const breath = (lag: number): number => wave(phase, 0.1 + lag, BREATHS);
  const body = nudge(CROUCH, {
    hips: { x: 0.012 * wave(phase, 0.3), y: 0.002 * breath(0), turn: 4 + 1.5 * wave(phase, 0.35) },
    spine: { bend: -1.3 * breath(0), turn: -3 },
    head: { bend: -0.6 * breath(0.02), turn: 5 * wave(phase, 0.55) },
    arms: { shrug: 1.5 * breath(0.01), elbow: 2 * breath(0.03) },
    leftArm: { swing: 5 },
    rightArm: { swing: -5, elbow: 9 + 2 * breath(0.03) },
  });
  return plant(body, easyFoot);
}

function loweredFoot(pose: Pose, side: Side): FootTarget {
  const foot = footIn(pose, side);
  const before = soleHeights(foot);
  const lift = Math.max(0, Math.min(before.heel, before.toes));
  foot.pitch = MathUtils.lerp(foot.pitch, Math.min(foot.pitch, 55), MathUtils.smoothstep(lift, 0, 0.05));
  const after = soleHeights(foot);
  foot.ankle.y += KEPT_LIFT * lift - Math.max(0, Math.min(after.heel, after.toes));
  return foot;
}

/** A standing start or stop, on the same footprints. */
function lowered(clip: Clip): Clip {
  const motion = (phase: number): Pose => {
    const pose = clip.motion(phase);
    const body = combine(
      [CROUCH, pose, STAND],
      ([low, own, stand], part) => low + (own - stand) * (KEPT[part] ?? KEPT_BY_ARMS),
    );
    return plant(body, (side) => loweredFoot(pose, side));
  };
  return { ...clip, name: `crouch-${clip.name}`, rate: 90, motion };
}

const TUCKED = plant(
  nudge(CROUCH, { hips: { y: 0.005, z: 0.02, bend: -3 }, arms: { out: 24, swing: -6, elbow: -14 } }),
  (side) =>
    footInAir(
      0.12 * sign(side),
      side === 'left' ? 0.12 : 0.17,
      0.09 * sign(side) - 0.1,
      side === 'left' ? 10 : 30,
    ),
);

/** A crouch has little left to give. */
function land(phase: number): Pose {
  const depth = MathUtils.smoothstep(phase, 0, 0.22) * (1 - MathUtils.smoothstep(phase, 0.22, 1));
  const low = nudge(STAND, { hips: { y: -0.07 }, head: { bend: 7 }, arms: { swing: 8, out: 10 } });
  return mix(STAND, edit(low, plant(low, standingFoot)), () => depth);
}

/** The hips shift into the turn, and the shoulders follow less, so that the head stays over the capsule. */
const LEAN = nudge(STAND, {
  hips: { x: STAND.hips.y * Math.sin(MathUtils.degToRad(12)), y: -0.02, tilt: 12 },
  spine: { tilt: -5, turn: 5 },
  head: { turn: 12, tilt: -5 },
  rightArm: { out: 14 },
});

export const CROUCH_CLIPS: Clip[] = [
  { name: 'crouch-idle', duration: 6, rate: 10, loop: true, motion: idle },
  ...CROUCH_GAITS,
  ...[...STARTS, ...STOPS].map(lowered),
  { name: 'crouch-tuck', duration: 0, motion: () => TUCKED },
  { name: 'crouch-land', duration: 0.45, rate: 60, additive: 'stand', motion: land },
  ...bothSides(additivePose('crouch-lean-left', LEAN)),
];
