import { Quaternion, Vector3 } from 'three';
import { DEGREE } from '../../math/angles.js';
import { BONES, boneIndex, HIPS, PARENTS, SIDES } from '../../rig/bones.js';
import type { Clip } from '../../rig/clip.js';
import { LEG } from './clip-range.js';

/** Seconds of a clip that are no use, and why. */
export interface ClipFault {
  readonly from: number;
  readonly to: number;
  readonly cause: string;
}

/** The limbs that are watched: a bone, and where the next joint is from it in the T-pose, in metres. */
const LIMBS = [
  ...SIDES.flatMap((side, i) => [
    {
      part: `${side} hand`,
      chain: [`${side}UpperArm`, `${side}LowerArm`],
      span: new Vector3(0.28 - 0.56 * i, 0, 0),
    },
    {
      part: `${side} foot`,
      chain: [`${side}UpperLeg`, `${side}LowerLeg`],
      span: new Vector3(0, -LEG / 2, 0),
    },
  ]),
  { part: 'head', chain: ['spine', 'neck'], span: new Vector3(0, 0.3, 0) },
].map((limb) => ({ ...limb, chain: limb.chain.map(boneIndex) }));

/**
 * A joint has jumped if it is this many metres from where it was heading, and that also needs more m/s² than any
 * body has. The second rules at low frame rates.
 */
const JUMP = { hips: { metres: 0.02, rate: 110 }, limb: { metres: 0.1, rate: 700 } };
/** Seconds on either side of a jump that are left out with it, and between two faults that make them one. */
const MARGIN = 0.02;
const JOINED = 0.15;
/** How near to a T-pose every limb must be. */
const T_POSE = 14 * DEGREE;
/** How many times as far a leg may be, since performers stand with their feet apart. */
const LEG_SLACK = 1.6;
/** The share of a frame that a T-pose takes, so that the next frame is kept. */
const NEARLY_ALL = 0.99;
/** Hips that are tipped this far, or are this low in leg lengths, are not being carried by the legs. */
const DOWN = { tilt: 75 * DEGREE, height: 0.25 };

const UP = new Vector3(0, 1, 0);

/** Finds T-poses, stretches in which the body is off its feet, and if it was `captured`, glitches. */
export function faultsOf(clip: Clip, captured: boolean): ClipFault[] {
  const { frames, duration, rotations, legLength } = clip;
  const step = duration / Math.max(1, frames - 1);
  const world = BONES.map(() => new Quaternion());
  const [span, up, own] = [new Vector3(), new Vector3(), new Quaternion()];
  // For three frames in turn, the tip of each limb from the hips, and then the hips.
  const places = [0, 1, 2].map(() => [...LIMBS, null].map(() => new Vector3()));
  const faults: (ClipFault & { size: number })[] = [];
  let lastPosed = -Infinity;
  const note = (from: number, to: number, cause: string, size: number): void => {
    const last = faults.at(-1);
    const fault = { from: Math.max(0, from), to: Math.min(duration, to), cause, size };
    if (!last || from > last.to + JOINED) faults.push(fault);
    else faults[faults.length - 1] = { ...(size > last.size ? fault : last), from: last.from, to: fault.to };
  };

  for (let frame = 0; frame < frames; frame++) {
    for (let bone = 0; bone < BONES.length; bone++) {
      own.fromArray(rotations, 4 * (frame * BONES.length + bone));
      if (bone === HIPS) world[bone].copy(own);
      else world[bone].multiplyQuaternions(world[PARENTS[bone]], own);
    }
    const [now, before, earlier] = [0, 2, 1].map((back) => places[(frame + back) % 3]);
    own.copy(world[HIPS]).invert();
    let posed = true;
    for (const [i, limb] of LIMBS.entries()) {
      now[i].set(0, 0, 0);
      for (const bone of limb.chain) {
        now[i].add(span.copy(limb.span).applyQuaternion(world[bone]));
        posed &&= span.applyQuaternion(own).angleTo(limb.span) < T_POSE * (limb.span.x === 0 ? LEG_SLACK : 1);
      }
    }
    const hips = now[LIMBS.length].fromArray(clip.hips, 3 * frame).multiplyScalar(LEG / legLength);
    const time = frame * step;
    if (posed) {
      note(time, time + NEARLY_ALL * step, 'a T-pose', Infinity);
      lastPosed = frame;
    } else if (
      hips.y < DOWN.height * LEG ||
      up.copy(UP).applyQuaternion(world[HIPS]).angleTo(UP) > DOWN.tilt
    ) {
      note(time, time + step, 'the body is off its feet', 1e6);
    }
    // The leap out of a T-pose is that fault's own.
    for (let i = 0; captured && i < now.length && frame >= 2 && frame - lastPosed > 2; i++) {
      const { metres, rate } = i < LIMBS.length ? JUMP.limb : JUMP.hips;
      const off = span.copy(now[i]).addScaledVector(before[i], -2).add(earlier[i]).length();
      if (off < Math.max(metres, rate * step * step)) continue;
      const cause = `the ${i < LIMBS.length ? `${LIMBS[i].part} jumps` : 'hips jump'} ${Math.round(off * 100)} cm`;
      note(time - step - MARGIN, time + MARGIN, cause, off);
    }
  }
  return faults.map(({ from, to, cause }) => ({ from, to, cause }));
}
