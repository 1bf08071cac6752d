import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { Vector3 } from 'three';
import { SIDES } from '../../rig/bones.js';
import { type Collider, createHit } from '../../world/collider.js';
import type { SkeletonReading } from './skeleton-reading.js';

export interface WatchedJoint {
  readonly joint: VRMHumanBoneName;
  /** The place in the list of the joint that it hangs from; −1 for the capsule's centre. */
  readonly parent: number;
  readonly kind: 'torso' | 'limb';
  /** Metres that it may be past a surface. */
  readonly allowed: number;
}

/** Parents first. */
export const WATCHED_JOINTS: readonly WatchedJoint[] = [
  { joint: 'hips', parent: -1, kind: 'torso', allowed: 0.02 },
  { joint: 'head', parent: 0, kind: 'torso', allowed: 0.02 },
  ...SIDES.flatMap((side, i): WatchedJoint[] => [
    { joint: `${side}LowerLeg`, parent: 0, kind: 'limb', allowed: 0.05 },
    { joint: `${side}Foot`, parent: 2 + 4 * i, kind: 'limb', allowed: 0.05 },
    { joint: `${side}LowerArm`, parent: 1, kind: 'limb', allowed: 0.08 },
    { joint: `${side}Hand`, parent: 4 + 4 * i, kind: 'limb', allowed: 0.08 },
  ]),
];

/** Metres past a surface from which the ray goes on. */
const THROUGH = 1e-3;
/** The cosine within which a second surface is the far side of a slab, and not the other face of a corner. */
const PARALLEL = 0.7;

const entry = createHit();
const exit = createHit();
const motion = new Vector3();
const beyond = new Vector3();

/**
 * Writes the metres by which each watched joint is past a surface. Surfaces have no inside, so the way to a joint is
 * traced down the skeleton from the capsule's centre, which is always clear.
 */
export function measurePenetration(
  skeleton: SkeletonReading,
  centre: Vector3,
  level: Collider,
  depths: number[],
): void {
  for (const [i, { joint, parent }] of WATCHED_JOINTS.entries()) {
    let clear = parent;
    while (clear >= 0 && depths[clear] > 0) clear = WATCHED_JOINTS[clear].parent;
    depths[i] = depthPast(
      clear < 0 ? centre : skeleton.at(WATCHED_JOINTS[clear].joint),
      skeleton.at(joint),
      level,
    );
  }
}

function depthPast(from: Vector3, to: Vector3, level: Collider): number {
  if (!level.raycast(from, motion.subVectors(to, from), entry)) return 0;
  beyond.copy(entry.point).addScaledVector(motion.normalize(), THROUGH);
  const cutsCorner =
    level.raycast(beyond, motion.subVectors(to, beyond), exit) && exit.normal.dot(entry.normal) < PARALLEL;
  return cutsCorner ? 0 : motion.subVectors(entry.point, to).dot(entry.normal);
}
