import { VRMUtils } from '@pixiv/three-vrm';
import { Group } from 'three';
import type { Character } from '../character/character.js';
import type { Tracker } from '../character/tracker.js';
import type { TrajectoryPoint } from '../prediction/trajectory.js';
import { markNonSolid } from '../world/non-solid.js';
import { Dots } from './dots.js';
import { arrow, ring } from './marks.js';

export const COLORS = {
  trail: '#ffb347',
  facing: '#ffffff',
  velocity: '#4fc3f7',
  landing: '#7ee787',
  stop: '#ff6b81',
  wall: '#d2a8ff',
  action: '#ffe14d',
  steep: '#ff4d3d',
};

/** Seconds between the beads of the trail and of the arc. */
const TRAIL_SPACING = 1 / 60;
const ARC_SPACING = 0.04;
/** The most beads on the way to an action's end. */
const ACTION_BEADS = 40;
const AHEAD = Array.from({ length: 10 }, (_, i) => (i + 1) / 10);

/** Draws what a character or a tracker remembers and what it foresees. Add it to the scene. */
export class Overlays extends Group {
  readonly show = {
    trail: true,
    facing: true,
    landing: true,
    stop: true,
    wall: true,
    action: true,
    trajectory: false,
  };
  private readonly trail = new Dots(COLORS.trail, 125);
  private readonly arc = new Dots(COLORS.landing, 130);
  private readonly held = new Dots(COLORS.facing, AHEAD.length);
  private readonly extrapolated = new Dots(COLORS.velocity, AHEAD.length);
  private readonly facing = arrow(COLORS.facing, 1.05, 0.025);
  private readonly velocity = arrow(COLORS.velocity, 1.4, 0.015);
  private readonly landing = ring(COLORS.landing);
  private readonly stop = ring(COLORS.stop);
  private readonly wall = ring(COLORS.wall);
  private readonly actionEnd = ring(COLORS.action);
  private readonly actionPath = new Dots(COLORS.action, ACTION_BEADS);
  private readonly points: TrajectoryPoint[] = [];

  constructor() {
    super();
    markNonSolid(this).add(
      this.trail,
      this.arc,
      this.held,
      this.extrapolated,
      this.velocity,
      this.facing,
      this.landing,
      this.stop,
      this.wall,
      this.actionPath,
      this.actionEnd,
    );
  }

  /** Call once a frame, after the character's update. */
  update(character: Character | Tracker): void {
    const { show } = this;
    const { position, facing, moveAngle, velocity } = character.signals;
    this.trail.count = this.arc.count = this.held.count = this.extrapolated.count = 0;
    if (show.trail) this.drawTrail(character);
    if (show.trajectory) {
      for (const point of character.trajectory(AHEAD, 'held', this.points))
        this.held.put(point.position, 0.03, 0.03);
      for (const point of character.trajectory(AHEAD, 'extrapolated', this.points))
        this.extrapolated.put(point.position, 0.03, 0.03);
    }

    this.facing.visible = show.facing;
    this.facing.position.copy(position);
    this.facing.rotation.y = facing;
    this.velocity.visible = show.facing && Math.hypot(velocity.x, velocity.z) > 0.05;
    this.velocity.position.copy(position);
    this.velocity.rotation.y = facing + moveAngle;
    this.drawPredictions(character);
    this.drawAction(character);
  }

  /** Takes it out of the scene, and frees its geometry and materials. */
  override dispose(): void {
    this.removeFromParent();
    VRMUtils.deepDispose(this);
  }

  /** Each bead is as large as its moment counts in the lean, so flicks are seen to widen the window. */
  private drawTrail(character: Character | Tracker): void {
    const { flicks, windows } = 'simulation' in character ? character.simulation.path : character.path;
    const length =
      flicks.state.level.value > 0.01
        ? Math.max(windows.lean.length, flicks.wide.length)
        : windows.lean.length;
    const times = Array.from(
      { length: Math.ceil(length / TRAIL_SPACING) },
      (_, i) => -(i + 0.5) * TRAIL_SPACING,
    );
    for (const { time, position } of character.trajectory(times, 'held', this.points)) {
      const own = windows.lean.weightAt(-time);
      const weight = own + (flicks.wide.weightAt(-time) - own) * flicks.state.level.value;
      this.trail.put(position, 0.006 + 0.016 * Math.min(3, weight), 0.03);
    }
  }

  private drawAction(character: Character | Tracker): void {
    const action = this.show.action ? character.signals.action : null;
    this.actionEnd.visible = action !== null;
    this.actionPath.count = 0;
    if (!action) return;
    this.actionEnd.lay(action.end);
    // The stop is where the action ends too, and the one ring would hide the other.
    this.actionEnd.scale.set(0.8, 1, 0.8);
    // Counted back from the end, so the beads stand still.
    const times = Array.from(
      { length: Math.min(ACTION_BEADS, Math.floor(action.time / ARC_SPACING)) },
      (_, i) => (action.time % ARC_SPACING) + (i + 1) * ARC_SPACING,
    );
    for (const { position } of character.trajectory(times, 'held', this.points))
      this.actionPath.put(position, 0.02, 0.03);
  }

  private drawPredictions(character: Character | Tracker): void {
    const { signals, settings } = character;
    const landing = this.show.landing ? signals.landing : null;
    const stop = this.show.stop ? signals.stop : null;
    const wall = this.show.wall ? signals.wall : null;
    this.landing.visible = landing !== null;
    this.stop.visible = stop !== null;
    this.wall.visible = wall !== null && wall.time > 0;
    if (stop) this.stop.lay(stop.point);
    if (wall) {
      this.wall.lay(wall.point, wall.normal);
      this.wall.position.addScaledVector(wall.normal, -settings.movement.radius).y +=
        settings.movement.height / 2;
    }
    if (!landing) return;
    this.landing.lay(landing.point, landing.normal);
    // The mark belongs where the capsule's round end touches, which on a slope is not below its tip.
    if (landing.surface !== 'water') {
      this.landing.position.addScaledVector(landing.normal, -settings.movement.radius).y +=
        settings.movement.radius;
    }
    this.landing.material.color.set(landing.surface === 'steep' ? COLORS.steep : COLORS.landing);
    // Counted back from the landing, so the beads stand still in the air.
    const times = Array.from(
      { length: Math.floor(landing.time / ARC_SPACING) },
      (_, i) => landing.time - i * ARC_SPACING,
    );
    for (const { position } of character.trajectory(times, 'held', this.points))
      this.arc.put(position, 0.028);
  }
}
