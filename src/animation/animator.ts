import { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import { layOver } from './additive.js';
import type { Spaces } from './blend-set.js';
import { Bracing } from './bracing.js';
import type { Cue } from './cue.js';
import { Feet } from './feet.js';
import { Flight } from './flight.js';
import { Footwork } from './footwork.js';
import { Gait } from './gait.js';
import { Gliding } from './gliding.js';
import { Leaning } from './leaning.js';
import { Reactions } from './reactions.js';
import { Swimming } from './swimming.js';
import { Touchdown } from './touchdown.js';

/** Turns signals into a pose, step by step. It has no states to switch between, only weights. */
export class Animator {
  readonly pose = new Pose();
  /** The pose of the step before, for frames that fall between two. */
  readonly previous = new Pose();
  readonly state;
  private readonly gait: Gait;
  private readonly footwork: Footwork;
  private readonly flight: Flight;
  private readonly gliding: Gliding;
  private readonly swimming: Swimming;
  private readonly reactions: Reactions;
  private readonly touchdown: Touchdown;
  private readonly leaning: Leaning;
  private readonly bracing: Bracing;
  private readonly feet: Feet;
  private readonly layers: readonly { readonly state: object; advance(cue: Cue): void }[];

  constructor(set: Spaces, build: Build) {
    this.gait = new Gait(set, build);
    this.footwork = new Footwork(set, build, this.gait);
    this.flight = new Flight(set, build, this.gait);
    this.gliding = new Gliding(set, build);
    this.swimming = new Swimming(set, build);
    this.reactions = new Reactions(set, build);
    this.touchdown = new Touchdown(set, build, this.gait);
    this.leaning = new Leaning(set, build, this.gait, this.footwork);
    this.bracing = new Bracing(set, build);
    this.feet = new Feet(build);
    const { gait, footwork, flight, gliding, swimming, reactions, touchdown, leaning, bracing, feet } = this;
    this.layers = [gait, footwork, flight, gliding, swimming, reactions, touchdown, leaning, bracing, feet];
    this.state = {
      pose: this.pose,
      previous: this.previous,
      layers: this.layers.map((layer) => layer.state),
    };
  }

  advance(cue: Cue): void {
    const { pose, leaning, feet } = this;
    this.previous.copy(pose);
    for (let i = 0; i < this.layers.length; i++) this.layers[i].advance(cue);
    this.mix();
    feet.mark(pose);
    layOver(pose, this.reactions.player);
    layOver(pose, this.touchdown.player);
    layOver(pose, this.footwork.pivot);
    layOver(pose, leaning.player);
    leaning.delayTorso(pose);
    this.bracing.layOver(pose);
    feet.state.lean = leaning.state.left.value;
    feet.state.room = this.bracing.state.held > 0 ? this.bracing.state.room : 0;
    feet.state.weight = Math.min(feet.state.weight, 1 - this.swimming.state.afloat.value);
    feet.place(pose, cue);
  }

  /** By name, the inputs of each blend space that has a share in the pose, scaled to −1…1. */
  inputs(): Record<string, number[]> {
    const { gait, footwork, flight, swimming, leaning } = this;
    const players = {
      locomotion: gait.player,
      lean: leaning.player,
      start: footwork.start,
      stop: footwork.stop,
      pivot: footwork.pivot,
      jump: flight.jump,
      fall: flight.falls.find((fall) => fall.active) ?? flight.falls[0],
      land: this.touchdown.player,
      glide: this.gliding.player,
      entry: swimming.entry,
      tread: swimming.tread,
      swim: swimming.swim,
      reaction: this.reactions.player,
    };
    const onFoot = gait.player.active || footwork.start.active || footwork.stop.active;
    const shown = Object.entries(players).filter(
      ([name, player]) => player.active || (onFoot && (name === 'locomotion' || name === 'lean')),
    );
    const inputs = Object.fromEntries(shown.map(([name, player]) => [name, player.inputs()]));
    if (this.bracing.state.weight.value > 1e-3) inputs.brace = [this.bracing.state.weight.value];
    return inputs;
  }

  /** Each mode takes its share of what the ones before it have left: entry, water, glide, air, ground. */
  private mix(): void {
    const { pose, gait, flight, gliding, swimming, reactions } = this;
    const { entering, afloat, stroking, lift } = swimming.state;
    swimming.entry.state.weight = entering.value;
    const water = (1 - entering.value) * afloat.value;
    swimming.swim.state.weight = water * stroking.value;
    swimming.tread.state.weight = water * (1 - stroking.value);
    const dry = 1 - entering.value - water;
    gliding.player.state.weight = dry * gliding.state.weight.value;
    flight.state.share = dry - gliding.player.state.weight;
    gait.player.state.weight = flight.state.share * (1 - flight.state.air.value);
    reactions.player.state.weight = gliding.player.state.weight + swimming.swim.state.weight;
    if (reactions.player.active) reactions.player.weigh();

    pose.clear();
    this.footwork.addTo(pose);
    if (gait.player.active) gait.player.addTo(pose);
    flight.addTo(pose);
    gliding.player.mixInto(pose);
    swimming.entry.mixInto(pose);
    swimming.tread.mixInto(pose);
    swimming.swim.mixInto(pose);
    pose.normalize();
    pose.hips.y += lift;
  }
}
