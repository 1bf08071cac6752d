// Travelling straight to the left, with feet that never cross. A crossover would pass the right foot in
// front of the left, where the backward diagonal passes it behind, so a blend of the two would drive one
// leg through the other.
import { MathUtils } from 'three';
import { STAND } from '../actions/stand.js';
import { type FootTarget, footOnGround } from '../posing/foot.js';
import { plant } from '../posing/leg-ik.js';
import { type Arm, edit, type Pose, type Side, sign } from '../posing/pose.js';
import { spineBetween } from '../posing/rotation.js';
import { type Motion, wave } from '../posing/timing.js';
import { cyclePhase } from './stance.js';

/** Degrees, metres and seconds. */
export interface SideStepStyle {
  speed: number;
  duration: number;
  /** The phase at which the left foot leaves the ground. */
  toeOff: number;
  /** From the origin to the middle of each foot's stance. */
  width: number;
  /** Of a foot in mid-swing. */
  lift: number;
  /** The hips' mean height. */
  height: number;
  /** How far the hips rise as the feet close, and bounce with each step. */
  rise: number;
  bounce: number;
  /** The chest's forward bend. */
  crouch: number;
  /** The heel's lift, at mid-stance and as the foot lands and leaves. */
  heel: [low: number, high: number];
  arm: Partial<Arm>;
}

const PELVIS_TURN = 18;
/** The leading foot opens toward the travel. */
const FOOT_TURN = { left: 26, right: 2 };
/** Metres that the leading foot stays behind the origin, and the trailing one ahead, under their hips. */
const STAGGER = 0.05;

function footAt(style: SideStepStyle, side: Side, phase: number): FootTarget {
  const { toeOff, heel } = style;
  const own = MathUtils.euclideanModulo(cyclePhase(side, phase), 1);
  const stride = style.speed * style.duration;
  const swing = Math.max(0, (own - toeOff) / (1 - toeOff));
  // Over the ground the foot moves only in its swing. Easing just the ends keeps it from overshooting.
  const ease = (t: number): number => t * (1 - t) ** 9;
  const carried = swing - ease(swing) + ease(1 - swing);
  const glide = MathUtils.lerp(carried, MathUtils.smoothstep(swing, 0, 1), 0.2);
  const x = sign(side) * style.width + stride * (toeOff / 2 - own + glide);
  // The heel is highest while the leg is stretched out to the side.
  const stretched = (1 + wave(own, side === 'left' ? 0.9 : toeOff + 0.06)) / 2;
  const arc = Math.sin(Math.PI * swing) ** 1.3;
  const pitch = MathUtils.lerp(heel[0], heel[1] * (side === 'left' ? 0.6 : 1), stretched ** 2) + 8 * arc;
  const foot = footOnGround(x, -0.03 - sign(side) * STAGGER, FOOT_TURN[side], pitch);
  foot.ankle.y += style.lift * arc;
  foot.toes *= 1 - 0.6 * arc ** 2;
  return foot;
}

export function sideStep(style: SideStepStyle): Motion {
  const midStance = style.toeOff / 2;
  const closed = midStance + 0.25;
  return (phase: number): Pose => {
    const hips = {
      x: 0,
      y: style.height + style.rise * wave(phase, closed) - style.bounce * wave(phase, midStance, 2),
      z: -0.002 * style.crouch,
      bend: 0.8 * style.crouch,
      turn: PELVIS_TURN + 4 * wave(phase, closed),
      tilt: 1 - 3 * wave(phase, midStance),
    };
    const chest = {
      bend: style.crouch + wave(phase, midStance + 0.05, 2),
      turn: 4 - 4 * wave(phase, closed + 0.05),
      tilt: 4 + 1.8 * wave(phase, midStance),
    };
    const arm = (side: Side): Arm => {
      const base = { ...STAND.leftArm, ...style.arm };
      // The arms open just after the legs do, and trade places a little as they would going forward.
      const open = wave(phase, closed + 0.58);
      const ahead = sign(side) * wave(phase, closed + 0.1);
      return {
        ...base,
        out: base.out + 5 * open,
        swing: base.swing + 11 * ahead,
        elbow: base.elbow + 6 * sign(side) * wave(phase, closed + 0.2),
        wrist: base.wrist + 5 * wave(phase, closed + 0.72),
      };
    };
    const body = edit(STAND, {
      hips,
      spine: spineBetween(hips, chest),
      head: { steady: 1, bend: 2, turn: 0, tilt: 0.5 },
      leftArm: arm('left'),
      rightArm: arm('right'),
    });
    return plant(body, (side) => footAt(style, side, phase));
  };
}
