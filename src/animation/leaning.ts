import { Quaternion } from 'three';
import { wrapAngle } from '../math/angles.js';
import type { QuaternionFields } from '../math/quaternions.js';
import { advanceSpring, createSpring } from '../math/smoothing.js';
import { SPINE } from '../rig/bones.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import type { Spaces } from './blend-set.js';
import type { Cue } from './cue.js';
import type { Footwork } from './footwork.js';
import type { Gait } from './gait.js';
import { SpacePlayer } from './space-player.js';

/** The share of the balance angle that a runner's torso takes. */
const TORSO = 0.43;
/** Half-life, in seconds, that takes the steps out of a baseline's lean, or of one just switched to. */
const SOFTEN = 0.03;
/** The share of the deepest pose's lean up to which the body shows all that it is asked for. */
const KNEE = 0.65;

const roll = new Quaternion() as Quaternion & QuaternionFields;
const spine = new Quaternion();

/** The lean poses, laid over the gait. */
export class Leaning {
  readonly player: SpacePlayer;
  readonly state;

  constructor(
    { lean }: Spaces,
    build: Build,
    private readonly gait: Gait,
    private readonly footwork: Footwork,
  ) {
    this.player = new SpacePlayer(lean, build, true);
    this.state = {
      player: this.player.state,
      left: createSpring(SOFTEN),
      ahead: createSpring(1.5 * SOFTEN),
      torso: createSpring(1),
      /** How much of the pose is a start's or a stop's, is a stop's, and is in a reversal. */
      own: createSpring(0.05),
      braking: createSpring(0.08),
      spinning: createSpring(0.07),
      /** Nothing in the air pushes back, so there is less to balance against. */
      footing: createSpring(0.1, 1),
    };
  }

  advance(cue: Cue): void {
    const { left, ahead, torso, footing, own, braking, spinning, player } = this.state;
    const { signals, settings } = cue;
    const { min, max } = this.player.source.space;
    footing.goal = signals.mode === 'ground' ? 1 : signals.mode === 'air' ? 0.4 : 0;
    advanceSpring(footing, cue);
    // The clips of a start and a stop have a lean of their own.
    const { starting, stopping } = this.footwork.state;
    const travel = this.gait.state;
    own.goal = Math.max(starting.value, stopping.value);
    braking.goal = stopping.value;
    // A body that is spun round has no side to lean to.
    spinning.goal = cue.outlook.spin * Math.min(1, Math.max(0, Math.abs(cue.outlook.turn) - 1.4));
    // Nor has one that is aimed round faster than the lean can follow.
    const slip = Math.abs(
      wrapAngle(
        Math.atan2(travel.left.goal, travel.ahead.goal) - Math.atan2(travel.left.value, travel.ahead.value),
      ),
    );
    if (Math.abs(cue.outlook.turn) < 1e-9 && travel.left.goal !== 0)
      spinning.goal = Math.min(1, Math.max(0, 3 * (slip - 0.35)));
    advanceSpring(own, cue);
    advanceSpring(braking, cue);
    advanceSpring(spinning, cue);
    const spare = 1 - 0.85 * Math.max(own.value, spinning.value);
    const lean =
      signals.lean * settings.lean * footing.value * (1 - 0.5 * braking.value) * (1 - 0.8 * spinning.value);
    const forward = signals.forwardLean * settings.forwardLean * footing.value * spare;
    // The lean is across the path, which a body that faces another way feels partly as pitch.
    const pace = Math.max(1, Math.sqrt(travel.left.value ** 2 + travel.ahead.value ** 2));
    const sideways = (lean * travel.ahead.value) / pace;
    // Toward the last pose it eases off, and it has first call on what the poses can give.
    const most = (sideways < 0 ? -min.x : max.x) || 1e-9;
    const share = Math.abs(sideways) / most;
    const eased = share < KNEE ? share : KNEE + (1 - KNEE) * Math.tanh((share - KNEE) / (1 - KNEE));
    left.goal = Math.sign(sideways) * eased * most;
    ahead.goal = Math.min(
      max.y * (1 - eased),
      Math.max(min.y * (1 - eased), forward - (lean * travel.left.value) / pace),
    );
    torso.goal = left.goal;
    torso.halfLife = settings.torsoLag;
    advanceSpring(left, cue);
    advanceSpring(ahead, cue);
    advanceSpring(torso, cue);
    player.point.x = left.value;
    player.point.y = ahead.value;
    player.weight = Math.abs(left.value) + Math.abs(ahead.value) > 1e-5 ? 1 : 0;
    if (this.player.active) this.player.weigh();
  }

  /** Holds the torso back from where the lean pose puts it, since it follows the legs late. */
  delayTorso(pose: Pose): void {
    const half = (TORSO * (this.state.left.value - this.state.torso.value)) / 2;
    roll._z = Math.sin(half);
    roll._w = Math.cos(half);
    pose.write(SPINE, pose.read(SPINE, spine).premultiply(roll));
  }
}
