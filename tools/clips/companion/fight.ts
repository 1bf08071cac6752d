import { MathUtils } from 'three';
import { STAND, standingFoot } from '../actions/stand.js';
import { bothSides, type Clip } from '../clip.js';
import { plant } from '../posing/leg-ik.js';
import { edit, mix, nudge, type Pose } from '../posing/pose.js';
import { wave } from '../posing/timing.js';

const { smoothstep } = MathUtils;

const GUARD = edit(STAND, {
  hips: { y: 0.925, z: 0.01, bend: 7, turn: -10 },
  spine: { bend: 7, turn: -8 },
  head: { bend: 7 },
  arms: { swing: 34, out: 14, inward: 26, elbow: 118, pronate: 20, wrist: 0, cock: 0, grip: 1, shrug: 3 },
  leftArm: { swing: 48, elbow: 104 },
});

const COILED = edit(GUARD, {
  hips: { x: -0.035, y: 0.9, z: -0.04, bend: 6, turn: -22 },
  spine: { bend: 4, turn: -24, tilt: -4 },
  rightArm: { swing: -6, out: 34, inward: 6, elbow: 122 },
  leftArm: { swing: 64, out: 18, elbow: 70 },
});

const STRUCK = edit(GUARD, {
  hips: { x: 0.03, y: 0.895, z: 0.09, bend: 13, turn: 18 },
  spine: { bend: 9, turn: 26, tilt: 5 },
  head: { bend: 9, tilt: 4 },
  rightArm: { swing: 104, out: 36, inward: 30, elbow: 9, pronate: 55, shrug: 6 },
  leftArm: { swing: 16, out: 14, elbow: 128 },
});

/** Seconds by which a part trails the hips. The blow runs up from the ground. */
const LAG: Partial<Record<keyof Pose, number>> = { spine: 0.02, head: 0.02, leftArm: 0.025, rightArm: 0.04 };
const ATTACK_SECONDS = 1.1;

/** A right cross, which lands at 0.4 s. It starts and ends on guard, so that one can follow another. */
function attack(phase: number): Pose {
  const during = (from: number, to: number) => (part: keyof Pose) =>
    smoothstep(phase * ATTACK_SECONDS - (LAG[part] ?? 0), from, to);
  const coiled = mix(GUARD, COILED, during(0.02, 0.24));
  const struck = mix(coiled, STRUCK, during(0.23, 0.36));
  return plant(mix(struck, GUARD, during(0.44, 0.82)), standingFoot);
}

const FLINCH = edit(STAND, {
  spine: { bend: -9, turn: -24, tilt: 13 },
  head: { bend: -3, turn: -34, tilt: 6 },
  arms: { wrist: -32, grip: 0.06, pronate: 70, shrug: 8 },
  leftArm: { swing: 22, out: 40, inward: 0, elbow: 96 },
  rightArm: { swing: 38, out: 12, inward: 12, elbow: 118 },
});

/** The upper body of a leap to the left: it leans away, looks back at what it dodges, and pulls its hands in. */
function dodge(phase: number): Pose {
  const held = (part: keyof Pose): number =>
    smoothstep(phase, 0, part === 'spine' ? 0.16 : 0.22) *
    (1 - smoothstep(phase, part === 'spine' ? 0.35 : 0.5, 1));
  return mix(STAND, FLINCH, held);
}

const WINDED = edit(STAND, {
  hips: { y: 0.875, z: -0.12, bend: 34 },
  spine: { bend: 20 },
  head: { bend: 26 },
  arms: { swing: 35, out: 13, inward: 44, elbow: 50, pronate: 30, wrist: -28, grip: 0.3, shrug: 5 },
});

/** Doubled over, hands at the knees, breathing hard. */
function recover(phase: number): Pose {
  const breath = (lag: number): number => wave(phase - lag, 0.2, 3);
  const body = nudge(WINDED, {
    hips: { y: 0.004 * breath(0), x: 0.01 * wave(phase, 0.3) },
    spine: { bend: -3.5 * breath(0) },
    head: { bend: -2.5 * breath(0.04) - 9 * wave(phase, 0.6), turn: 4 * wave(phase, 0.4) },
    arms: { swing: -1 * breath(0), elbow: -4 * breath(0), shrug: 1.5 * breath(0.02) },
  });
  return plant(body, standingFoot);
}

export const FIGHTING: readonly Clip[] = [
  { name: 'attack', duration: ATTACK_SECONDS, rate: 60, loop: true, motion: attack },
  ...bothSides({ name: 'dodge-left', duration: 0.75, motion: dodge }),
  { name: 'recover', duration: 3.3, loop: true, motion: recover },
];
