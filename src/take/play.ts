import type { BlendSet } from '../animation/blend-set/blend-set.js';
import type { Preset } from '../character/settings.js';
import type { OwnMoves } from '../movement/move-set.js';
import { OWN_MOVES_OPTIONS } from '../movement/move-set.js';
import type { Avatar } from '../rig/avatar.js';
import { InputError, quote, unknownName } from '../settings/input-error.js';
import type { OptionNames } from '../settings/options.js';
import { warnOfUnknownOptions } from '../settings/options.js';
import { type Frame, frameOf } from './frame.js';
import { Playback } from './playback.js';
import { parseTake, type Take } from './take.js';

const MAX_HZ = 10_000;

export interface PlayOptions extends OwnMoves {
  /** Frames a second. The default is 60. */
  hz?: number;
  /** Laid over the take's own. */
  preset?: Preset;
  /** With an avatar and its clips, frames have `blend`, and may have `joints`. */
  avatar?: Avatar;
  clips?: BlendSet;
  joints?: boolean;
}

const PLAY_OPTIONS: OptionNames<PlayOptions> = {
  hz: true,
  preset: true,
  avatar: true,
  clips: true,
  joints: true,
  ...OWN_MOVES_OPTIONS,
};

export function framesIn(duration: number, hz: number): number {
  return Math.floor(duration * hz + 1e-6) + 1;
}

/** Refuses a take that plays a clip that the set lacks. */
export function checkClips({ input = [] }: Take, { clipNames }: BlendSet): void {
  for (const [i, { play }] of input.entries()) {
    if (typeof play === 'string' && !clipNames.includes(play))
      throw new InputError(`input[${i}].play: ${unknownName('clip', play, clipNames)}`);
  }
}

/** Makes the frames of a checked take, one by one. Frame i is at i / hz. */
export function* framesOf(
  take: Take,
  { hz = 60, preset, avatar, clips, joints, moves, modes }: PlayOptions,
): Generator<Frame> {
  if (!(hz > 0 && hz <= MAX_HZ))
    throw new InputError(`hz: expected a rate above 0 and up to ${MAX_HZ}, got ${quote(hz)}`);
  if (joints && !avatar) throw new InputError('joints: there are none without an avatar');
  if (clips) checkClips(take, clips);
  const playback = new Playback(take, preset, undefined, { moves, modes });
  if (avatar) playback.character.setAvatar(avatar, clips);
  for (let i = 0; i < framesIn(take.duration, hz); i++) {
    playback.playTo(i / hz);
    yield Object.assign(
      frameOf(i / hz, playback.character, joints),
      ...playback.participants.map((participant) => participant.describe()),
    );
  }
}

/** Checks and plays a take, given as its text or as an object. */
export function playTake(take: Take | string, options: PlayOptions = {}): Frame[] {
  warnOfUnknownOptions('playTake', options, PLAY_OPTIONS);
  return [...framesOf(parseTake(take, options), options)];
}
