import { PRESET_FORMAT, type Preset, resolvePreset, type Settings } from '../character/settings.js';
import { contentOf } from '../settings/envelope.js';
import { parseJson } from '../settings/json-file.js';

/** Checks a preset file, given as its text or as parsed JSON, and returns the settings that it holds. */
export function parsePreset(file: string | object): Preset {
  const preset = contentOf(typeof file === 'string' ? parseJson(file) : file, PRESET_FORMAT, 1);
  resolvePreset(preset);
  return preset;
}

/** The text of a preset file that holds the settings that differ from the defaults. */
export function formatPreset(settings: Preset | Settings): string {
  const changes = differences(resolvePreset(settings), resolvePreset());
  return `${JSON.stringify({ format: PRESET_FORMAT, version: 1, ...changes }, null, 2)}\n`;
}

function differences(values: object, defaults: object): object | undefined {
  const changed = Object.entries(values).flatMap(([name, value]) => {
    const initial = (defaults as Record<string, unknown>)[name];
    const change = value && typeof value === 'object' ? differences(value, initial as object) : value;
    return change === undefined || change === initial ? [] : [[name, change]];
  });
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}
