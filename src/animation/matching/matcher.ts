import { DEGREE, wrapAngle } from '../../math/angles.js';
import type { Pose } from '../../rig/pose.js';
import type { Build } from '../../rig/rig.js';
import type { BlendSet } from '../blend-set.js';
import { idleOf } from '../blend-set.js';
import type { Cue } from '../cue.js';
import type { Stepping } from '../feet/stance.js';
import type { Inertia } from '../inertia.js';
import type { Cut } from './cut.js';
import { type Database, ENTRY } from './database.js';
import { databaseOf } from './database-of.js';
import { GROUPS, isEndless, WIDTH } from './features.js';
import { Query, type Shown, weigh } from './query.js';
import { LEG, RATE } from './reel.js';
import { wayOf } from './repertoire.js';
import { Search } from './search.js';
import { Warp } from './warp.js';

/** Cost that a switch must save on top of the bias. Nothing less is worth disturbing a clip for. */
const WORTH = 0.03;
/** On a steady path, a recording that warping makes fit is left only for one that costs this much less again. */
const SETTLED = 0.35;
/** Seconds for which a clip is kept unless the input changes sharply. One switch upon another is a jolt. */
const DWELL = { steady: 0.45, changing: 0.18 };
/** Frames within which a match is the present one over again. Going back less than a stride would limp. */
const NEAR = { ahead: 12, behind: 36 };
/** Seconds that a stop may still have to go when the controller is at rest. */
const SETTLING = 0.15;
/** A change of the stick, or radians of the aim, that starts a search at once. */
const SHARP = 0.3;
/** How far below and above a gait's speed warping reaches, and how far beyond the sharpest turn. */
const REACH = { slower: 0.55, faster: 1.6, turn: 50 * DEGREE };
/** The longest flight, over the database's longest, that a recorded jump is stretched to. */
const LONGEST_FLIGHT = 2;
/** Seconds for which blend spaces keep what was handed to them. */
const HANDED = 0.3;

/** Which frames may be switched to. */
export interface TagFilter {
  /** Only those that have all of these tags. */
  only?: readonly string[];
  /** None that have any of these. */
  without?: readonly string[];
}

/** Plays the frames of a database that best go on from the pose along the path, in place of the gait. */
export class Matcher {
  readonly query: Query;
  readonly warp: Warp;
  readonly state;
  private readonly search = new Search(WIDTH);
  private readonly idle: Float32Array;
  private database: Database | null = null;

  constructor(
    readonly set: BlendSet,
    private readonly build: Build,
    private readonly inertia: Inertia,
    private readonly shown: Shown,
  ) {
    const scale = build.legs[0].length / LEG;
    this.idle = idleOf(set.spaces).rotations;
    this.query = new Query(build);
    this.warp = new Warp(scale);
    this.state = {
      /** The cut that is playing, or −1 while blend spaces are; and the frame of it, with its fraction. */
      cut: -1,
      at: 0,
      /** Its share of the pose, and whether that is a jump's. */
      weight: 0,
      flies: false,
      scale,
      /** Seconds until the next search, and for which blend spaces keep the pose. */
      due: 0,
      handed: 0,
      /** Seconds since the last switch. */
      age: 0,
      /** What the last search knew of the input. */
      asked: { x: 0, z: 0, aim: 0, aims: false, sprint: false, stopping: false, grounded: true },
      /** The tags that frames must have and must not, and all the bits that the last search needed. */
      needs: 0,
      shuns: 0,
      sought: 0,
      /** The frame of the database that the last search left it on. */
      chosen: -1,
      searches: 0,
      switches: 0,
      query: this.query.state,
      warp: this.warp.state,
    };
  }

  get playing(): Cut | null {
    return this.state.cut < 0 ? null : (databaseOf(this.set).cuts[this.state.cut] ?? null);
  }

  filter({ only = [], without = [] }: TagFilter): void {
    const database = databaseOf(this.set);
    const [needs, shuns] = [database.maskOf(only), database.maskOf(without)];
    if (needs !== this.state.needs || shuns !== this.state.shuns) this.state.due = 0;
    Object.assign(this.state, { needs, shuns });
  }

  advance(cue: Cue): void {
    const { state } = this;
    const { mode } = cue.signals;
    if (cue.settings.animator === 'matching') this.play(cue);
    else this.handOver(cue);
    const cut = this.playing;
    // Off the ground, a ground clip plays on only while the blend spaces fade in over it.
    if (cut && mode !== 'ground' && !state.flies && state.weight < 1e-4) state.cut = -1;
    if (cut && state.cut >= 0) this.warp.fit(cue, cut, state.at | 0);
    else this.warp.relax(cue);
  }

  addTo(pose: Pose): void {
    const { state, build } = this;
    (this.playing as Cut).addTo(pose, state, this.idle);
    pose.total += state.weight;
    pose.hips.x += build.hips.x * state.weight;
    pose.hips.y += build.hips.y * state.weight;
    pose.hips.z += build.hips.z * state.weight;
  }

  /** Says when each foot is down. */
  describe(stepping: Stepping): void {
    const { at, scale, weight } = this.state;
    const { rate, stretch, strained } = this.warp.state;
    const { until, lead } = this.playing as Cut;
    const frame = at | 0;
    for (let side = 0; side < 2; side++) {
      const stance = stepping.stances[side];
      stance.down = until[2 * frame + side] === 0;
      stance.until = stance.down ? 0 : (until[2 * frame + side] - (at - frame) / RATE) / rate;
      // Legs that still trail in the water are in no hurry to be stood on.
      if (stepping.afloat > 0.3) {
        stance.down = false;
        stance.until = Math.max(stance.until, 0.2);
      }
      stance.lead = lead[2 * frame + side] * scale * stretch.value;
    }
    stepping.stretch = 1 + (stretch.value - 1) * weight;
    stepping.unsettled = strained;
  }

  private play(cue: Cue): void {
    const { state } = this;
    const database = databaseOf(this.set);
    // The studio can put another database in its place.
    const replaced = this.database !== null && this.database !== database;
    if (replaced || state.at >= (this.playing?.frames ?? 0)) this.handOver(cue);
    this.database = database;

    let ended = false;
    const cut = this.playing;
    if (cut) {
      const frame = state.at | 0;
      const end = cut.last[frame];
      state.at += this.warp.state.rate * cue.dt * RATE;
      if (isEndless(cut, frame)) state.at %= cut.frames;
      else if (state.at >= end) {
        state.at = end;
        ended = !state.flies;
      }
    }
    state.due -= cue.dt;
    state.handed -= cue.dt;
    state.age += cue.dt;
    const { mode } = cue.signals;
    const grounded = mode === 'ground';
    const changed = this.inputHasChanged(cue);
    if (changed) state.handed = 0;
    const crossed = grounded !== state.asked.grounded;
    if (!grounded && state.flies && (mode !== 'air' || !this.canFly(cue, database))) this.handOver(cue);
    state.asked.grounded = grounded;
    // A jump is chosen once, as it leaves the ground.
    if (grounded ? changed || crossed || ended || state.due <= 1e-9 : crossed && this.jumps(cue, database))
      this.choose(cue, database, ended || crossed);
  }

  private inputHasChanged({ foresight, signals }: Cue): boolean {
    const { asked } = this.state;
    const { x, z, aim, aims, sprint } = foresight.from.controls;
    const moved = (x - asked.x) ** 2 + (z - asked.z) ** 2 > SHARP * SHARP;
    const aimed = aims !== asked.aims || Math.abs(wrapAngle(aim - asked.aim)) > 2 * SHARP;
    return moved || aimed || sprint !== asked.sprint || signals.stopping !== asked.stopping;
  }

  private jumps(cue: Cue, database: Database): boolean {
    return cue.signals.mode === 'air' && cue.signals.velocity.y > 0.5 && this.canFly(cue, database);
  }

  private canFly({ signals }: Cue, { repertoire }: Database): boolean {
    if (repertoire.flight === 0) return false;
    const { landing } = signals;
    return landing?.surface === 'ground' && landing.time < LONGEST_FLIGHT * repertoire.flight;
  }

  /** Searches, and switches if that is worth it or it `must`. */
  private choose(cue: Cue, database: Database, must: boolean): void {
    const { state, search, query } = this;
    const { tree } = database;
    const settings = cue.settings.matching;
    const { asked } = state;
    const sharp = this.inputHasChanged(cue);
    this.noteInput(cue);
    state.due = settings.interval;
    const cut = this.playing;
    if (!cut && state.handed > 0 && !must) return;

    const flies = !asked.grounded;
    // One that is held against a wall is at rest too.
    const rests = !flies && cue.signals.velocity.lengthSq() < (asked.stopping ? 1e-4 : 1e-8);
    const frame = cut ? cut.first + cut.within(Math.round(state.at)) : -1;
    const mask = frame < 0 ? 0 : tree.masks[tree.slotOf[frame]];
    const needs = state.needs | (rests ? ENTRY.still : 0);
    // A stop is played to its end, though the controller has got there first.
    const settling = rests && cut !== null && cut.arrival[state.at | 0] < SETTLING;
    const fits = ((mask | (settling ? ENTRY.still : 0)) & needs) === needs && (mask & state.shuns) === 0;
    const mayStay = cut !== null && !must && fits;
    if (settings.handOver && rests && !database.repertoire.idles) {
      if (!mayStay) this.handOver(cue);
      return;
    }
    query.trace(cue);
    if (settings.handOver && !flies && this.lacks(cue, database)) {
      this.handOver(cue);
      state.handed = HANDED;
      return;
    }
    // After a flight, the pose to go on from is the one that is seen, and it has a foot on the ground.
    const lands = must && !flies && (state.flies || state.weight < 0.9 || !cut);
    query.describe(cue, database, lands ? -1 : frame, this.shown, this.inertia.state.step);
    if (lands) query.plantLowerFoot();
    state.searches++;
    state.chosen = frame;
    search.query.set(query.state.features);
    weigh(settings, query.state.posed, search.weights);
    search.needs = state.sought = needs | (flies ? ENTRY.air : ENTRY.ground);
    search.shuns = state.shuns;
    search.cost = Infinity;
    if (mayStay) this.priceStaying(cue, database, frame);
    const found = search.run(tree);
    if (found < 0) {
      if (!mayStay) this.handOver(cue);
      return;
    }
    // A stop can't wait: there are only a few steps left to make it in.
    const late = asked.stopping && !rests && cut?.arrival[state.at | 0] === Infinity;
    if (mayStay && !sharp && !late && state.age < (query.state.steady ? DWELL.steady : DWELL.changing))
      return;
    const next = database.cutOf(found);
    if (mayStay && next === state.cut && found - frame < NEAR.ahead && frame - found < NEAR.behind) return;
    state.chosen = found;
    state.cut = next;
    state.at = found - database.cuts[next].first;
    state.flies = flies;
    state.age = 0;
    state.switches++;
    this.inertia.cut(settings.halfLife);
  }

  private noteInput({ foresight, signals }: Cue): void {
    const { asked } = this.state;
    const { x, z, aim, aims, sprint } = foresight.from.controls;
    asked.x = x;
    asked.z = z;
    asked.aim = aim;
    asked.aims = aims;
    asked.sprint = sprint;
    asked.stopping = signals.stopping;
  }

  /** Sets the cost that another frame must beat. */
  private priceStaying({ settings }: Cue, { tree }: Database, frame: number): void {
    const { search, query } = this;
    // Playing on to the very end costs nothing more: the runway is only for choosing where to go.
    let cost = 0;
    for (let i = 0, at = tree.slotOf[frame] * WIDTH; i < GROUPS.runway.at; i++)
      cost += search.weights[i] * (search.query[i] - tree.rows[at + i]) ** 2;
    const settled = query.state.steady && this.warp.suits && !this.playing?.reel.loop ? SETTLED : 1;
    search.cost = cost * (1 - settings.matching.bias) * settled - WORTH / settled;
  }

  /** Whether the database has nothing that can be warped to where the path is going. */
  private lacks({ signals }: Cue, { repertoire }: Database): boolean {
    const { path } = this.query.state;
    const playing = this.state.cut >= 0;
    // What has been handed over comes back only when it is well within reach.
    const margin = playing ? 1 : 0.93;
    const turn = path[5];
    if (Math.abs(turn) > (repertoire.sharpest[turn > 0 ? 0 : 1] + REACH.turn) * margin) return true;
    // A stop that the blend spaces have begun is theirs to finish.
    if (signals.stopping)
      return signals.velocity.lengthSq() > 1e-4 && (!playing || repertoire.stops.length === 0);
    const x = 3 * (path[6] - path[3]);
    const z = 3 * (path[7] - path[4]);
    const speed = Math.sqrt(x * x + z * z);
    if (speed < 0.03) return !repertoire.idles;
    const yaw = (path[5] + path[8]) / 2;
    const way = wayOf(x * Math.cos(yaw) - z * Math.sin(yaw), z * Math.cos(yaw) + x * Math.sin(yaw));
    // Short legs take quicker steps by nature.
    const faster = (REACH.faster * margin) / Math.sqrt(Math.min(1, this.state.scale));
    return !repertoire.hasGait(way, speed / faster, (speed * margin) / REACH.slower);
  }

  private handOver(cue: Cue): void {
    const { state } = this;
    if (state.cut >= 0) this.inertia.cut(cue.settings.matching.halfLife);
    state.cut = -1;
    state.at = 0;
    state.flies = false;
  }
}
