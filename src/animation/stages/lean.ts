import { Quaternion } from 'three';
import { DEGREE } from '../../math/angles.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { SPINE } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { BlendSet } from '../blend-set/blend-set.js';
import { boneMaskOf } from '../blend-set/fallback.js';
import { applyAdditive } from '../blend-space/additive.js';
import { BlendSpacePlayer } from '../blend-space/player.js';
import type { PelvisPath } from '../feet/pelvis-path.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import { LeanRoom } from './lean-room.js';

/** The share of the balance angle that a runner's torso takes. */
const TORSO = 0.43;
/** The deepest lean that the body shows. Runners cut on a planted foot instead of leaning further. */
const DEEPEST = 28 * DEGREE;
/** The share of that up to which it shows all that it is asked for. */
const LINEAR_RANGE = 0.85;
/** The share of the lean that is left in the air, where nothing pushes back. */
const IN_AIR = 0.4;
/** The share of the forward lean that is taken out by a start's or a stop's own clip, or by a spin. */
const FORWARD_CUT = 0.85;
/** The shares of the sideways lean that are taken out by a stop's clip, and by a spin. */
const SIDEWAYS_CUT = { braking: 0.5, spinning: 0.8 };
/** Radians still to turn from which a body counts as spun round. */
const SPIN_FROM = 1.4;
/** Radians by which the gait may trail an aimed turn, and how fast the lean goes for each radian beyond that. */
const SLIP = { from: 0.35, rate: 3 };
/** Half-lives, in seconds. The first two take the steps out of a baseline's lean, or of one just switched to. */
const HALF_LIFE = { left: 0.065, ahead: 0.09, clipShare: 0.05, braking: 0.08, spinning: 0.07, support: 0.1 };

/** How much shallower the deepest lean is for each square of the ground's grade: the legs have a slope to span too. */
const SLOPE_CUT = 2;

const roll = new Quaternion();
const spine = new Quaternion();

/** The lean poses, laid over the gait. */
export class LeanPoses implements BlendingStage {
  readonly name = 'lean';
  readonly state;
  readonly players;

  private readonly room: LeanRoom;

  constructor(
    clips: BlendSet,
    proportions: Proportions,
    private readonly path: PelvisPath,
  ) {
    this.room = new LeanRoom(proportions.head.y);
    this.players = {
      lean: new BlendSpacePlayer(clips.spaces.lean, proportions, true, boneMaskOf(clips, 'lean')),
    };
    this.state = {
      player: this.players.lean.state,
      /** Radians to the left. */
      left: createSpring(HALF_LIFE.left),
      /** Radians forward. */
      ahead: createSpring(HALF_LIFE.ahead),
      /** Radians to the left that the torso has followed to. */
      torso: createSpring(1),
      /** The share of the pose that is a start's or a stop's, which have a lean of their own. */
      clipShare: createSpring(HALF_LIFE.clipShare),
      /** The share that is a stop's. */
      braking: createSpring(HALF_LIFE.braking),
      /** From 0 to 1: how much it is being spun round. */
      spinning: createSpring(HALF_LIFE.spinning),
      /** From 0 to 1: how much there is to balance against. */
      support: createSpring(HALF_LIFE.support, 1),
    };
  }

  update(context: PoseContext, frame: MotionFrame): void {
    const { left, ahead, torso, support, clipShare, braking, spinning, player } = this.state;
    const { signals, settings } = frame;
    const { gait } = context;
    const { min, max } = this.players.lean.source.space;
    this.updateShares(context, frame);
    const shown = support.value * (1 - context.clipShare);
    const lean =
      signals.lean *
      settings.lean *
      shown *
      (1 - SIDEWAYS_CUT.braking * braking.value) *
      (1 - SIDEWAYS_CUT.spinning * spinning.value);
    const forward =
      signals.forwardLean *
      settings.forwardLean *
      shown *
      (1 - FORWARD_CUT * Math.max(clipShare.value, spinning.value));
    // The lean is across the path, which a body that faces another way feels partly as pitch.
    const pace = Math.max(1, Math.sqrt(gait.left ** 2 + gait.ahead ** 2));
    const sideways = (lean * gait.ahead) / pace;
    // Toward the last pose it eases off, and it has first call on what the poses can give.
    const { gradeX, gradeZ } = this.path.state;
    const footing = 1 / (1 + SLOPE_CUT * (gradeX.value * gradeX.value + gradeZ.value * gradeZ.value));
    const most =
      Math.min(DEEPEST * footing * Math.max(1, settings.lean), sideways < 0 ? -min.x : max.x) || 1e-9;
    const share = Math.abs(sideways) / most;
    const eased =
      share < LINEAR_RANGE
        ? share
        : LINEAR_RANGE + (1 - LINEAR_RANGE) * Math.tanh((share - LINEAR_RANGE) / (1 - LINEAR_RANGE));
    left.goal = Math.sign(sideways) * eased * most;
    ahead.goal = Math.min(
      max.y * (1 - eased),
      Math.max(min.y * (1 - eased), forward - (lean * gait.left) / pace),
    );
    this.fitToRoom(context, frame);
    torso.goal = left.goal;
    torso.halfLife = settings.torsoLag;
    advanceSpring(left, frame);
    advanceSpring(ahead, frame);
    advanceSpring(torso, frame);
    // The lean poses add only what a matched clip lacks.
    context.contacts.lean = player.point.x = left.value - gait.clipLean;
    player.point.y = ahead.value;
    player.weight = gait.clipLean !== 0 || Math.abs(left.value) + Math.abs(ahead.value) > 1e-5 ? 1 : 0;
  }

  evaluate({ pose }: PoseContext): void {
    applyAdditive(pose, this.players.lean);
    // The torso follows the legs late, so it is held back from where the lean pose puts it.
    const half = (TORSO * (this.state.left.value - this.state.torso.value)) / 2;
    roll.z = Math.sin(half);
    roll.w = Math.cos(half);
    pose.write(SPINE, pose.read(SPINE, spine).premultiply(roll));
  }

  private fitToRoom(context: PoseContext, frame: MotionFrame): void {
    const { room } = this;
    const { left, ahead } = this.state;
    room.left = left.goal;
    room.ahead = ahead.goal;
    room.measure(frame);
    context.crowded = room.share < 1;
    left.goal *= room.share;
    ahead.goal *= room.share;
  }

  private updateShares({ gait }: PoseContext, frame: MotionFrame): void {
    const { support, clipShare, braking, spinning } = this.state;
    const { signals, heading } = frame;
    support.goal = signals.mode === 'ground' ? 1 : signals.mode === 'air' ? IN_AIR : 0;
    clipShare.goal = Math.max(gait.starting, gait.stopping);
    braking.goal = gait.stopping;
    // A body that is spun round has no side to lean to.
    spinning.goal = heading.spin * Math.min(1, Math.max(0, Math.abs(heading.turn) - SPIN_FROM));
    // Nor has one that is aimed round faster than the lean can follow.
    if (Math.abs(heading.turn) < 1e-9 && gait.strafes)
      spinning.goal = Math.min(1, Math.max(0, SLIP.rate * (gait.slip - SLIP.from)));
    advanceSpring(support, frame);
    advanceSpring(clipShare, frame);
    advanceSpring(braking, frame);
    advanceSpring(spinning, frame);
  }
}
