import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import { InputError, quote, unknownName } from '../settings/input-error.js';
import type { Cue } from './cue.js';
import type { Gait } from './gait.js';
import { type BodyPart, overlay } from './overlay.js';
import type { OwnLayer } from './own-layer.js';
import { SpacePlayer } from './space-player.js';

export interface LayerValues {
  /** Its share of the body, from 0 to 1. */
  weight?: number;
  /** A value for each axis. Only those that the blend set leaves to the `game` are read. */
  at?: readonly number[];
}

/** Plays the blend spaces that a user's blend set adds. */
export class OwnLayers {
  readonly players: readonly SpacePlayer[];
  readonly state;

  constructor(
    readonly layers: readonly OwnLayer[],
    build: Build,
    private readonly gait: Gait,
  ) {
    this.players = layers.map((layer) => new SpacePlayer(layer, build, layer.additive));
    this.state = layers.map(({ weight }, i) => ({
      player: this.players[i].state,
      weight,
      given: [0, 0],
      share: createSpring(0.08),
      // A prediction comes and goes at once.
      axes: [createSpring(0.04), createSpring(0.04)],
    }));
  }

  /** Whether a layer has more say over the legs than the movement has. */
  get hasLegs(): boolean {
    const { layers, state } = this;
    for (let i = 0; i < layers.length; i++)
      if (layers[i].body === 'whole' && !layers[i].additive && state[i].share.value > 0.5) return true;
    return false;
  }

  set(name: string, { weight, at }: LayerValues): void {
    const names = this.layers.map((layer) => layer.name);
    const state = this.state[names.indexOf(name)];
    if (!state) throw new InputError(`setLayer: ${unknownName('layer', String(name), names)}`);
    if (weight !== undefined && !(weight >= 0 && weight <= 1))
      throw new InputError(`weight: expected a number from 0 to 1, got ${quote(weight)}`);
    const axes = this.layers[names.indexOf(name)].readers.length;
    if (at !== undefined && !(Array.isArray(at) && at.length === axes && at.every(Number.isFinite))) {
      throw new InputError(`at: expected ${axes === 1 ? '[x]' : '[x, y]'}, got ${quote(at)}`);
    }
    state.weight = weight ?? state.weight;
    if (at) Object.assign(state.given, at);
  }

  advance(cue: Cue): void {
    for (let i = 0; i < this.layers.length; i++) {
      const { readers, modes, space, motions } = this.layers[i];
      const { player, weight, given, share, axes } = this.state[i];
      share.goal = cue.settings.ownClips && modes.includes(cue.signals.mode) ? weight : 0;
      advanceSpring(share, cue);
      for (let axis = 0; axis < readers.length; axis++) {
        const value = readers[axis]?.(cue.signals) ?? given[axis];
        axes[axis].goal = Math.min(
          space.max.getComponent(axis),
          Math.max(space.min.getComponent(axis), value),
        );
        advanceSpring(axes[axis], cue);
        player.point.setComponent(axis, axes[axis].value);
      }
      player.clock = share.value < 1e-3 ? 0 : player.clock + cue.dt;
      player.progress = Math.min(1, player.clock / (motions[0].clip.duration || 1));
      player.phase = this.gait.player.state.phase;
    }
  }

  layOver(pose: Pose, body: BodyPart): void {
    for (let i = 0; i < this.layers.length; i++) {
      this.players[i].state.weight *= this.state[i].share.value < 1e-4 ? 0 : 1;
      if (this.layers[i].body === body) overlay(pose, this.players[i], body, this.state[i].share);
    }
  }
}
