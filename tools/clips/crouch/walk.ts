// Walking in a crouch, in any direction. The feet follow their paths over the ground, and the legs are solved to them.
import { MathUtils, Vector3 } from 'three';
import { bothSides, type Clip } from '../clip.js';
import { cyclePhase } from '../gait/stance.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { type Arm, nudge, type Pose, type Side, sign } from '../posing/pose.js';
import { rotation } from '../posing/rotation.js';
import { wave } from '../posing/timing.js';
import { CROUCH } from './posture.js';

const { degToRad, lerp, smoothstep } = MathUtils;

/** Degrees, metres and seconds. */
interface CrouchGait {
  speed: number;
  /** To the left of the facing. */
  angle: number;
  duration: number;
  /** The phase at which the left foot leaves the ground. */
  toeOff: number;
  /** From the middle to each foot's lane. */
  width: number;
  /** How far the lanes are turned to the left. The pelvis makes some of that turn, and the feet less. */
  turn: number;
  /** Of a foot in mid-swing. */
  lift: number;
}

/** Metres ahead of the origin of the point that the feet work about. */
const CENTRE = -0.09;
/** Degrees that a heel is up for each metre that its foot is behind that point, or ahead of it on the heel. */
const ROLL = { behind: 170, ahead: 40, most: 52 };

function footAt(gait: CrouchGait, side: Side, phase: number): FootTarget {
  const { toeOff, angle } = gait;
  const own = MathUtils.euclideanModulo(cyclePhase(side, phase), 1);
  const swing = Math.max(0, (own - toeOff) / (1 - toeOff));
  const ease = (t: number): number => t * (1 - t) ** 6;
  const glide = lerp(swing - ease(swing) + ease(1 - swing), smoothstep(swing, 0, 1), 0.35);
  const along = gait.speed * gait.duration * (toeOff / 2 - own + glide);
  const place = new Vector3(sign(side) * gait.width, 0, 0)
    .applyQuaternion(rotation(0, gait.turn, 0))
    .add(new Vector3(Math.sin(degToRad(angle)), 0, Math.cos(degToRad(angle))).multiplyScalar(along));
  const arc = Math.sin(Math.PI * swing) ** 0.9;
  // An ankle can't fold as far as a low knee would ask, so the heel is up for most of the stance.
  const behind = 0.1 - place.z;
  const raised =
    behind > 0 ? ROLL.most * Math.tanh((ROLL.behind * behind * smoothstep(behind, 0, 0.15)) / ROLL.most) : 0;
  const pitch = raised * (1 - 0.4 * arc) - ROLL.ahead * Math.max(0, -behind) * smoothstep(-behind, 0, 0.15);
  const foot = footOnGround(place.x, place.z + CENTRE, 0.5 * gait.turn + sign(side) * 9, pitch);
  foot.ankle.y += gait.lift * arc;
  foot.toes *= 1 - 0.6 * arc ** 2;
  return foot;
}

function walk(gait: CrouchGait, phase: number): Pose {
  const midStance = gait.toeOff / 2;
  const [left, ahead] = [Math.sin(degToRad(gait.angle)), Math.cos(degToRad(gait.angle))];
  const effort = Math.min(1.3, gait.speed / 1.5);
  /** 1 while the left foot is furthest ahead. */
  const split = (lag: number): number => ahead * effort * wave(phase, lag - 0.04);
  const arm = (side: Side): Partial<Arm> => ({
    swing: -4 - 17 * sign(side) * split(0.04),
    out: 2 + 4 * Math.abs(left) * wave(phase, midStance + 0.8),
    elbow: 8 * effort - 9 * sign(side) * split(0.1),
    wrist: 5 * sign(side) * split(0.2),
  });
  const turn = 0.55 * gait.turn - 7 * split(0);
  const body = nudge(CROUCH, {
    hips: {
      x: 0.016 * Math.abs(ahead) * wave(phase, midStance) - 0.1 * Math.sin(degToRad(turn)),
      y: 0.004 + 0.009 * effort * wave(phase, midStance + 0.04, 2),
      bend: 1.5 * effort * ahead,
      turn,
      tilt: -2.5 * wave(phase, midStance),
    },
    spine: {
      bend: 1.2 * effort * wave(phase, 0.08, 2),
      turn: -0.8 * turn + 4 * split(0.03),
      tilt: 2 * wave(phase, midStance + 0.04) - 0.45 * turn,
    },
    head: { bend: 0.8 * effort * wave(phase, 0.14, 2), turn: 12 * left },
    leftArm: arm('left'),
    rightArm: arm('right'),
  });
  return plant(body, (side) => footAt(gait, side, phase));
}

function clipOf(name: string, gait: CrouchGait): Clip {
  const { speed, angle, duration } = gait;
  return {
    name,
    duration,
    rate: 60,
    loop: true,
    travel: { speed, angle },
    motion: (phase) => walk(gait, phase),
  };
}

const AHEAD: CrouchGait = {
  speed: 1.5,
  angle: 0,
  duration: 0.76,
  toeOff: 0.54,
  width: 0.115,
  turn: 0,
  lift: 0.075,
};
const BACK: CrouchGait = { ...AHEAD, angle: 180, duration: 0.68, width: 0.125 };

export const CROUCH_GAITS: Clip[] = [
  clipOf('crouch-sneak', { ...AHEAD, speed: 0.6, duration: 1.24, toeOff: 0.63, lift: 0.065 }),
  clipOf('crouch-walk', AHEAD),
  ...bothSides(clipOf('crouch-walk-left-45', { ...AHEAD, angle: 45, duration: 0.72, width: 0.13, turn: 34 })),
  // The feet never cross, for the reason that a standing side step's don't.
  ...bothSides(
    clipOf('crouch-walk-left-90', {
      ...AHEAD,
      angle: 90,
      duration: 0.56,
      toeOff: 0.48,
      width: 0.3,
      turn: 12,
    }),
  ),
  ...bothSides(clipOf('crouch-walk-left-135', { ...BACK, angle: 135, width: 0.14, turn: -34 })),
  clipOf('crouch-walk-back', BACK),
  clipOf('crouch-run', { ...AHEAD, speed: 3, duration: 0.58, toeOff: 0.38, lift: 0.085 }),
];
