import { Quaternion } from 'three';
import type { BoneMask } from '../../rig/bone-mask.js';
import { boneIndex, HIPS, PARENTS, SIDES, SPINE, TRUNK } from '../../rig/bones.js';
import { Pose } from '../../rig/pose.js';
import type { PoseContext } from '../pose-context.js';
import { applyAdditive } from './additive.js';
import type { BlendSpacePlayer } from './player.js';

/** The share of the whole body above which a clip has more say over the feet than the movement has. */
export const HAS_LEGS = 0.5;

/** The bones from the waist to the top of the head. */
const BACK = [...TRUNK.slice(1), boneIndex('head')];
const UPPER_ARMS = SIDES.map((side) => boneIndex(`${side}UpperArm`));

const played = new Pose();
const hips = new Quaternion();
const own = new Quaternion();
const parent = new Quaternion();
const arms = UPPER_ARMS.map(() => new Quaternion());

/**
 * Lets a space take a share of some of the body: in place of what is there, or on top if it is additive. `hipsTurn`
 * is for it to remember which way round it turned the hips.
 */
export function blendLayer(
  { pose, crouch }: PoseContext,
  player: BlendSpacePlayer,
  mask: BoneMask,
  share: { readonly value: number },
  hipsTurn?: number[],
): void {
  player.state.weight = share.value < 1e-4 ? 0 : 1;
  if (!player.active) return;
  player.weigh();
  if (player.additive) {
    played.copy(pose);
    applyAdditive(played, player);
  } else {
    played.clear();
    player.addTo(played);
    played.normalize();
  }
  if (mask.whole) {
    pose.hips.lerp(played.hips, share.value);
    if (hipsTurn) turnHips(pose, share, hipsTurn);
  } else if (mask.torso && !player.additive) {
    if (crouch > 0) for (let side = 0; side < 2; side++) played.orient(UPPER_ARMS[side], arms[side]);
    seatTorso(pose);
    if (crouch > 0) stoop(pose, crouch);
  }
  pose.approach(played, mask.bones, share);
}

/** The short way round changes sides as a somersault passes half a turn, so a fade keeps the way that it began on. */
function turnHips(pose: Pose, share: { readonly value: number }, last: number[]): void {
  own.copy(pose.read(HIPS, hips)).invert().premultiply(played.read(HIPS, parent));
  const side = Math.sign(share.value < 1 ? own.dot(parent.fromArray(last)) : own.w) || 1;
  own.set(side * own.x, side * own.y, side * own.z, side * own.w).toArray(last);
  const half = Math.acos(Math.min(1, Math.max(-1, own.w)));
  const scale = Math.sin(half) > 1e-6 ? Math.sin(share.value * half) / Math.sin(half) : share.value;
  own.set(scale * own.x, scale * own.y, scale * own.z, Math.cos(share.value * half)).multiply(hips);
  pose.write(HIPS, own);
  played.write(HIPS, own);
}

/** The torso keeps the lean of the hips under it, but not the swing that a gait gives them. */
function seatTorso(pose: Pose): void {
  played.read(SPINE, own).premultiply(played.read(HIPS, hips));
  played.write(HIPS, pose.read(HIPS, hips));
  hips.x = hips.z = 0;
  // Hips that are upside down, as in a roll, have no swing to speak of.
  const upright = Math.min(1, 2 * hips.lengthSq()) ** 2;
  hips.normalize().slerp(parent.identity(), 1 - upright);
  played.write(SPINE, own.premultiply(hips.invert()));
}

/** In a crouch the back stays the crouch's, and the arms still point where the clip has them. */
function stoop(pose: Pose, crouch: number): void {
  for (let i = 0; i < BACK.length; i++)
    played.write(BACK[i], played.read(BACK[i], own).slerp(pose.read(BACK[i], parent), crouch));
  for (let side = 0; side < 2; side++) {
    const arm = UPPER_ARMS[side];
    arms[side].premultiply(played.orient(PARENTS[arm], parent).invert());
    played.write(arm, played.read(arm, own).slerp(arms[side], crouch));
  }
}
