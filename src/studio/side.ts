import type { Object3D } from 'three';
import { type Probe, rowsIn, TRACE_RATE, Trace } from '../analysis/trace.js';
import type { Track } from '../analysis/track.js';
import { TrackPlayback } from '../analysis/track-playback.js';
import type { BlendSet } from '../animation/blend-set/blend-set.js';
import { withMoveClips } from '../animation/blend-set/move-clips.js';
import type { Settings } from '../character/settings.js';
import type { Avatar } from '../rig/avatar.js';
import type { Level } from '../take/level-data.js';
import { LevelInstance } from '../take/level-instance.js';
import type { Playback } from '../take/playback.js';
import type { Recorder } from '../take/recorder.js';
import { Snapshots } from '../take/snapshots.js';
import type { Take } from '../take/take.js';
import type { GameMoves } from './game-moves.js';
import { SparringPlayback } from './sparring/sparring-playback.js';

/** An avatar has one wearer, so there are three of each. Only the scouts wear the background. */
export type AvatarSet = Record<'A' | 'B' | 'background', Avatar>;

/** What A and B have in common. */
export interface SharedSetup {
  readonly take: Take;
  /** Whether entries are still being added to its input. */
  readonly isRecording: boolean;
  readonly track: Track | null;
  readonly level: Required<Level>;
  /** The user's own level, which is solid too. */
  readonly scenery: Object3D | null;
  readonly game: GameMoves;
  readonly avatarSet: AvatarSet;
  readonly companionAvatars: AvatarSet | null;
  /** The signals, which need no avatar. */
  readonly signals: readonly Probe[];
  /** Read beside the signals, from a playback that has its avatars. */
  readonly probes: readonly Probe[];
}

/** What they may differ in. */
export interface Tuning {
  readonly settings: Settings;
  readonly clips: BlendSet;
}

/** Lets a playback that has no avatar take the course that it would with one: root motion is scaled by the legs. */
export function giveClips(
  { character }: Playback,
  { avatarSet, game }: SharedSetup,
  { clips }: Tuning,
): void {
  character.actions.library.use(withMoveClips(clips, game.clips), avatarSet.A.rig.legs[0].length);
}

interface Pass {
  playback: Playback;
  /** The next row of the trace. */
  row: number;
}

/** Seconds before the playhead from which a draft is run: longer than most windows and blends. */
const RUN_UP = 1.2;
/** Milliseconds that a draft may take, and that a sketch may run on under settings that have since changed. */
const DRAFT_BUDGET = 60;
const SKETCH_BUDGET = 250;

/**
 * One playing of the take, under one tuning. After a change, three things catch up, none of them for long at a time:
 * a draft of the pose, run from just before the playhead; a sketch of the plots, without an avatar; and the scout,
 * which runs the whole take and leaves the snapshots from which the exact pose then takes the draft's place.
 */
export class Side {
  readonly trace = new Trace();
  /** At the playhead, once `show` has returned true. */
  shown!: Playback;
  private exact = false;
  private snapshots = new Snapshots();
  private scout: Pass | null = null;
  private sketch: (Pass & { spent: number }) | null = null;
  private sketchIsDue = false;
  /** The last exact run, from which drafts start. */
  private draft: { snapshots: Snapshots; settings: Settings; due: boolean } | null = null;
  private levels: Partial<Record<'shown' | 'scout' | 'sketch' | 'spare', LevelInstance>> = {};
  /** Milliseconds that the scout takes over a second of the take. */
  private pace = 0;

  constructor(
    readonly name: 'A' | 'B',
    private readonly setup: SharedSetup,
    public tuning: Tuning,
  ) {
    this.begin();
  }

  /** Starts on another take. */
  begin(newLevel = false): void {
    if (newLevel) this.levels = {};
    this.rerun();
    this.trace.cut(0);
    this.shown = this.createPlayback('shown');
    this.exact = true;
  }

  retune(tuning: Tuning): void {
    const { snapshots, exact } = this;
    const { settings, clips } = this.tuning;
    const draft = exact && !snapshots.empty ? { snapshots, settings } : this.draft;
    this.tuning = tuning;
    if (tuning.clips !== clips) this.refreshAvatars();
    else {
      this.rerun();
      this.draft = draft && { ...draft, due: true };
    }
    this.shown.configure(tuning.settings);
    this.sketchIsDue = tuning.settings !== settings && this.shown.participants.length === 0;
  }

  /** Puts on the present avatars and clips at once, and runs the take again in them. */
  refreshAvatars(): void {
    this.setAvatars(this.shown, this.name);
    this.rerun();
  }

  rerun(): void {
    this.snapshots = new Snapshots();
    this.scout = this.draft = null;
    this.exact = false;
  }

  /** The take has become a recording that ends at the playhead. */
  record(take: Recorder['take']): void {
    this.shown.follow(take);
    this.forgetFrom(take.duration);
    this.trace.cut(rowsIn(take.duration));
  }

  /** The take's script has changed from this time on. */
  rescript(time: number): void {
    this.forgetFrom(time);
    this.draft = null;
    this.exact = false;
  }

  /** Brings the shown playback to a time, if that is a short run. `onward` makes it play on from where it is, however far. */
  show(time: number, onward = false): boolean {
    const { snapshots, draft } = this;
    const nearest = snapshots.empty ? null : snapshots.before(time);
    const near = time - (nearest?.time ?? 0) <= snapshots.spacing + 0.1;
    if (near && (!this.exact || (!nearest && time < this.shown.time))) {
      this.shown = this.createPlayback('shown');
      this.exact = true;
      this.draft = null;
    }
    const { shown } = this;
    if (near && nearest && (time < shown.time || (!onward && nearest.time > shown.time + 0.25)))
      shown.restore(nearest);
    else if (draft && !this.exact && (draft.due || time < shown.time || time > shown.time + 1)) {
      const from = draft.snapshots.before(time - RUN_UP);
      draft.due = false;
      if ((time - from.time) * this.pace < DRAFT_BUDGET) {
        shown.configure(draft.settings);
        shown.restore(from);
        shown.configure(this.tuning.settings);
        onward = true;
      }
    }
    if (time < shown.time || !(near || onward || time - shown.time < 0.3)) return false;
    if (time > shown.time) shown.playTo(time);
    return true;
  }

  /** A playback in the background, at or before a time that the scout has passed. It is good until the next work. */
  playbackBefore(time: number): Playback {
    const playback = this.createPlayback('spare');
    if (!this.snapshots.empty) playback.restore(this.snapshots.before(time));
    return playback;
  }

  /** Whether what is shown is what `run` would give. */
  isExactAt(time: number): boolean {
    return this.exact && this.shown.time === time;
  }

  /** Seconds of the take that the scout has been through. */
  get scouted(): number {
    return Math.max(0, (this.scout?.row ?? 0) - 1) / TRACE_RATE;
  }

  /** Works until a deadline of `performance.now()`, or until the trace reaches `until`. True if it has. */
  work(until: number, deadline: number): boolean {
    const rows = rowsIn(until);
    if (deadline < Infinity && !this.workOnSketch(rows, deadline)) return false;
    this.sketch = null;
    this.sketchIsDue = false;
    if ((this.scout?.row ?? 0) >= rows) return true;
    this.scout ??= this.resume();
    const { scout, trace, snapshots } = this;
    const probes = [...this.setup.signals, ...this.setup.probes];
    const [began, from] = [performance.now(), scout.row];
    scout.playback.object.add(this.setup.avatarSet.background.object);
    do {
      trace.sample(scout.row++, scout.playback, probes);
      snapshots.offer(scout.playback);
    } while (scout.row < rows && performance.now() < deadline);
    const pace = ((performance.now() - began) * TRACE_RATE) / (scout.row - from);
    if (scout.row - from > 2) this.pace += (pace - this.pace) / 5;
    return scout.row >= rows;
  }

  /** A sketch is finished before the next begins, so the whole plot follows a slider that never rests. */
  private workOnSketch(rows: number, deadline: number): boolean {
    const began = performance.now();
    if (!this.sketch && this.sketchIsDue) {
      this.sketch = { playback: this.createPlayback('sketch'), row: 0, spent: 0 };
      this.sketchIsDue = false;
    }
    const { sketch } = this;
    if (!sketch) return true;
    while (sketch.row < rows && performance.now() < deadline)
      this.trace.sample(sketch.row++, sketch.playback, this.setup.signals);
    sketch.spent += performance.now() - began;
    if (sketch.row >= rows || sketch.spent > SKETCH_BUDGET) this.sketch = null;
    return !this.sketch && !this.sketchIsDue;
  }

  private forgetFrom(time: number): void {
    this.snapshots.cut(time);
    this.draft?.snapshots.cut(time);
    if (this.draft?.snapshots.empty) this.draft = null;
    this.scout = this.sketch = null;
  }

  private resume(): Pass {
    const playback = this.createPlayback('scout');
    if (this.snapshots.empty) return { playback, row: 0 };
    playback.restore(this.snapshots.before(Infinity));
    return { playback, row: rowsIn(playback.time) };
  }

  private createPlayback(role: keyof Side['levels']): Playback {
    const { take, track, level, scenery } = this.setup;
    const { settings } = this.tuning;
    this.levels[role] ??= new LevelInstance(level, ...(scenery ? [scenery] : []));
    const levelInstance = this.levels[role];
    const playback = track
      ? new TrackPlayback(take, settings, levelInstance, track)
      : new SparringPlayback(take, settings, levelInstance, this.setup.game.own);
    if (this.setup.isRecording) playback.follow(take as Recorder['take']);
    if (role === 'sketch') giveClips(playback, this.setup, this.tuning);
    else this.setAvatars(playback, role === 'shown' ? this.name : 'background');
    if (role === 'shown') playback.playTo(0);
    return playback;
  }

  private setAvatars(playback: Playback, wearer: keyof AvatarSet): void {
    const { avatarSet, companionAvatars } = this.setup;
    playback.setAvatar(avatarSet[wearer], withMoveClips(this.tuning.clips, this.setup.game.clips));
    if (companionAvatars)
      for (const participant of playback.participants)
        participant.setAvatar?.(companionAvatars[wearer], this.tuning.clips);
  }
}
