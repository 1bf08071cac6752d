import type { BlendSet } from '../animation/blend-set.js';
import type { Preset } from '../character/settings.js';
import type { Avatar } from '../rig/avatar.js';
import { descendantsOf, remember } from '../rig/t-pose.js';
import { InputError, quote } from '../settings/input-error.js';
import { checkClips, framesIn } from '../take/play.js';
import { Playback } from '../take/playback.js';
import { parseTake, type Take } from '../take/take.js';
import { GlbRecording } from './glb-recording.js';
import { VrmaRecording } from './vrma-recording.js';

/** An hour at 60 Hz. */
const MAX_FRAMES = 216_001;
const RECORDINGS = { glb: GlbRecording, vrma: VrmaRecording };

export interface BakeOptions {
  /** It may be worn by a character meanwhile, and is given back as it was. */
  avatar: Avatar;
  clips: BlendSet;
  /** `glb`, the default, holds the avatar too. `vrma` holds only the motion. */
  format?: 'glb' | 'vrma';
  /** Leaves out the character's path and facing. */
  inPlace?: boolean;
  /** Keys a second. The default is 60. */
  hz?: number;
  /** Laid over the take's own. */
  preset?: Preset;
  /** Of the animation in the file. */
  name?: string;
}

/** Plays a take, given as its text or as an object, and returns its final motion as the bytes of a file. */
export async function bakeTake(take: Take | string, options: BakeOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { avatar, clips, format = 'glb', inPlace, hz = 60, preset, name = 'take' } = options;
  if (!avatar?.rig || !clips) throw new InputError('bakeTake: it needs an avatar and clips');
  if (!Object.hasOwn(RECORDINGS, format))
    throw new InputError(`format: expected "glb" or "vrma", got ${quote(format)}`);
  if (!(hz > 0 && hz <= 1000))
    throw new InputError(`hz: expected a rate above 0 and up to 1000, got ${quote(hz)}`);
  const checked = parseTake(take);
  checkClips(checked, clips);
  const frames = framesIn(checked.duration, hz);
  if (frames > MAX_FRAMES)
    throw new InputError(
      `duration: ${checked.duration} s at ${hz} Hz is over ${MAX_FRAMES} frames; lower the rate`,
    );

  const playback = new Playback(checked, preset);
  const { character } = playback;
  const giveBack = remember([avatar.object, ...descendantsOf(avatar.scene)]);
  const recording = new RECORDINGS[format](avatar, frames);
  try {
    character.setAvatar(avatar, clips);
    for (let frame = 0; frame < frames; frame++) {
      playback.playTo(frame / hz);
      recording.capture(frame, inPlace ? null : character.object);
    }
  } finally {
    giveBack();
    avatar.object.updateWorldMatrix(true, true);
    avatar.vrmOrNull?.springBoneManager?.reset();
  }
  return recording.write(name, hz);
}
