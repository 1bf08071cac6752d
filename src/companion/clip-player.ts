import { DEFAULT_SLOT } from '../animation/actions/slots.js';
import type { Character } from '../character/character.js';
import { TICK } from '../movement/body.js';
import { InputError } from '../settings/input-error.js';
import type { Blackboard } from './blackboard.js';

/** The one clip that a character plays over its movement. It keeps its own time, so it acts alike with no avatar. */
export class ClipPlayer {
  readonly state = {
    clip: null as string | null,
    elapsed: 0,
    /** 0 for a loop. */
    seconds: 0,
    /** Whether the clip has the legs too. */
    whole: false,
  };

  constructor(
    private readonly character: Character,
    private readonly emit: Blackboard['emit'],
    /** Where this is false, a whole-body clip plays on the upper body, over the crouch. */
    private readonly canStand = (): boolean => true,
  ) {}

  /** Whether it is playing a whole-body clip, all of which are made standing. */
  get needsToStand(): boolean {
    return this.state.clip !== null && this.state.whole;
  }

  /** With no seconds it loops. Asking for the clip that is playing changes nothing. */
  play(clip: string | null, body: 'upper' | 'whole', seconds = 0): void {
    const { state } = this;
    if (clip === state.clip) return;
    this.stop();
    state.clip = clip;
    state.seconds = seconds;
    if (clip === null) return;
    state.whole = body === 'whole' && this.canStand();
    try {
      this.character.play(clip, {
        body: state.whole ? 'whole' : 'upper',
        loop: seconds === 0,
        rootMotion: false,
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.emit('noClip', clip);
    }
  }

  stop(): void {
    if (this.state.clip === this.character.playing) this.character.stopPlaying(DEFAULT_SLOT);
    this.state.clip = null;
    this.state.elapsed = 0;
  }

  tick(): void {
    const { state } = this;
    state.elapsed += TICK;
    if (state.seconds > 0 && state.elapsed >= state.seconds) state.clip = null;
  }
}
