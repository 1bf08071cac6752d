import { loadAvatar } from '../rig/avatar.js';
import { load } from '../rig/source.js';
import { InputError, messageOf } from '../settings/input-error.js';
import { parseJson } from '../settings/json-file.js';
import { parsePreset } from '../take/preset.js';
import { parseTake, TAKE_FORMAT } from '../take/take.js';
import { acceptDrops } from './drops.js';
import { tell } from './messages.js';
import { loadOutfit } from './outfit.js';
import type { Studio } from './studio.js';

/** Opens files that are dropped on the page or chosen. One that is bad changes nothing. */
export function acceptFiles(studio: Studio): void {
  // One after another, so that the last one dropped is the one that stays.
  let queue = Promise.resolve();
  acceptDrops((batch) => {
    queue = queue.then(async () => {
      const news: string[] = [];
      const faults: string[] = [];
      let files = await batch;
      for (const extension of studio.extensions.all) {
        try {
          const opened = await extension.open?.(files);
          if (!opened) continue;
          news.push(opened.message);
          files = files.filter((file) => !opened.taken.includes(file));
        } catch (error) {
          faults.push(messageOf(error));
          files = [];
        }
      }
      for (const file of files) {
        await open(file, studio).then(
          (text) => news.push(text),
          (error) => faults.push(messageOf(error)),
        );
      }
      await studio.extensions.dressed;
      studio.touch();
      if (news.length + faults.length > 0) tell([...faults, ...news].join('\n'), faults.length > 0);
    });
  });
}

async function open(file: File, studio: Studio): Promise<string> {
  const { name } = file;
  const options = { name, read: () => file.arrayBuffer() };
  if (/\.(vrm|glb)$/i.test(name)) {
    studio.session.wear(await loadOutfit(() => loadAvatar(name, options)));
    return `Wearing ${name}`;
  }
  if (!/\.json$/i.test(name))
    throw new InputError(`${name}: expected an avatar (.vrm), or a preset or a take (.json)`);
  return load(name, options, (bytes) => {
    const data = Object(parseJson(new TextDecoder().decode(bytes)));
    if (data.format !== TAKE_FORMAT) {
      studio.session.adopt(parsePreset(data));
      return `Loaded the preset ${name}`;
    }
    const take = parseTake(data);
    studio.open({ name, watch: '', take });
    return `Playing ${name}${take.preset ? ' under its own settings. Yours come back with a scenario.' : ''}`;
  });
}
