import { type Preset, SETTINGS } from '../character/settings.js';
import { type Declaration, isSetting, type Setting } from '../settings/declare.js';

export function valueAt(values: object, path: readonly string[]): unknown {
  return path.reduce<unknown>((inner, name) => (inner as Record<string, unknown>)[name], values);
}

export function presetOf(path: readonly string[], value: unknown): Preset {
  return path.reduceRight((inner, name) => ({ [name]: inner }), value) as Preset;
}

/** Every setting under a declaration, by its path. */
export function settingsUnder(
  declaration: Declaration = SETTINGS,
  path: string[] = [],
): [string[], Setting][] {
  return Object.entries(declaration).flatMap(([name, entry]): [string[], Setting][] =>
    isSetting(entry) ? [[[...path, name], entry]] : settingsUnder(entry, [...path, name]),
  );
}

/** `runSpeed` as "Run speed". */
export function wordsOf(name: string): string {
  return (
    name[0].toUpperCase() +
    name
      .slice(1)
      .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
      .replace(/\bik\b/, 'IK')
  );
}
