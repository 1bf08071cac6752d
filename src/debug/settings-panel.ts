import type GUI from 'lil-gui';
import { type Preset, SETTINGS, type Settings } from '../character/settings.js';
import { type Declaration, isSetting, type Setting } from '../settings/declare.js';

export interface Configurable {
  readonly settings: Settings;
  configure(preset: Preset): void;
}

/** The folders that start open. */
const OPEN = ['history', 'history.lean'];
/** What stands in the box of an override that leaves the matter to the ground's setting. */
const INHERITS = '';

/** Adds a live control for every setting, from its declaration. Call `updateDisplay` on them after other changes. */
export function addSettings(gui: GUI, target: Configurable): void {
  const { history, ...others } = SETTINGS;
  addFolder(gui, target, { history, ...others }, []);
}

function addFolder(gui: GUI, target: Configurable, declaration: Declaration, path: string[]): void {
  for (const [name, entry] of Object.entries(declaration)) {
    const inner = [...path, name];
    if (isSetting(entry)) addControl(gui, target, entry, inner);
    else addFolder(gui.addFolder(wordsOf(name)).open(OPEN.includes(inner.join('.'))), target, entry, inner);
  }
}

function addControl(gui: GUI, target: Configurable, setting: Setting, path: string[]): void {
  const read = (): unknown =>
    path.reduce<unknown>((values, name) => (values as Record<string, unknown>)[name], target.settings);
  const write = (value: unknown): void =>
    target.configure(path.reduceRight((inner, name) => ({ [name]: inner }), value) as Preset);
  const binding = {
    get value(): unknown {
      return setting.kind === 'override' ? String(read() ?? INHERITS) : read();
    },
    set value(value: unknown) {
      if (setting.kind !== 'override') write(value);
      else if (String(value).trim() === INHERITS) write(null);
      else if (Number.isFinite(Number(value)))
        write(Math.min(setting.max, Math.max(setting.min, Number(value))));
    },
  };
  const control =
    setting.kind === 'choice'
      ? gui.add(
          binding,
          'value',
          Object.fromEntries(setting.choices.map((choice) => [wordsOf(choice), choice])),
        )
      : setting.kind === 'number'
        ? gui
            .add(binding, 'value', setting.min, setting.max)
            .step(setting.max > 100 ? 0.5 : setting.max > 2 ? 0.01 : 0.005)
        : gui.add(binding, 'value');
  const unit = 'unit' in setting && setting.unit ? ` (${setting.unit})` : '';
  control.name(wordsOf(path[path.length - 1]) + unit);
  control.domElement.title = setting.help;
  control.domElement.dataset.setting = path.join('.');
  if (setting.kind === 'override')
    control.domElement.querySelector('input')?.setAttribute('placeholder', 'as on the ground');
}

/** `runSpeed` as "Run speed". */
export function wordsOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
