import { Quaternion } from 'three';
import { BONES, HIPS, SPINE, UPPER_BODY } from '../../rig/bones.js';
import { Pose } from '../../rig/pose.js';
import { applyAdditive } from './additive.js';
import type { BlendSpacePlayer } from './player.js';

export type BodyPart = 'upper' | 'whole';

/** The share of the whole body above which a clip has more say over the feet than the movement has. */
export const HAS_LEGS = 0.5;

const ALL = BONES.map((_, bone) => bone);
const played = new Pose();
const hips = new Quaternion();
const spine = new Quaternion();

/** Lets a space take a share of some of the body: in place of what is there, or on top if it is additive. */
export function blendLayer(
  pose: Pose,
  player: BlendSpacePlayer,
  body: BodyPart,
  share: { readonly value: number },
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
  if (body === 'whole') {
    pose.hips.lerp(played.hips, share.value);
  } else if (!player.additive) {
    // The torso keeps the lean of the hips under it, but not the swing that a gait gives them.
    played.read(SPINE, spine).premultiply(played.read(HIPS, hips));
    pose.read(HIPS, hips);
    hips.x = hips.z = 0;
    played.write(SPINE, spine.premultiply(hips.normalize().invert()));
  }
  pose.approach(played, body === 'whole' ? ALL : UPPER_BODY, share);
}
