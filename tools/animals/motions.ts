import { MathUtils, Vector3 } from 'three';
import { type AnimalGait, GAITS } from '../../src/herd/gaits.js';
import { TURN } from '../../src/math/angles.js';
import { type Anatomy, legsOf } from './anatomy.js';
import { Pose, type Step } from './pose.js';

const { lerp, smoothstep, euclideanModulo } = MathUtils;

/** A loop. `poseAt` takes its phase, from 0 to 1. */
export interface Motion {
  name: string;
  seconds: number;
  poseAt(phase: number): Pose;
}

/**
 * For each moving gait: when the left fore, right hind and right fore land after the left hind, the share
 * of the cycle for which a foot is down, and how far it is from a walk (0) by a trot (1) to a gallop (2).
 */
const FOOTFALLS: Record<string, [number, number, number, duty: number, run: number]> = {
  stroll: [0.24, 0.5, 0.74, 0.72, 0],
  walk: [0.25, 0.5, 0.75, 0.65, 0],
  'walk-fast': [0.27, 0.5, 0.77, 0.6, 0.1],
  amble: [0.35, 0.5, 0.85, 0.54, 0.45],
  jog: [0.44, 0.5, 0.94, 0.48, 0.8],
  trot: [0.5, 0.5, 1, 0.42, 1],
  'trot-fast': [0.5, 0.5, 1, 0.36, 1],
  break: [0.45, 0.41, 0.86, 0.34, 1.3],
  canter: [0.4, 0.31, 0.72, 0.32, 1.65],
  'gallop-slow': [0.38, 0.21, 0.6, 0.28, 1.9],
  gallop: [0.4, 0.14, 0.55, 0.235, 2],
  sprint: [0.42, 0.11, 0.54, 0.185, 2],
};

const wave = (phase: number): number => Math.cos(TURN * phase);

/** The value for a walk, a trot or a gallop, or between them. */
const byRun = (run: number, [walk, trot, gallop]: readonly number[]): number =>
  run < 1 ? lerp(walk, trot, run) : lerp(trot, gallop, run - 1);

/** A foot at some phase after it lands. On the ground it goes back by exactly a stride in a cycle. */
function stepOf(
  phase: number,
  { stride, speed }: AnimalGait,
  duty: number,
  run: number,
  front: boolean,
  scale: number,
): Step {
  const sweep = stride * duty;
  const vigour = Math.min(1, 0.55 + 0.4 * speed);
  const push = byRun(run, [28, 38, 50]) * vigour;
  if (phase < duty) {
    const tip = push * smoothstep(phase / duty, 0.6, 1.15);
    return { forward: sweep / 2 - stride * phase, up: 0, tip, fold: 0, free: 0 };
  }
  const u = (phase - duty) / (1 - duty);
  // It leaves and meets the ground at the ground's own speed, so it follows through and then paws back.
  const trail = stride * (1 - duty) * (u * (1 - u) ** 5 - (1 - u) * u ** 5);
  const early = Math.sin(Math.PI * u ** 0.8) ** 2;
  const lift = scale * vigour * byRun(run, front ? [0.11, 0.27, 0.4] : [0.1, 0.2, 0.3]);
  const fold = vigour * byRun(run, [48, 85, 105]) * early;
  return {
    forward: sweep * (smoothstep(u, 0, 1) - 0.5) - trail,
    up: lift * Math.sin(Math.PI * u) ** 0.85,
    tip: push * 0.82 * (1 - smoothstep(u, 0.3, 0.9)) + (front ? 0.75 : 0.45) * fold,
    fold,
    free: smoothstep(Math.min(u, 1 - u), 0, 0.12),
  };
}

function gaitPose(anatomy: Anatomy, gait: AnimalGait, cycle: number): Pose {
  const pose = new Pose(anatomy);
  if (gait.speed === 0) return pose;
  const [leftFore, rightHind, rightFore, duty, run] = FOOTFALLS[gait.name];
  const landings = [0, leftFore, rightHind, rightFore];
  // Every gait's mean mid-stance falls at one phase, so that two blend with their feet nearly together.
  const phase = cycle + (leftFore + rightHind + rightFore) / 4 + duty / 2;
  const scale = anatomy.fore[0][1] / 1.28;
  const [walk, trot, gallop] = [0, 1, 2].map((peak) => Math.max(0, 1 - Math.abs(run - peak)));
  const effort = Math.min(1, gait.speed);

  // A walk is highest over a planted leg, a trot lowest, and a gallop rocks once and gathers in the air.
  const beat = wave(2 * (phase - duty / 2));
  const rock = gallop * wave(phase - 0.12);
  const gather = gallop * wave(phase - 0.9);
  const height = effort * (0.012 * walk - 0.035 * trot) * beat + 0.06 * gather;
  pose.shifts.set('spine', new Vector3(0, scale * (height - effort * byRun(run, [0.025, 0.05, 0.07])), 0));
  pose.turn('spine', -6 * rock + walk * effort * 0.8 * beat);
  pose.turn('hips', -anatomy.flex * gather).turn('chest', 0.4 * anatomy.flex * gather);
  const nod = effort * (3 * walk + 1.5 * trot) * wave(2 * (phase - leftFore - duty / 2));
  const neck =
    effort * byRun(run, anatomy.carriage.neck) +
    nod +
    3 * rock -
    0.4 * anatomy.flex * gather -
    3 * gallop * wave(phase);
  pose.turn('neck', neck);
  pose.turn(
    'head',
    effort * byRun(run, anatomy.carriage.head) - 0.6 * nod + 3 * rock + 2 * gallop * wave(phase),
  );
  const swish = 10 * gallop * wave(phase - 0.25) + 4 * trot * wave(2 * phase - 0.7) + anatomy.flex * gather;
  pose.turn('tail', byRun(run, anatomy.carriage.tail) + swish, 8 * (1 - gallop) * wave(phase));

  for (const [k, { name, front, places }] of legsOf(anatomy).entries()) {
    const step = stepOf(euclideanModulo(phase - landings[k], 1), gait, duty, run, front, scale);
    step.forward += scale * effort * (front ? 0.02 : 0.06);
    pose.plant(name, front, places, step);
  }
  return pose;
}

/** Looks one way and then the other. */
function idlePose(anatomy: Anatomy, phase: number): Pose {
  const look = Math.tanh(2.5 * Math.sin(TURN * phase) ** 3);
  return new Pose(anatomy)
    .turn('neck', 1.2 * wave(2 * phase), 5 * look)
    .turn('nape', 0, 9 * look)
    .turn('head', 2 * wave(3 * phase), 14 * look)
    .turn('tail', 0, 10 * Math.sin(2 * TURN * phase));
}

/** Sweeps its muzzle over the grass, and tugs at it. */
function grazePose(anatomy: Anatomy, phase: number): Pose {
  const tug = Math.max(0, wave(5 * phase)) ** 2;
  return new Pose(anatomy)
    .turn('neck', 88 - tug, 7 * Math.sin(TURN * phase))
    .turn('nape', 24)
    .turn('head', -58 - 7 * tug)
    .turn('tail', 0, 22 * Math.sin(4 * TURN * phase) * Math.max(0, wave(phase)));
}

export function motionsOf(anatomy: Anatomy): Motion[] {
  return [
    ...GAITS[anatomy.name].map((gait) => ({
      name: gait.name,
      seconds: gait.speed > 0 ? gait.stride / gait.speed : 1,
      poseAt: (phase: number) => gaitPose(anatomy, gait, phase),
    })),
    { name: 'idle', seconds: 6, poseAt: (phase) => idlePose(anatomy, phase) },
    ...(anatomy.grazes
      ? [{ name: 'graze', seconds: 6, poseAt: (phase: number) => grazePose(anatomy, phase) }]
      : []),
  ];
}
