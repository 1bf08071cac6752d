import type { BlendSet } from '../animation/blend-set/blend-set.js';
import { buildBlendSet } from '../animation/blend-set/build.js';
import { type ClipEntry, fileKeyOf, parseBlendSet, standsAlone } from '../animation/blend-set/file.js';
import { loadMoveClips, withMoveClips } from '../animation/blend-set/move-clips.js';
import type { Database } from '../animation/matching/database.js';
import { parseDatabase } from '../animation/matching/database-file.js';
import { type ClipFile, loadClipFile } from '../formats/clip-file.js';
import type { LoadAvatarOptions } from '../formats/load-avatar.js';
import { loadAvatar } from '../formats/load-avatar.js';
import {
  beside,
  decodeText,
  givenFile,
  isLocation,
  LOAD_OPTIONS,
  type LoadOptions,
  load,
  type Source,
} from '../formats/source.js';
import type { AnyMove } from '../movement/move.js';
import { Avatar } from '../rig/avatar.js';
import { parseBoneMap } from '../rig/bone-map.js';
import { InputError } from '../settings/input-error.js';
import { parseJson } from '../settings/json-file.js';
import type { OptionNames } from '../settings/options.js';
import { warnOfUnknownOptions } from '../settings/options.js';
import { BUNDLED_CLIPS } from './bundled-clips.js';
import { CHARACTER_OPTIONS, Character, type CharacterOptions } from './character.js';

/** Where a blend set's `file` is. On a server it is a link, which may have a query, but must stay on that server. */
function linkedFrom(source: string | URL, file: string): string | URL {
  const served = /^https?:/.test(String(source));
  const absolute = /^([/\\]|[a-z]+:)/i.test(file);
  if (!served && !(absolute && source instanceof URL)) {
    if (absolute) throw new InputError(`${file}: expected a path from the blend set's own folder`);
    return beside(source, file);
  }
  const [url, from] = [new URL(file.replaceAll('#', '%23'), source), new URL(source)];
  if (url.protocol !== from.protocol || url.host !== from.host)
    throw new InputError(`${file}: is not on the blend set's own server`);
  return source instanceof URL ? url : url.href;
}

export interface LoadBlendSetOptions extends LoadOptions {
  /** Your game's moves, whose own clips are loaded too. */
  moves?: readonly AnyMove[];
}

const BLEND_SET_OPTIONS: OptionNames<LoadBlendSetOptions> = { ...LOAD_OPTIONS, moves: true };

/** Loads a blend set and the clips that it names. Without a source it loads Forestep's own. */
export async function loadBlendSet(source?: Source, options: LoadBlendSetOptions = {}): Promise<BlendSet> {
  warnOfUnknownOptions('loadBlendSet', options, BLEND_SET_OPTIONS);
  const [set, moveClips] = await Promise.all([
    readBlendSet(source, options),
    loadMoveClips(options.moves, options),
  ]);
  return withMoveClips(set, moveClips);
}

function readBlendSet(source: Source | undefined, options: LoadOptions): Promise<BlendSet> {
  const { read, files } = options;
  const locate = (file: string): Source => {
    if (source === undefined) return BUNDLED_CLIPS[file]();
    const given = givenFile(options, file);
    if (given) return given;
    if (!isLocation(source)) throw new InputError(`${file}: is missing; open it together with the blend set`);
    return linkedFrom(source, file);
  };
  const fileOf = async ({ file = '', bones }: ClipEntry): Promise<ClipFile> => {
    const map =
      typeof bones === 'string'
        ? await load(locate(bones), { read, name: bones }, (bytes) => parseBoneMap(decodeText(bytes)))
        : bones;
    return loadClipFile(locate(file), { read, files, name: file, bones: map });
  };
  // Async, so that a refused path rejects with the other loads instead of leaving them unawaited.
  const databaseIn = async (file: string): Promise<Database> =>
    load(locate(file), { read, name: file }, parseDatabase);
  return load(source ?? locate('blend-set.json'), options, async (bytes) => {
    const text = decodeText(bytes);
    if (/^\s*[^\s{[]/.test(text))
      throw new InputError('expected a blend set: a JSON file that names the clip files and any database');
    const data = parseBlendSet(parseJson(text));
    const entries = new Map(
      Object.values(data.clips).flatMap((entry) =>
        entry.file === undefined ? [] : [[fileKeyOf(entry), entry]],
      ),
    );
    const [ours, loaded, database] = await Promise.all([
      source === undefined || standsAlone(data) ? null : readBlendSet(undefined, { read }),
      Promise.all([...entries].map(async ([key, entry]) => [key, await fileOf(entry)] as const)),
      data.database === undefined ? undefined : databaseIn(data.database),
    ]);
    return buildBlendSet(data, {
      ours,
      files: new Map(loaded),
      made: new Map(),
      database,
      bundled: source === undefined,
    });
  });
}

export interface LoadCharacterOptions<Moves extends AnyMove = AnyMove>
  extends CharacterOptions<Moves>,
    Pick<LoadAvatarOptions, 'read' | 'bones'> {
  /** A VRM, glTF or FBX. The default is the mannequin. */
  avatar?: Avatar | Source;
  /** The default is Forestep's own. Load one and pass it to many characters to share it. */
  clips?: BlendSet | string | URL;
}

const LOAD_CHARACTER_OPTIONS: OptionNames<LoadCharacterOptions> = {
  ...CHARACTER_OPTIONS,
  avatar: true,
  clips: true,
  read: true,
  bones: true,
};

/** A character with its avatar and clips, ready to add to a scene. */
export async function loadCharacter<Moves extends AnyMove = never>(
  options: LoadCharacterOptions<Moves>,
): Promise<Character<Moves>> {
  warnOfUnknownOptions('loadCharacter', options, LOAD_CHARACTER_OPTIONS);
  const { avatar, clips, read, bones, world, preset, position, yaw, actions, moves, modes } = options;
  const character = new Character({ world, preset, position, yaw, actions, moves, modes });
  const [worn, set, moveClips] = await Promise.all([
    avatar instanceof Avatar ? avatar : loadAvatar(avatar, { read, bones }),
    typeof clips === 'object' && !(clips instanceof URL) ? clips : loadBlendSet(clips, { read }),
    loadMoveClips(moves, { read }),
  ]);
  character.setAvatar(worn, withMoveClips(set, moveClips));
  return character;
}
