import { Quaternion, Vector3 } from 'three';
import { createCurve, monotoneSlope, setKeys, valueAt } from '../../math/curve.js';
import { smoothstep } from '../../math/smoothing.js';
import type { MoveTraversal } from '../../movement/move-traversal.js';
import { BODY_PARTS } from '../../rig/bone-mask.js';
import { HIPS } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import type { Traversals } from '../blend-set/blend-set.js';
import type { MotionFrame } from '../motion-frame.js';
import { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import { LEG_LIMBS, solveLimb } from '../stages/limb-ik.js';
import { Hold } from './holds.js';
import { sampleInto, type TraversalClip, traversalClipsOf, WRIST_HEIGHT } from './traversal-clip.js';

/** Seconds before an obstacle from which the stride is timed to it. */
const RUN_UP = 0.7;
/** Seconds in which the clip fades in. */
const FADE_IN = 0.16;
/** Half-lives, in seconds, of the cut back to the movement: at the end, and when it is knocked off. */
const TRANSITION = { finished: 0.07, interrupted: 0.12 };
/** The share of its way to the edge that a clip is begun at, by a body that has no ground to take off from. */
const FROM_THE_AIR = 0.75;
/** How many times as much a clip that is too high for the obstacle is worth as one that is too low. It would have to squat. */
const TOO_HIGH = 1.25;
/** Leg lengths by which a vault may be lower than its clip: before the hips come down no more, and the hand stays up. */
const LOW_VAULT = { hips: 0.15, hand: 0.3 };
/** Seconds in which a hand comes to its hold, and leaves it. */
const GRIP = { in: 0.13, out: 0.12 };
/** Metres below the hips at which a sloping face is kept clear of. */
const KNEES = 0.3;
/** The share of a mantle's standing up after which the movement has the pose again. */
const STOOD_UP = 0.85;
const UP = new Vector3(0, 1, 0);

const clock = createCurve(4);
const hold = new Hold();
const share = { value: 0 };
const [edge, offset, ankle, goal] = [0, 0, 0, 0].map(() => new Vector3());
const [turn, hips] = [0, 0].map(() => new Quaternion());

/**
 * Acts out a vault or a mantle. The clip goes from keeping with the capsule to keeping with the real edge and back,
 * its times are matched to the move's, and its hands are given the holds that the move has found.
 */
export class Traversing implements PoseStage {
  readonly name = 'traversing';
  readonly state = {
    /** The place of the playing clip among those of its kind; −1 while there is none. */
    clip: -1,
    /** How far the clip has faded in, from 0 to 1. */
    faded: 0,
    /** Whether it was near its end, or its start on the way down. */
    ending: false,
  };
  /** The stage that settles its share, before the gait is timed by that. */
  readonly planning: PoseStage = {
    name: 'traversing, planning',
    update: (context, frame) => this.plan(context, frame),
    evaluate: () => {},
  };
  private readonly clips: Partial<Record<string, TraversalClip[]>> = {};
  private readonly posed: PoseContext;

  constructor(
    private readonly motions: Traversals,
    private readonly proportions: Proportions,
  ) {
    this.posed = new PoseContext(proportions.offsets);
  }

  private plan(context: PoseContext, frame: MotionFrame): void {
    const { state } = this;
    const { traversal } = frame;
    const { time, overTime, duration } = traversal;
    const next = frame.intent.climbs && traversal.kind === null ? frame.nearObstacle() : null;
    context.traversal.clear();
    context.traversal.takeOffTime = next && next.time < RUN_UP ? next.time : 0;

    const crosses = traversal.kind === 'vault' || traversal.kind === 'mantle';
    const stands =
      traversal.kind === 'mantle' &&
      frame.signals.mode === 'ground' &&
      time > overTime + STOOD_UP * (duration - overTime);
    if (state.clip >= 0 && (!crosses || stands || traversal.begins !== null)) {
      context.transition = state.ending ? TRANSITION.finished : TRANSITION.interrupted;
      state.clip = -1;
    }
    if (crosses && !stands && state.clip < 0) {
      state.clip = this.choose(context, traversal);
      state.faded = 0;
    }
    if (state.clip < 0) return;
    state.ending = time > overTime || time < traversal.reachTime / 2;
    state.faded = Math.min(1, state.faded + frame.dt / FADE_IN);
    context.traversal.share = smoothstep(state.faded);
    // The ground keeps hold of the feet for as long as a mantle stands on it.
    const lifted =
      traversal.kind === 'vault' || !traversal.grounded
        ? 1
        : smoothstep(2.5 * (time / traversal.reachTime) - 1);
    const landed =
      traversal.kind === 'vault' ? 0 : smoothstep((3 * (time - overTime)) / (duration - overTime) - 1.6);
    context.traversal.airborne = context.traversal.share * lifted * (1 - landed);
  }

  evaluate(context: PoseContext, frame: MotionFrame): void {
    const { state, posed } = this;
    const { traversal, signals } = frame;
    const clip = state.clip < 0 ? undefined : this.clipsOf(traversal)[state.clip];
    if (!clip) return;
    setClock(clip, traversal);
    const time = valueAt(clock, traversal.time);
    sampleInto(posed, clip.player, Math.min(1, Math.max(0, time / clip.duration)));

    edge.subVectors(traversal.edge, signals.position).applyAxisAngle(UP, -traversal.yaw).z +=
      traversal.depth / 2;
    this.warpRoot(clip, traversal);
    posed.pose.hips.add(offset);
    for (let side = 0; side < 2; side++) this.warpFoot(clip, traversal, side);
    this.squareUp(traversal);
    turn.setFromAxisAngle(UP, traversal.yaw - signals.facing);
    posed.pose.hips.applyQuaternion(turn);
    // The body turns to the edge as the facing does.
    turn.slerp(hips.identity(), 1 - smoothstep(traversal.time / traversal.reachTime));
    posed.pose.write(HIPS, posed.pose.read(HIPS, hips).premultiply(turn));

    share.value = smoothstep(state.faded);
    context.pose.hips.lerp(posed.pose.hips, share.value);
    context.pose.approach(posed.pose, BODY_PARTS.whole.bones, share);
    if (this.usesHands(clip, traversal)) this.askForHands(clip, context, traversal, time);
  }

  private clipsOf({ kind }: MoveTraversal): TraversalClip[] {
    if (kind !== 'vault' && kind !== 'mantle') return [];
    this.clips[kind] ??= traversalClipsOf(this.motions[kind], this.proportions);
    return this.clips[kind];
  }

  /** The clip whose obstacle is nearest in height, and that takes off from the foot that is down. */
  private choose({ planted, gaitPhase }: PoseContext, traversal: MoveTraversal): number {
    const takeOff = planted[0] === planted[1] ? Math.round(2 * gaitPhase) % 2 : Number(planted[1]);
    const costs = this.clipsOf(traversal).map((clip) => {
      const excess = clip.edge.y - traversal.height;
      // With no ground under it, a body has only its hands.
      const unfit = !traversal.grounded && !clip.hands.some(Boolean);
      return Math.max(TOO_HIGH * excess, -excess) + (clip.takeOff === takeOff ? 0 : 1e-3) + (unfit ? 10 : 0);
    });
    return costs.indexOf(Math.min(...costs));
  }

  private usesHands({ edge: own }: TraversalClip, { kind, height }: MoveTraversal): boolean {
    return kind === 'mantle' || height > own.y - LOW_VAULT.hand * this.proportions.legs[0].length;
  }

  /** Sets `offset`, from the clip's space to the capsule's. */
  private warpRoot(clip: TraversalClip, traversal: MoveTraversal): void {
    const { kind, time, reachTime, overTime, duration, height, recess, grounded } = traversal;
    const { hips: place } = this.posed.pose;
    const reached = smoothstep(time / reachTime);
    const left = smoothstep((time - overTime) / (duration - overTime));
    const atEdge = reached * (1 - left);
    offset.x = -place.x + (edge.x + place.x) * atEdge;
    offset.z = -place.z + (edge.z - clip.edge.z + place.z) * atEdge;

    // A higher edge than the clip's is leapt for. A lower one is met from the ground, and shortens the way up.
    const excess = height - clip.edge.y;
    const lowest = -LOW_VAULT.hips * this.proportions.legs[0].length;
    const pulled = smoothstep((time - reachTime) / (overTime - reachTime));
    const leap = smoothstep((time / reachTime) ** (kind === 'vault' || !grounded ? 1 : 2));
    const made =
      excess > 0 ? excess * leap : kind === 'vault' ? Math.max(lowest, excess) * reached : excess * pulled;
    const onEdge = edge.y - height + made;
    offset.y = onEdge + (edge.y + traversal.exitHeight - clip.exitHeight - onEdge) * left;
    offset.z -= recess * atEdge * Math.min(1, Math.max(0, (edge.y - place.y - offset.y + KNEES) / height));
  }

  /** A vault keeps its course, so the clip is turned about the edge to cross that as squarely as it does its own. */
  private squareUp({ slant, time, reachTime, overTime, duration }: MoveTraversal): void {
    const { pose } = this.posed;
    const atEdge = smoothstep(time / reachTime) * (1 - smoothstep((time - overTime) / (duration - overTime)));
    turn.setFromAxisAngle(UP, slant * atEdge);
    pose.hips.sub(edge).applyQuaternion(turn).add(edge);
    pose.write(HIPS, pose.read(HIPS, hips).premultiply(turn));
  }

  /** A foot is as far up the real face as it was up the clip's, so a shorter way up doesn't leave it in the ground. */
  private warpFoot(clip: TraversalClip, { kind, height, time, overTime }: MoveTraversal, side: number): void {
    if (kind === 'vault' || time > overTime) return;
    const { ankleHeight } = this.proportions.legs[side];
    const limb = LEG_LIMBS[side];
    const sole = this.posed.locate(limb.end, ankle).y - offset.y - ankleHeight;
    const below = clip.edge.y - sole;
    goal.copy(ankle).y = edge.y + ankleHeight - (below > 0 ? (below * height) / clip.edge.y : below);
    if (goal.y > ankle.y && height < clip.edge.y) solveLimb(this.posed, limb, ankle, goal);
  }

  private askForHands(
    clip: TraversalClip,
    context: PoseContext,
    traversal: MoveTraversal,
    time: number,
  ): void {
    for (let side = 0; side < 2; side++) {
      const span = clip.hands[side];
      if (!span) continue;
      const weight = Math.min(1 + (time - span[0]) / GRIP.in, 1 + (span[1] - time) / GRIP.out);
      hold.weight = smoothstep(weight) * share.value;
      hold.position.copy(traversal.hands[side]).y += WRIST_HEIGHT;
      hold.yaw = traversal.yaw;
      context.traversal.hands[side].add(hold);
    }
  }
}

/** Sets `clock` to give the clip's seconds for the move's. Its pace changes smoothly. */
function setClock({ contact: [from, to], duration: length }: TraversalClip, traversal: MoveTraversal): void {
  const { reachTime, overTime, duration, grounded } = traversal;
  const start = grounded ? 0 : FROM_THE_AIR * from;
  const [before, during, after] = [
    (from - start) / reachTime,
    (to - from) / (overTime - reachTime),
    (length - to) / (duration - overTime),
  ];
  const between = (one: number, other: number): number =>
    monotoneSlope((one + other) / 2, Math.min(one, other), 1.5);
  setKeys(
    clock,
    [0, start, before],
    [reachTime, from, between(before, during)],
    [overTime, to, between(during, after)],
    [duration, length, after],
  );
}
