import { InputError, quote, unknownName } from './input-error.js';

export interface NumberSetting {
  kind: 'number';
  initial: number;
  min: number;
  max: number;
  unit: string;
  help: string;
}

/** A number that may be null, to leave the matter to another setting. */
export interface OverrideSetting extends Omit<NumberSetting, 'kind' | 'initial'> {
  kind: 'override';
  initial: number | null;
}

export interface ChoiceSetting<T extends string = string> {
  kind: 'choice';
  initial: T;
  choices: readonly T[];
  help: string;
}

export interface ToggleSetting {
  kind: 'toggle';
  initial: boolean;
  help: string;
}

export type Setting = NumberSetting | OverrideSetting | ChoiceSetting | ToggleSetting;

/** A tree of settings. Types, validation, the GUI and the reference all come from it. */
export interface Declaration {
  readonly [name: string]: Setting | Declaration;
}

/** A value for every setting of a declaration. */
export type Values<D> = {
  readonly [K in keyof D]: D[K] extends NumberSetting
    ? number
    : D[K] extends OverrideSetting
      ? number | null
      : D[K] extends ChoiceSetting<infer T>
        ? T
        : D[K] extends ToggleSetting
          ? boolean
          : Values<D[K]>;
};

/** Values for some of the settings. */
export type Overrides<V> = { [K in keyof V]?: V[K] extends object ? Overrides<V[K]> : V[K] };

export function number(initial: number, min: number, max: number, unit: string, help: string): NumberSetting {
  return { kind: 'number', initial, min, max, unit, help };
}

export function override(of: NumberSetting, initial: number | null, help: string): OverrideSetting {
  return { ...of, kind: 'override', initial, help };
}

/** The first choice is the default. */
export function choice<const T extends string>(choices: readonly T[], help: string): ChoiceSetting<T> {
  return { kind: 'choice', initial: choices[0], choices, help };
}

export function toggle(initial: boolean, help: string): ToggleSetting {
  return { kind: 'toggle', initial, help };
}

export function isSetting(entry: Setting | Declaration): entry is Setting {
  return typeof entry.kind === 'string';
}

/** Checks `overrides`, and lays them over `base`, or over the defaults. `place` leads every message. */
export function resolve<D extends Declaration>(
  declaration: D,
  overrides: unknown = {},
  base?: Values<D>,
  place = '',
): Values<D> {
  const at = place && `${place}: `;
  if (typeof overrides !== 'object' || overrides === null || Array.isArray(overrides)) {
    throw new InputError(`${at}expected an object of settings, got ${quote(overrides)}`);
  }
  const names = Object.keys(declaration);
  const stray = Object.keys(overrides).find((name) => !names.includes(name));
  if (stray !== undefined) throw new InputError(at + unknownName('setting', stray, names));

  const values = names.map((name) => {
    const entry = declaration[name];
    const given = (overrides as Record<string, unknown>)[name];
    const inner = place ? `${place}.${name}` : name;
    if (!isSetting(entry)) return [name, resolve(entry, given, base?.[name] as Values<Declaration>, inner)];
    if (given !== undefined) return [name, checked(entry, given, inner)];
    return [name, base ? base[name] : entry.initial];
  });
  return Object.freeze(Object.fromEntries(values));
}

function checked(setting: Setting, value: unknown, place: string): unknown {
  if (setting.kind === 'choice') {
    if (setting.choices.includes(value as string)) return value;
    throw new InputError(
      `${place}: ${unknownName('choice', typeof value === 'string' ? value : quote(value), setting.choices)}`,
    );
  }
  if (setting.kind === 'toggle') {
    if (typeof value === 'boolean') return value;
    throw new InputError(`${place}: expected true or false, got ${quote(value)}`);
  }
  if (value === null && setting.kind === 'override') return value;
  if (typeof value === 'number' && value >= setting.min && value <= setting.max) return value;
  const range = `${setting.min} to ${setting.max} ${setting.unit}`.trim();
  throw new InputError(`${place}: expected a number from ${range}, got ${quote(value)}`);
}
