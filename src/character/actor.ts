import { Vector3 } from 'three';
import type { BlendPoint } from '../animation/animator.js';
import type { PlayClipOptions } from '../animation/gestures.js';
import type { Matcher, TagFilter } from '../animation/matching/matcher.js';
import type { LayerValues } from '../animation/own-layers.js';
import { type Point, readPoint } from '../settings/arguments.js';
import { Announcer, type MotionEvents } from './announcer.js';
import type { Performer } from './performer.js';

const point = new Vector3();

/** What a game can ask of anything that wears an avatar. Without one, these do nothing. */
export abstract class Actor {
  /** @internal */
  protected performer: Performer | null = null;
  /** @internal */
  protected readonly announcer = new Announcer();

  /** The name of the clip that `play` began, until it ends or is stopped. */
  get playing(): string | null {
    return this.performer?.animator.gestures.playing ?? null;
  }

  /** Plays a clip of the blend set over the movement. Asking for the one that is playing changes nothing. */
  play(clip: string, options: PlayClipOptions = {}): void {
    this.performer?.animator.gestures.play(clip, options);
  }

  stopPlaying(): void {
    this.performer?.animator.gestures.stop();
  }

  /** Turns the head and the shoulders toward a point in the world. With null it looks along its path again. */
  lookAt(target: Point | null): void {
    if (target !== null) readPoint('target', target, point);
    const gaze = this.performer?.animator.gaze.state;
    if (!gaze) return;
    gaze.watching = target !== null;
    if (gaze.watching) gaze.target.copy(point);
  }

  /** Sets the weight of one of the blend set's own `layers`, or the axes that it leaves to the game. */
  setLayer(name: string, values: LayerValues): void {
    this.performer?.animator.ownLayers.set(name, values);
  }

  /** Limits motion matching to frames by their tags, in place of any earlier limit. */
  matchTags(filter: TagFilter = {}): void {
    this.performer?.animator.matcher.filter(filter);
  }

  /** Calls `listener` during `update`, for each such event. Returns the function that stops that. */
  on<T extends keyof MotionEvents>(
    type: T,
    listener: (event: Readonly<MotionEvents[T]>) => void,
  ): () => void {
    return this.announcer.on(type, listener);
  }

  /** @internal Whether the left and the right foot are on the ground. */
  get plants(): readonly [left: boolean, right: boolean] {
    const feet = this.performer?.animator.feet.state.feet;
    return [feet?.[0].planted ?? false, feet?.[1].planted ?? false];
  }

  /** @internal The live state of its animation. */
  get animation(): object | undefined {
    return this.performer?.animator.state;
  }

  /** @internal */
  get matcher(): Matcher | null {
    return this.performer?.animator.matcher ?? null;
  }

  /** @internal By name, each blend space's point and weights, and its share of the pose. */
  blendPoints(): Record<string, BlendPoint> {
    return this.performer?.animator.points() ?? {};
  }
}
