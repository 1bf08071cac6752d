import { Quaternion } from 'three';
import type { QuaternionFields } from '../math/quaternions.js';
import { BONES, HIPS, SPINE, UPPER_BODY } from '../rig/bones.js';
import { Pose } from '../rig/pose.js';
import { layOver } from './additive.js';
import type { SpacePlayer } from './space-player.js';

export type BodyPart = 'upper' | 'whole';

const ALL = BONES.map((_, bone) => bone);
const played = new Pose();
const hips = new Quaternion() as Quaternion & QuaternionFields;
const spine = new Quaternion();

/** Lets a space take a share of some of the body: in place of what is there, or on top if it is additive. */
export function overlay(
  pose: Pose,
  player: SpacePlayer,
  body: BodyPart,
  share: { readonly value: number },
): void {
  if (share.value < 1e-4) return;
  player.state.weight = 1;
  player.weigh();
  if (player.additive) {
    played.copy(pose);
    layOver(played, player);
  } else {
    played.clear();
    player.addTo(played);
    played.normalize();
  }
  if (body === 'whole') {
    pose.hips.lerp(played.hips, share.value);
  } else if (!player.additive) {
    // The torso keeps the lean of the hips under it, but not the swing that a gait gives them.
    played.read(SPINE, spine).premultiply(played.read(HIPS, hips));
    pose.read(HIPS, hips);
    hips._x = hips._z = 0;
    played.write(SPINE, spine.premultiply(hips.normalize().invert()));
  }
  pose.approach(played, body === 'whole' ? ALL : UPPER_BODY, share);
}
