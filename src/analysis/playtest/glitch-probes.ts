import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { Vector3 } from 'three';
import { SIDES } from '../../rig/bones.js';
import type { Playback } from '../../take/playback.js';
import type { Probe } from '../trace.js';
import { FOLDS } from './joint-ranges.js';
import { measurePenetration, WATCHED_JOINTS } from './penetration.js';
import { SkeletonReading } from './skeleton-reading.js';

/** The joints whose second differences are watched, and the metres that each may reach. */
export const POP_LIMITS: readonly (readonly [VRMHumanBoneName, number])[] = [
  ['hips', 0.05],
  ['head', 0.05],
  ...SIDES.flatMap((side) => [[`${side}Hand`, 0.1] as const, [`${side}Foot`, 0.15] as const]),
];
export const AXES = ['x', 'y', 'z'] as const;

/** The share of their standing height below which the hips have sunk. */
const SUNK = { standing: 0.55, crouching: 0.3 };

const skeleton = new SkeletonReading();
const centre = new Vector3();
const depths: number[] = [];

/** Reads the skeleton for the probes after it. */
function hipsShareOf({ character, ground }: Playback): number | null {
  const { avatar, signals, simulation } = character;
  if (!avatar) return null;
  centre.copy(signals.position).y += simulation.capsule.height / 2;
  measurePenetration(skeleton.read(avatar), centre, ground, depths);
  return (skeleton.at('hips').y - signals.position.y) / avatar.rig.hips.y;
}

/** A game's own move, or a clip on the whole body, may put the hips anywhere. */
function sunkBelowOf({ character: { signals, poseShares } }: Playback): number {
  if (signals.customMode !== null || poseShares.clip > 0) return -Infinity;
  return poseShares.crouch > 0 ? SUNK.crouching : SUNK.standing;
}

function probe(name: string, read: (legLength: number) => number): Probe {
  return { name, read: ({ character: { avatar } }) => avatar && read(avatar.rig.legs[0].length) };
}

/** What `glitchesOf` reads, beside the signals and the feet. They need an avatar, and must be read in this order. */
export const GLITCH_PROBES: readonly Probe[] = [
  { name: 'hips.share', read: hipsShareOf },
  ...WATCHED_JOINTS.map(({ joint }, i) => probe(`${joint}.depth`, () => depths[i])),
  ...FOLDS.map((fold, i) => probe(`fold ${i}`, (legLength) => fold.excess(skeleton, legLength))),
  ...POP_LIMITS.flatMap(([joint]) =>
    AXES.map((axis) => probe(`${joint}.${axis}`, () => skeleton.at(joint)[axis])),
  ),
  { name: 'sunk below', read: sunkBelowOf },
  { name: 'jump', read: ({ character }) => Number(character.simulation.state.input.held.jump) },
];
