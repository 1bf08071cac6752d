import { type BlendSet, buildBlendSet } from '../animation/blend-set.js';
import { Avatar, loadAvatar } from '../rig/avatar.js';
import { loadClipFile } from '../rig/clip-file.js';
import { type LoadOptions, load, type Source } from '../rig/source.js';
import { parseJson } from '../settings/json-file.js';
import { BUNDLED_CLIPS } from './bundled-clips.js';
import { Character, type CharacterOptions } from './character.js';

/** Loads a blend set and the clips that it names. Without a location it loads Forestep's own. */
export function loadBlendSet(location?: string | URL, options: LoadOptions = {}): Promise<BlendSet> {
  const locate = (file: string): string | URL => {
    if (location === undefined) return BUNDLED_CLIPS[file]();
    return location instanceof URL ? new URL(file, location) : location.replace(/[^/\\]*$/, () => file);
  };
  return load(location ?? locate('blend-set.json'), options, (bytes) =>
    buildBlendSet(parseJson(new TextDecoder().decode(bytes)), (file) =>
      loadClipFile(locate(file), { read: options.read, name: file }).then((clips) => clips.clip()),
    ),
  );
}

export interface LoadCharacterOptions extends CharacterOptions, Pick<LoadOptions, 'read'> {
  /** A VRM. The default is the mannequin. */
  avatar?: Avatar | Source;
  /** The default is Forestep's own. Load one and pass it to many characters to share it. */
  clips?: BlendSet | string | URL;
}

/** A character with its avatar and clips, ready to add to a scene. */
export async function loadCharacter({
  avatar,
  clips,
  read,
  ...options
}: LoadCharacterOptions): Promise<Character> {
  const character = new Character(options);
  const [worn, set] = await Promise.all([
    avatar instanceof Avatar ? avatar : loadAvatar(avatar, { read }),
    typeof clips === 'object' && !(clips instanceof URL) ? clips : loadBlendSet(clips, { read }),
  ]);
  character.setAvatar(worn, set);
  return character;
}
