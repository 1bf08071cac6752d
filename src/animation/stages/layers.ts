import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { BODY_PARTS, type BodyPart } from '../../rig/bone-mask.js';
import type { Proportions } from '../../rig/rig.js';
import { InputError, quote, unknownName } from '../../settings/input-error.js';
import type { BlendingStage } from '../blend-readout.js';
import type { Layer } from '../blend-set/blend-set.js';
import { blendLayer, HAS_LEGS } from '../blend-space/blend-layer.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import { clipPlantsOf, describeSwings } from '../feet/clip-plants.js';
import type { FootContacts } from '../feet/foot-contacts.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { AnimationRequests, LayerValues } from '../requests.js';

/** Half-lives, in seconds. An axis needs one because a prediction comes and goes at once. */
const HALF_LIFE = { share: 0.08, axis: 0.04 };
/** The share below which a layer's clips wait at their start. */
const UNSEEN = 1e-3;

/** Refuses what `setLayer` can't mean. */
export function checkLayerValues(layers: readonly Layer[], name: string, { weight, at }: LayerValues): void {
  const names = layers.map((layer) => layer.name);
  if (!names.includes(name)) throw new InputError(`setLayer: ${unknownName('layer', String(name), names)}`);
  if (weight !== undefined && !(weight >= 0 && weight <= 1))
    throw new InputError(`weight: expected a number from 0 to 1, got ${quote(weight)}`);
  const axes = layers[names.indexOf(name)].readers.length;
  if (at !== undefined && !(Array.isArray(at) && at.length === axes && at.every(Number.isFinite)))
    throw new InputError(`at: expected ${axes === 1 ? '[x]' : '[x, y]'}, got ${quote(at)}`);
}

/** A gait is in step with the one under it, whose footfalls then serve. Any other clip has its own. */
function describeFeet(player: BlendSpacePlayer, contacts: FootContacts): void {
  const { weights, motions, state } = player;
  player.weigh();
  let leading = 0;
  let gaits = 0;
  for (let i = 0; i < weights.length; i++) {
    if (weights[i] > weights[leading]) leading = i;
    if (motions[i].contacts) gaits += weights[i];
  }
  if (gaits > UNSEEN) return;
  const { clip, loop } = motions[leading];
  contacts.posed = true;
  describeSwings(
    clipPlantsOf(clip),
    loop ? state.clock % clip.duration : state.progress * clip.duration,
    1,
    contacts,
  );
}

/** Plays the blend spaces that a user's blend set adds over one part of the body. */
export class Layers implements BlendingStage {
  readonly name: string;
  readonly state;
  readonly players: Readonly<Record<string, BlendSpacePlayer>>;
  private readonly layers: readonly (Layer & { readonly player: BlendSpacePlayer })[];

  constructor(
    private readonly body: BodyPart,
    all: readonly Layer[],
    proportions: Proportions,
    private readonly requests: AnimationRequests,
  ) {
    this.name = `layers, ${body} body`;
    this.layers = all
      .filter((layer) => layer.body === body)
      .map((layer) => ({ ...layer, player: new BlendSpacePlayer(layer, proportions, layer.additive) }));
    this.players = Object.fromEntries(this.layers.map(({ name, player }) => [name, player]));
    this.state = this.layers.map(({ player }) => ({
      player: player.state,
      share: createSpring(HALF_LIFE.share),
      axes: [createSpring(HALF_LIFE.axis), createSpring(HALF_LIFE.axis)],
    }));
  }

  update({ contacts, gaitPhase }: PoseContext, frame: MotionFrame): void {
    for (let i = 0; i < this.layers.length; i++) {
      const { name, readers, modes, space, motions, weight, additive } = this.layers[i];
      const { player, share, axes } = this.state[i];
      const given = this.requested(name);
      share.goal =
        frame.settings.ownClips && modes.includes(frame.signals.mode) ? (given?.weight ?? weight) : 0;
      advanceSpring(share, frame);
      for (let axis = 0; axis < readers.length; axis++) {
        const value = readers[axis]?.(frame.signals) ?? given?.at?.[axis] ?? 0;
        axes[axis].goal = Math.min(
          space.max.getComponent(axis),
          Math.max(space.min.getComponent(axis), value),
        );
        advanceSpring(axes[axis], frame);
        player.point.setComponent(axis, axes[axis].value);
      }
      player.clock = share.value < UNSEEN ? 0 : player.clock + frame.dt;
      player.progress = Math.min(1, player.clock / (motions[0].clip.duration || 1));
      player.phase = gaitPhase;
      if (this.body === 'whole' && !additive && share.value > HAS_LEGS)
        describeFeet(this.layers[i].player, contacts);
    }
  }

  evaluate(context: PoseContext): void {
    for (let i = 0; i < this.layers.length; i++)
      blendLayer(context, this.layers[i].player, BODY_PARTS[this.body], this.state[i].share);
  }

  private requested(name: string): LayerValues | undefined {
    const { layers } = this.requests;
    for (let i = 0; i < layers.length; i++) if (layers[i].name === name) return layers[i];
  }
}
