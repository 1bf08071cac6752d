import type { Preset } from '../../character/settings.js';
import { resolvePreset } from '../../character/settings.js';
import type { BoneMap } from '../../rig/bone-map.js';
import { contentOf } from '../../settings/envelope.js';
import { messageOf } from '../../settings/input-error.js';
import { parseTake, type Take } from '../../take/take.js';
import { tell } from '../messages.js';
import type { Piece } from '../session.js';
import type { Tuning } from '../side.js';
import type { Studio } from '../studio.js';
import type { Entry } from './kinds.js';
import { FILE_KEY } from './library.js';

const FORMAT = 'forestep-studio-work';
const KEY = 'work';
/** Milliseconds between looks for something to save, and between saves of a playhead or a recording that runs on. */
const [INTERVAL, RUNNING] = [250, 3000];

interface SavedTuning {
  settings: Preset;
  /** The text of a blend set; null for Forestep's own. */
  clips: string | null;
}

/** What survives a reload, beside the files. Files are named, not held. */
interface Saved {
  a: SavedTuning;
  b: (SavedTuning & { name: string }) | null;
  setAside: Preset | null;
  piece: { name: string; watch: string; edited: boolean; take: Take; level: string | null };
  time: number;
  avatar: string | null;
  bones: [string, BoneMap][];
  clipFiles: string[];
}

/** Brings back the files and the work of the last visit. What can't be read is told of, and the rest still comes. */
export async function restoreWork(studio: Studio): Promise<void> {
  const { library, session } = studio;
  const { avatars, clipStore } = library;
  const stored = await library.storage.read();
  const faults: string[] = [];
  const attempt = async <T>(job: () => T | Promise<T>): Promise<T | undefined> => {
    try {
      return await job();
    } catch (error) {
      faults.push(messageOf(error));
    }
  };
  for (const [key, entry] of stored)
    if (key.startsWith(FILE_KEY)) await attempt(() => library.add(entry as Entry, false));

  await attempt(async () => {
    if (!stored.has(KEY)) return;
    const saved = contentOf(stored.get(KEY), FORMAT, 1) as unknown as Saved;
    const { entries, files } = library;
    for (const [name, bones] of saved.bones) avatars.corrections.set(name, bones);
    const avatar = entries.get(saved.avatar as string);
    if (avatar) await attempt(() => avatars.wear(avatar, files));
    const spare = saved.clipFiles.flatMap((name) => entries.get(name) ?? []);
    const tuning = async ({ settings, clips }: SavedTuning): Promise<Tuning> => ({
      settings: resolvePreset(settings),
      clips: (await attempt(() => clipStore.build('the blend set', clips, spare, files))) ?? clipStore.ours,
    });
    const a = await tuning(saved.a);
    const b = saved.b && {
      ...(saved.b.clips === saved.a.clips
        ? { clips: a.clips, settings: resolvePreset(saved.b.settings) }
        : await tuning(saved.b)),
      name: saved.b.name,
    };
    await attempt(async () => {
      const { name, watch, edited, take, level } = saved.piece;
      const listed: Piece | undefined = studio.menu.find(name);
      const levelEntry = entries.get(level as string);
      const { scenery } = levelEntry ? await library.loadLevel(levelEntry, files) : { scenery: undefined };
      const piece = {
        ...listed,
        name,
        watch,
        edited,
        scenery,
        live: false,
        take: listed && !edited ? listed.take : parseTake(take, session.game.own),
      };
      studio.open(piece, { at: saved.time, paused: studio.held || edited });
    });
    session.change({ a, b, setAside: saved.setAside && resolvePreset(saved.setAside) });
  });
  studio.undo.past.length = 0;
  if (faults.length === 0) return;
  // The next save would otherwise be the end of it.
  await library.storage.write(`${KEY} that could not be restored`, stored.get(KEY));
  tell(`Some of your last work couldn't be brought back.\n${faults.slice(0, 5).join('\n')}`, true);
}

/** Saves the work whenever it has changed. A tab that is only looked at never writes over another's. */
export function keepSaving(studio: Studio): void {
  const { session, library, clock } = studio;
  const { avatars, clipStore, storage } = library;
  const marks = (): unknown[] => [session.work, avatars.mapping, avatars.worn, library.revision];
  let last = { marks: marks(), time: session.time, at: 0, ever: false };
  const save = (leaving: boolean): void => {
    const changed = marks().some((mark, i) => mark !== last.marks[i]);
    const moved = session.time !== last.time && (last.ever || session.work.piece.edited);
    if (
      !changed &&
      !(moved && (leaving || clock.paused || (session.live && performance.now() - last.at > RUNNING)))
    )
      return;
    last = { marks: marks(), time: session.time, at: performance.now(), ever: true };
    const { a, b, setAside, piece } = session.work;
    const tuning = ({ settings, clips }: Tuning): SavedTuning => ({
      settings,
      clips: clipStore.textOf(clips),
    });
    const { name, watch, edited = false, take, scenery } = piece;
    const saved: Saved = {
      a: tuning(a),
      b: b && { ...tuning(b), name: b.name },
      setAside,
      piece: { name, watch, edited, take, level: scenery?.name ?? null },
      time: session.time,
      avatar: avatars.worn,
      bones: [...avatars.corrections],
      clipFiles: [...clipStore.names],
    };
    void storage.write(KEY, { format: FORMAT, version: 1, ...saved });
  };
  setInterval(() => save(false), INTERVAL);
  document.addEventListener('visibilitychange', () => save(true));
  addEventListener('beforeunload', (event) => {
    save(true);
    if (storage.unsaved.size > 0) event.preventDefault();
  });
}
