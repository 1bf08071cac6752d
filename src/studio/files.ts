import { loadAvatar } from '../rig/avatar.js';
import { load } from '../rig/source.js';
import { InputError, messageOf } from '../settings/input-error.js';
import { parseJson } from '../settings/json-file.js';
import { formatPreset, parsePreset } from '../take/preset.js';
import { parseTake, TAKE_FORMAT } from '../take/take.js';
import { element, tell } from './hud.js';
import type { Session } from './session.js';

/** Opens files that are dropped on the page or chosen. One that is bad changes nothing. */
export function acceptFiles(session: Session, onOpened: () => void): void {
  // One after another, so that the last one dropped is the one that stays.
  let queue = Promise.resolve();
  const openAll = (files: File[]): void => {
    queue = queue.then(async () => {
      const news: string[] = [];
      const faults: string[] = [];
      for (const file of files) {
        await open(file, session).then(
          (text) => news.push(text),
          (error) => faults.push(messageOf(error)),
        );
      }
      onOpened();
      if (files.length > 0) tell([...faults, ...news].join('\n'), faults.length > 0);
    });
  };

  const picker = element<HTMLInputElement>('file');
  picker.addEventListener('change', () => {
    openAll([...(picker.files ?? [])]);
    picker.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') openAll([...(event.dataTransfer?.files ?? [])]);
    });
  }
}

async function open(file: File, session: Session): Promise<string> {
  const { name } = file;
  const options = { name, read: () => file.arrayBuffer() };
  if (/\.(vrm|glb)$/i.test(name)) {
    session.wear(await loadAvatar(name, options));
    return `Wearing ${name}`;
  }
  if (!/\.json$/i.test(name))
    throw new InputError(`${name}: expected an avatar (.vrm), or a preset or a take (.json)`);
  return load(name, options, (bytes) => {
    const data = Object(parseJson(new TextDecoder().decode(bytes)));
    if (data.format !== TAKE_FORMAT) {
      session.adopt(parsePreset(data));
      return `Loaded the preset ${name}`;
    }
    const take = parseTake(data);
    session.play(name, take);
    return `Playing ${name}${take.preset ? ' under its own settings. Yours come back with a demonstration.' : ''}`;
  });
}

export function savePreset(session: Session): void {
  const href = URL.createObjectURL(new Blob([formatPreset(session.settings)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'forestep-preset.json' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
