import type { RootTrack } from './root-track.js';

/** The name of our roll's clip. */
export const DODGE_ROLL = 'dodge-roll';
/** Metres of the legs that its track is for: the mannequin's. */
export const ROLL_LEG_LENGTH = 0.84;
/** Seconds. */
const DURATION = 1.1;
/** m/s as it sets off, at its fastest, and as it ends. */
const SPEED = { first: 2, top: 4.2, last: 1 };
/** Seconds until it is at its fastest. */
const DIVE = 0.2;
const SPANS = 132;

/** Metres that it has covered. The speed goes from each value to the next by a half cosine. */
export function rollDistanceAt(time: number): number {
  const covered = (from: number, to: number, seconds: number, until: number): number =>
    ((from + to) / 2) * until +
    (((from - to) * seconds) / (2 * Math.PI)) * Math.sin((Math.PI * until) / seconds);
  return (
    covered(SPEED.first, SPEED.top, DIVE, Math.min(DIVE, time)) +
    covered(SPEED.top, SPEED.last, DURATION - DIVE, Math.max(0, time - DIVE))
  );
}

/** The clip is authored over this, so a roll needs no file, and keeps its course when the clip improves. */
export const ROLL_TRACK: RootTrack = {
  duration: DURATION,
  root: Array.from({ length: SPANS + 1 }, (_, i) => [0, rollDistanceAt((i * DURATION) / SPANS), 0]).flat(),
};
