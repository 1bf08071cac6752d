import type { Avatar } from '../rig/avatar.js';
import type { Outfit } from './side.js';

/** Loads an avatar for each of its wearers. The understudy is never drawn, so its hair is left still. */
export async function loadOutfit(load: () => Promise<Avatar>): Promise<Outfit> {
  const outfit = { A: await load(), B: await load(), understudy: await load() };
  const hair = outfit.understudy.vrmOrNull?.springBoneManager;
  for (const joint of [...(hair?.joints ?? [])]) hair?.deleteJoint(joint);
  for (const { object } of [outfit.A, outfit.B]) {
    object.traverse((part) => {
      part.castShadow = true;
    });
  }
  return outfit;
}
