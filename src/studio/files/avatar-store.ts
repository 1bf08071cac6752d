import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { loadAvatar } from '../../formats/load-avatar.js';
import { type BoneMap, mapBones } from '../../rig/bone-map.js';
import { BONES } from '../../rig/bones.js';
import { Skeleton } from '../../rig/skeleton.js';
import { messageOf } from '../../settings/input-error.js';
import { loadAvatarSet } from '../avatar-set.js';
import type { Session } from '../session.js';
import { type Entry, type Files, modelOf } from './kinds.js';

/** How an avatar's bones are mapped, for correction. */
export interface Mapping {
  readonly entry: Entry;
  readonly nodeNames: readonly string[];
  readonly bones: BoneMap;
  /** Why it can't be worn so. */
  readonly fault: string | null;
}

/** Puts on the user's avatars. */
export class AvatarStore {
  /** The file's name; null for the mannequin. */
  worn: string | null = null;
  /** Of the avatar that was last tried, whether it could be worn or not. */
  mapping: Mapping | null = null;
  /** By an avatar's name, what the user has said of its bones. */
  readonly corrections = new Map<string, BoneMap>();

  constructor(private readonly session: Session) {}

  async wear(entry: Entry, files: Files): Promise<void> {
    const { name, bytes } = entry;
    const bones = this.corrections.get(name);
    try {
      const avatars = await loadAvatarSet(() => loadAvatar(bytes, { name, files, bones }));
      this.session.wear(avatars);
      this.worn = name;
      this.mapping = { entry, nodeNames: avatars.A.nodeNames, bones: avatars.A.bones, fault: null };
    } catch (error) {
      this.mapping = (await this.guess(entry, files, messageOf(error)).catch(() => null)) ?? this.mapping;
      throw error;
    }
  }

  async takeOff(): Promise<void> {
    this.session.wear(await loadAvatarSet(loadAvatar));
    this.worn = this.mapping = null;
  }

  /** Gives a bone a node, which any other bone that was given it gives up. */
  correct(name: string, bone: VRMHumanBoneName, node: string | null): void {
    const others = Object.entries(this.corrections.get(name) ?? {}).filter(
      ([, given]) => given === null || given !== node,
    );
    this.corrections.set(name, { ...Object.fromEntries(others), [bone]: node });
  }

  /** As much of a mapping as can be found for a model that can't be worn. */
  private async guess(entry: Entry, files: Files, fault: string): Promise<Mapping> {
    const { scene, humanoid } = await modelOf(entry, files, false);
    const skeleton = new Skeleton(scene);
    const names = new Map([...skeleton.byName].map(([name, node]) => [node, name]));
    let found: BoneMap = this.mapping?.entry.name === entry.name ? this.mapping.bones : {};
    try {
      const nodes = mapBones(skeleton, {}, humanoid, ['hips']);
      found = Object.fromEntries(BONES.map((bone, i) => [bone, (nodes[i] && names.get(nodes[i])) ?? null]));
    } catch {
      // Then every bone is left for the user to name.
    }
    return {
      entry,
      nodeNames: [...names.values()],
      bones: { ...found, ...this.corrections.get(entry.name) },
      fault,
    };
  }
}
