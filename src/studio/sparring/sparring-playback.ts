import type { Vector3 } from 'three';
import { DEGREE } from '../../math/angles.js';
import { TICK_RATE } from '../../movement/body.js';
import { Playback, type PlaybackSnapshot } from '../../take/playback.js';
import { dummiesOf, dummyAhead } from './dummy-posts.js';

/** The notify at which a blow lands. */
const HIT = 'hit';
/** Metres and radians within which it does. */
const REACH = { distance: 1.6, angle: 60 * DEGREE };
/** Seconds after which a dummy has come to rest, and a blow is forgotten. */
const SETTLED = 3;

/** A blow that has landed on a dummy. */
export interface Blow {
  /** Seconds into the take. */
  readonly time: number;
  /** The index of the dummy. */
  readonly dummy: number;
  /** The way that it was pushed, in radians. */
  readonly yaw: number;
}

interface SparringSnapshot extends PlaybackSnapshot {
  blows: readonly Blow[];
}

/** A playback that notes each blow at the level's dummies. They are in its snapshots, so scrubbing keeps them. */
export class SparringPlayback extends Playback {
  /** The top of each dummy's post. */
  readonly dummies: readonly Vector3[];
  /** The latest, oldest first. The list is replaced, never changed. */
  blows: readonly Blow[] = [];

  constructor(...given: ConstructorParameters<typeof Playback>) {
    super(...given);
    this.dummies = dummiesOf(this.levelInstance.level);
    if (this.dummies.length > 0) this.character.on('notify', ({ name }) => name === HIT && this.strike());
  }

  override snapshot(): SparringSnapshot {
    return { ...super.snapshot(), blows: this.blows };
  }

  override restore(snapshot: SparringSnapshot): void {
    this.blows = snapshot.blows;
    super.restore(snapshot);
  }

  private strike(): void {
    const { position, yaw, steps } = this.character.simulation.state.body;
    const dummy = dummyAhead(this.dummies, position, yaw, REACH);
    if (dummy < 0) return;
    const time = steps / TICK_RATE;
    const { x, z } = this.dummies[dummy];
    const blow = { time, dummy, yaw: Math.atan2(x - position.x, z - position.z) };
    this.blows = [...this.blows.filter((old) => old.time > time - SETTLED), blow];
  }
}
