import type { Avatar } from '../rig/avatar.js';
import type { AvatarSet } from './side.js';

/** Loads an avatar for each of its wearers. The background is never drawn, so its hair is left still. */
export async function loadAvatarSet(load: () => Promise<Avatar>): Promise<AvatarSet> {
  const avatars = { A: await load(), B: await load(), background: await load() };
  const hair = avatars.background.vrmOrNull?.springBoneManager;
  for (const joint of [...(hair?.joints ?? [])]) hair?.deleteJoint(joint);
  for (const { object } of [avatars.A, avatars.B]) {
    object.traverse((part) => {
      part.castShadow = true;
    });
  }
  return avatars;
}
