import type { BlendSet } from '../../animation/blend-set/blend-set.js';
import { DEGREE } from '../../math/angles.js';
import type { Input } from '../../movement/inputs.js';
import { InputError, quote, unknownName } from '../../settings/input-error.js';
import { nextRandom } from '../../steering/random.js';
import type { PlayEntry } from '../../take/clip-script.js';

/** Seconds between its choices. */
const HOLD = { least: 0.3, most: 2.5 };
/** How often each choice is made. */
const CHANCE = { crouch: 0.3, stance: 0.25, play: 0.35, aimed: 0.5 };

/** Crouches, changes stance and plays clips at random, whatever the other hand is doing with the keys. */
export class RandomActor {
  readonly input: Pick<Input, 'crouch' | 'stance'> = { crouch: false, stance: null };
  private readonly random: { seed: number };
  private readonly names: readonly string[];
  private remaining = 0;
  /** Whether the last clip goes on until it is stopped. */
  private endless = false;

  /** Without `names`, it plays each clip that has root motion, a slot or a notify, and ends by itself. */
  constructor(
    seed: number,
    private readonly clips: BlendSet,
    names?: readonly string[],
  ) {
    if (names !== undefined && !Array.isArray(names))
      throw new InputError(`act: expected true, or a list of clips, got ${quote(names)}`);
    const stray = names?.find((name) => !clips.motions.has(name));
    if (stray !== undefined)
      throw new InputError(`act: ${unknownName('clip', String(stray), clips.clipNames)}`);
    const actions = [...clips.motions].filter(([name, { action }]) => {
      const { rootMotion, slot, notifies } = action.settings;
      return (rootMotion || slot || notifies) && !this.isEndless(name);
    });
    this.names = names ?? actions.map(([name]) => name);
    // Its own stream, so that the keys are the same with it as without.
    this.random = { seed: seed + 2 ** 30 };
  }

  /** Sets `input` for a frame of `dt` seconds, in which the stick is at `move`. Returns what to play, if anything. */
  act(dt: number, [x, z]: readonly number[] = [0, 0]): PlayEntry | undefined {
    this.remaining -= dt;
    if (this.remaining > 0) return undefined;
    const { input, names, endless } = this;
    this.remaining = HOLD.least + (HOLD.most - HOLD.least) * nextRandom(this.random);
    input.crouch = this.chooses('crouch');
    if (this.chooses('stance')) input.stance = this.pick([null, ...this.clips.stanceNames]);
    this.endless = false;
    if (endless) return { clip: null };
    if (!this.chooses('play') || names.length === 0) return undefined;
    const clip = this.pick(names);
    const aimed = this.chooses('aimed') && (x !== 0 || z !== 0);
    this.endless = this.isEndless(clip);
    return aimed ? { clip, yaw: Math.round(Math.atan2(x, z) / DEGREE) } : { clip };
  }

  private isEndless(name: string): boolean {
    const motion = this.clips.motions.get(name);
    return Boolean(motion?.loop || motion?.action.settings.hold || motion?.clip.duration === 0);
  }

  private chooses(choice: keyof typeof CHANCE): boolean {
    return nextRandom(this.random) < CHANCE[choice];
  }

  private pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(choices.length * nextRandom(this.random))];
  }
}
