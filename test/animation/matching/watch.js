import { frameOf } from '../../../src/take/frame.ts';
import { Playback } from '../../../src/take/playback.ts';
import { takeOf } from '../../support/scenes.js';

export const MATCHING = { animation: { animator: 'matching' } };

/** Plays a take at 60 Hz. Each frame also has the clip that is matched, or null, and the switches so far. */
export function watch(take, { avatar, clips, preset = MATCHING }, before) {
  const playback = new Playback(takeOf(take), preset);
  playback.setAvatar(avatar, clips);
  const { character } = playback;
  return Array.from({ length: Math.round(take.duration * 60) + 1 }, (_, i) => {
    before?.(character, i / 60);
    playback.playTo(i / 60);
    const { playing, state } = character.matcher;
    const match = {
      clip: playing?.data.name ?? null,
      at: playing?.timeOf(state.at),
      switches: state.switches,
    };
    return { ...frameOf(i / 60, character, true), ...match, asked: [...state.query.path] };
  });
}

export const switchRate = (frames) =>
  (frames.at(-1).switches - frames[0].switches) / (frames.at(-1).t - frames[0].t);
export const matchedShare = (frames) => frames.filter(({ clip }) => clip).length / frames.length;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
