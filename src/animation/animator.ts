import { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import { layOver } from './additive.js';
import type { BlendSet } from './blend-set.js';
import type { Cue } from './cue.js';
import { Feet } from './feet.js';
import { Flight } from './flight.js';
import { Gait } from './gait.js';
import { Leaning } from './leaning.js';
import { Touchdown } from './touchdown.js';

/** Turns signals into a pose, step by step. It has no states to switch between, only weights. */
export class Animator {
  readonly pose = new Pose();
  /** The pose of the step before, for frames that fall between two. */
  readonly previous = new Pose();
  readonly state;
  private readonly gait: Gait;
  private readonly flight: Flight;
  private readonly touchdown: Touchdown;
  private readonly leaning: Leaning;
  private readonly feet: Feet;

  constructor(set: BlendSet, build: Build) {
    this.gait = new Gait(set, build);
    this.flight = new Flight(set, build, this.gait);
    this.touchdown = new Touchdown(set, build, this.gait);
    this.leaning = new Leaning(set, build);
    this.feet = new Feet(build);
    this.state = {
      pose: this.pose,
      previous: this.previous,
      layers: [this.gait, this.flight, this.touchdown, this.leaning, this.feet].map((layer) => layer.state),
    };
  }

  advance(cue: Cue): void {
    const { pose, gait, flight, touchdown, leaning, feet } = this;
    this.previous.copy(pose);
    gait.advance(cue);
    flight.advance(cue);
    touchdown.advance(cue);
    leaning.advance(cue);
    feet.ground.advance(cue);
    feet.state.weight = gait.player.state.weight = 1 - flight.state.air.value;
    // A landing bends the knees from its first moment, while the pose is still mostly the fall's.
    if (cue.signals.mode === 'ground') feet.state.weight = 1;
    feet.state.lean = leaning.state.left.value;

    pose.clear();
    gait.player.addTo(pose);
    flight.addTo(pose);
    pose.normalize();
    feet.mark(pose);
    layOver(pose, touchdown.player);
    layOver(pose, leaning.player);
    leaning.delayTorso(pose);
    feet.place(pose, cue);
  }

  /** By name, the inputs of each blend space that has a share in the pose, scaled to −1…1. */
  inputs(): Record<string, number[]> {
    const { gait, flight, touchdown, leaning } = this;
    const inputs: Record<string, number[]> = {};
    if (gait.player.active) inputs.locomotion = gait.player.inputs();
    if (gait.player.active || leaning.player.active) inputs.lean = leaning.player.inputs();
    if (flight.jump.active) inputs.jump = flight.jump.inputs();
    if (flight.falls.some((fall) => fall.active)) inputs.fall = flight.falls[0].inputs();
    if (touchdown.player.active) inputs.land = touchdown.player.inputs();
    return inputs;
  }
}
