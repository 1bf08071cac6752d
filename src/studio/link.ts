import { faultIn, InputError, quote } from '../settings/input-error.js';
import { formatPreset, parsePreset } from '../take/preset.js';
import type { Shell } from './shell.js';

/** An address that opens the studio with A's settings, on this scenario if it is one that every studio has. */
export function linkTo({ session, menu, clock }: Shell): string {
  const { piece } = session.work;
  const shared = menu.find(piece.name);
  const scenario = shared && !menu.kept.includes(shared);
  const fields = new URLSearchParams({
    ...(scenario && { scenario: piece.name }),
    ...(scenario && !piece.edited && clock.paused && { t: session.time.toFixed(3) }),
    preset: JSON.stringify(JSON.parse(formatPreset(session.settings))),
  });
  return `${location.origin}${location.pathname}#${fields}`;
}

/** Opens what the page's address carries, and takes it off, so that a reload keeps the work done since. */
export function followLink(studio: Shell): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, text, at] = ['scenario', 'preset', 't'].map((field) => fields.get(field));
  if (name === null && text === null) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    const scenario = studio.menu.find(name);
    if (name !== null && !scenario) throw new InputError(`there is no scenario ${quote(name)}`);
    const preset = text === null ? null : parsePreset(text);
    const time = Math.max(0, Number(at) || 0);
    if (scenario) studio.open(scenario, { at: time, paused: studio.held || at !== null });
    if (preset) studio.session.adopt(preset);
  } catch (error) {
    throw faultIn('the link', error);
  }
}
