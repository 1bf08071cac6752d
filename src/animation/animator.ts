import { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import { layOver } from './additive.js';
import type { BlendSet } from './blend-set.js';
import { idleOf } from './blend-set.js';
import { Bracing } from './bracing.js';
import type { Cue } from './cue.js';
import { Feet } from './feet/feet.js';
import { printsOf } from './feet/prints.js';
import { Flight } from './flight.js';
import { Footwork } from './footwork.js';
import { Gait } from './gait.js';
import { Gaze } from './gaze.js';
import { Gestures } from './gestures.js';
import { Gliding } from './gliding.js';
import { Inertia } from './inertia.js';
import { Leaning } from './leaning.js';
import { Grafting } from './matching/grafting.js';
import { Matcher } from './matching/matcher.js';
import { OwnLayers } from './own-layers.js';
import { Poise } from './poise.js';
import { Reactions } from './reactions.js';
import type { SpacePlayer } from './space-player.js';
import { Swimming } from './swimming.js';
import { Touchdown } from './touchdown.js';
import { twistPelvis } from './twist.js';

/** Where a blend space is being read, in the units of its samples. */
export interface BlendPoint {
  point: number[];
  /** One for each sample, and the space's own share of the pose. */
  weights: number[];
  share: number;
}

/** Turns signals into a pose, step by step. */
export class Animator {
  readonly pose = new Pose();
  /** The pose of the step before, for frames that fall between two. */
  readonly previous = new Pose();
  readonly state;
  readonly gestures: Gestures;
  readonly ownLayers: OwnLayers;
  readonly gaze: Gaze;
  readonly feet: Feet;
  readonly matcher: Matcher;
  private readonly grafting: Grafting;
  private readonly inertia = new Inertia();
  private readonly poise: Poise;
  private readonly gait: Gait;
  private readonly footwork: Footwork;
  private readonly flight: Flight;
  private readonly gliding: Gliding;
  private readonly swimming: Swimming;
  private readonly reactions: Reactions;
  private readonly touchdown: Touchdown;
  private readonly leaning: Leaning;
  private readonly bracing: Bracing;
  private readonly layers: readonly { readonly state: object; advance(cue: Cue): void }[];
  private readonly warp = { value: 0 };

  constructor(clips: BlendSet, build: Build) {
    const { spaces: set, motions, layers } = clips;
    this.gait = new Gait(set, build, this.inertia);
    this.footwork = new Footwork(set, build, this.gait, this.inertia);
    this.flight = new Flight(set, build, this.gait, this.inertia);
    this.gliding = new Gliding(set, build);
    this.swimming = new Swimming(set, build);
    this.reactions = new Reactions(set, build);
    this.touchdown = new Touchdown(set, build, this.gait);
    this.leaning = new Leaning(set, build, this.gait, this.footwork);
    this.bracing = new Bracing(set, build);
    this.gestures = new Gestures(motions, build);
    this.ownLayers = new OwnLayers(layers, build, this.gait);
    this.poise = new Poise(build);
    this.gaze = new Gaze(build);
    this.matcher = new Matcher(clips, build, this.inertia, this);
    this.grafting = new Grafting(this.matcher, this.gait, this.leaning, build);
    const slowest = idleOf(set);
    const scale = build.legs[0].length / slowest.legLength;
    this.feet = new Feet(
      build,
      printsOf(slowest, build).map(([{ at, yaw }]) => ({ at: at.multiplyScalar(scale), yaw })),
    );
    const { gait, footwork, flight, gliding, swimming, reactions, touchdown, leaning, bracing } = this;
    this.layers = [
      gait,
      footwork,
      flight,
      gliding,
      swimming,
      reactions,
      touchdown,
      leaning,
      bracing,
      this.gestures,
      this.ownLayers,
      this.gaze,
    ];
    this.state = {
      pose: this.pose,
      previous: this.previous,
      parts: [...this.layers, this.inertia, this.poise, this.feet, this.matcher, this.grafting].map(
        (part) => part.state,
      ),
    };
  }

  advance(cue: Cue): void {
    const { pose, leaning, feet } = this;
    const matches = cue.settings.animator === 'matching' || this.grafting.lingers;
    if (matches) this.matcher.advance(cue);
    this.previous.copy(pose);
    for (let i = 0; i < this.layers.length; i++) this.layers[i].advance(cue);
    if (matches) this.grafting.advance(cue);
    this.mix();
    this.inertia.smooth(pose, cue);
    if (matches) this.grafting.makeRoomToLean(pose);
    this.ownLayers.layOver(pose, 'whole');
    this.gestures.layOver(pose, 'whole');
    this.describeSteps(cue);
    feet.mark(pose, cue);
    layOver(pose, this.reactions.player);
    layOver(pose, this.touchdown.player);
    layOver(pose, this.footwork.pivot);
    this.ownLayers.layOver(pose, 'upper');
    this.gestures.layOver(pose, 'upper');
    layOver(pose, leaning.player);
    leaning.delayTorso(pose);
    this.bracing.layOver(pose);
    this.gaze.layOver(pose);
    if (matches) this.grafting.tether(pose);
    feet.lower(pose, cue);
    this.poise.state.holds = cue.signals.mode === 'ground' && !this.touchdown.jolts;
    this.poise.steady(pose, cue);
    feet.place(pose);
  }

  points(): Record<string, BlendPoint> {
    const entries = Object.entries(this.players()).map(([name, { state, source, weights }]) => {
      const point = state.point.toArray().slice(0, source.space.dimensions);
      return [
        name,
        { point, weights: [...source.space.weigh(state.point, weights.slice())], share: state.weight },
      ];
    });
    return Object.fromEntries(entries);
  }

  /** By name, the inputs of each blend space that has a share in the pose, scaled to −1…1. */
  inputs(): Record<string, number[]> {
    const { gait, footwork, flight } = this;
    const { fallLeft, fallRight, brace, ...players } = this.players();
    players.fall = flight.falls.find((fall) => fall.active) ?? flight.falls[0];
    const onFoot = gait.player.active || footwork.start.active || footwork.stop.active;
    const shown = Object.entries(players).filter(
      ([name, player]) => player.active || (onFoot && (name === 'locomotion' || name === 'lean')),
    );
    const inputs = Object.fromEntries(shown.map(([name, player]) => [name, player.inputs()]));
    if (this.bracing.state.weight.value > 1e-3) inputs.brace = [this.bracing.state.weight.value];
    return inputs;
  }

  private players(): Record<string, SpacePlayer> {
    const { footwork, flight, swimming, ownLayers } = this;
    return {
      ...Object.fromEntries(ownLayers.layers.map(({ name }, i) => [name, ownLayers.players[i]])),
      locomotion: this.gait.player,
      lean: this.leaning.player,
      start: footwork.start,
      stop: footwork.stop,
      pivot: footwork.pivot,
      jump: flight.jump,
      fall: flight.falls[0],
      fallLeft: flight.falls[1],
      fallRight: flight.falls[2],
      land: this.touchdown.player,
      glide: this.gliding.player,
      entry: swimming.entry,
      tread: swimming.tread,
      swim: swimming.swim,
      reaction: this.reactions.player,
      brace: this.bracing.player,
    };
  }

  private describeSteps({ signals: { velocity } }: Cue): void {
    const { gait, bracing } = this;
    const { stepping, state } = this.feet;
    gait.describe(stepping);
    this.footwork.describe(stepping);
    stepping.stretch = 1 + (gait.state.stretch.value - 1) * gait.player.state.weight;
    stepping.posed = this.gestures.hasLegs || this.ownLayers.hasLegs;
    stepping.lean = this.leaning.player.state.point.x;
    stepping.room = bracing.state.held > 0 ? bracing.state.room : 0;
    stepping.afloat = this.swimming.state.afloat.value;
    if (this.matcher.state.cut >= 0) this.matcher.describe(stepping);
    const rise = state.plane.gradeX.value * velocity.x + state.plane.gradeZ.value * velocity.z;
    gait.state.grade = rise / Math.max(0.1, Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z));
    this.matcher.warp.state.grade = gait.state.grade;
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
    const match = this.matcher.state;
    if (match.cut >= 0) {
      match.weight = match.flies ? flight.state.share : gait.player.state.weight;
      gait.player.state.weight = 0;
      if (match.flies) flight.state.share = 0;
      this.matcher.addTo(pose);
    }
    this.footwork.addTo(pose);
    if (gait.player.active) gait.player.addTo(pose);
    flight.addTo(pose);
    gliding.player.mixInto(pose);
    swimming.entry.mixInto(pose);
    swimming.tread.mixInto(pose);
    swimming.swim.mixInto(pose);
    pose.normalize();
    pose.hips.y += lift;
    this.warp.value = gait.state.warp.value * gait.player.state.weight;
    if (match.cut >= 0) this.warp.value = match.warp.twist.value * match.weight;
    twistPelvis(pose, this.warp);
  }
}
