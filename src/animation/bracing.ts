import { Quaternion, Vector3 } from 'three';
import { advanceSpring, createSpring } from '../math/smoothing.js';
import { HIPS, SPINE, UPPER_BODY } from '../rig/bones.js';
import { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import { createHit } from '../world/world.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import { SpacePlayer } from './space-player.js';

/** Seconds before the wall at which the hands come up, and for which they stay on it. */
const EARLY = 0.35;
const HOLD = 0.25;
/** m/s into a wall between which it goes from no brace to a full one. */
const GENTLE = 1;
const HARD = 2.5;
/** Four times the most metres that the hips give back by. */
const RECOIL = 0.25;

const braced = new Pose();
const hips = new Quaternion();
const spine = new Quaternion();
const hit = createHit();
const from = new Vector3();
const reach = new Vector3();

/** Brings the hands up before running into a wall. */
export class Bracing {
  readonly player: SpacePlayer;
  readonly state = {
    weight: createSpring(1),
    held: 0,
    /** Metres from the body's centre to the wall, while it is braced for one. */
    room: 0,
  };

  constructor(
    { brace }: Spaces,
    private readonly build: Build,
  ) {
    this.player = new SpacePlayer(brace, build);
    this.player.state.weight = 1;
    this.player.weigh();
  }

  advance(cue: Cue): void {
    const { state } = this;
    const { mode, facing } = cue.signals;
    const wall = mode === 'ground' || mode === 'air' ? cue.nearWall() : null;
    state.held = Math.max(0, state.held - cue.dt);
    if (wall && wall.time < EARLY) {
      const squarely = -(wall.normal.x * Math.sin(facing) + wall.normal.z * Math.cos(facing));
      const need = Math.min(1, (wall.speed - GENTLE) / (HARD - GENTLE), (squarely - 0.75) / 0.15);
      // A low wall has nothing at the height of the hands.
      from.copy(wall.point).y += 0.8 * this.build.neck;
      if (need > 0 && cue.probe.raycast(from, reach.copy(wall.normal).negate(), hit)) {
        state.weight.goal = need;
        state.room = wall.normal.dot(reach.subVectors(cue.signals.position, hit.point));
        state.held = Math.min(HOLD, 3 * cue.dt + (wall.time < 3 * cue.dt ? HOLD : 0));
      }
    }
    if (state.held === 0) state.weight.goal = 0;
    state.weight.halfLife = state.weight.goal > 0 ? 0.09 : 0.2;
    advanceSpring(state.weight, cue);
  }

  /** Takes over the spine and all above it, upright whatever the hips are doing. */
  layOver(pose: Pose): void {
    const { weight } = this.state;
    if (weight.value === 0) return;
    braced.clear();
    this.player.addTo(braced);
    braced.normalize();
    braced
      .read(SPINE, spine)
      .premultiply(braced.read(HIPS, hips))
      .premultiply(pose.read(HIPS, hips).invert());
    braced.write(SPINE, spine);
    // Arms on their way down reach further than braced ones, so the body gives back to make room.
    pose.hips.z += (braced.hips.z - pose.hips.z - RECOIL * (1 - weight.value)) * weight.value;
    pose.approach(braced, UPPER_BODY, weight);
  }
}
