import { RATE } from './clip-range.js';
import type { Database } from './database.js';
import type { Omission } from './gather.js';

/** Seconds within which a T-pose is only a recording's added first frame. */
const OPENING = 0.05;

export function sizeOf({ clipRanges, frames, tags }: Database): string {
  const clips = new Set(clipRanges.map(({ name }) => name)).size;
  const seconds = clipRanges.reduce((sum, clipRange) => sum + clipRange.frames, 0) / RATE;
  const mirrored = clipRanges.some(({ mirror }) => mirror) ? ' with mirror images' : '';
  const tagged = tags.length > 0 ? `, tagged ${tags.join(', ')}` : '';
  return `${clips} ${clips === 1 ? 'clip' : 'clips'}, ${seconds.toFixed(1)} s, ${frames} frames${mirrored}${tagged}`;
}

/** A line for each stretch that was left out. The T-poses that so many files begin with share one. */
export function omissionsOf(leftOut: readonly Omission[]): string[] {
  const opens = ({ from, to, cause }: Omission): boolean =>
    from === 0 && to < OPENING && cause === 'a T-pose';
  const posed = leftOut.filter(opens).map(({ clip }) => clip);
  const who = posed.length > 3 ? `${posed.length} clips` : posed.join(', ');
  return [
    ...(posed.length > 0 ? [`${who}, first frame: a T-pose`] : []),
    ...leftOut
      .filter((omission) => !opens(omission))
      .map(({ clip, from, to, cause }) => `${clip}, ${from.toFixed(2)}–${to.toFixed(2)} s: ${cause}`),
  ];
}
