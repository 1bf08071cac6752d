import type { Proportions } from '../../rig/rig.js';
import type { BlendingStage } from '../blend-readout.js';
import type { BlendSet, Spaces } from '../blend-set/blend-set.js';
import { DistanceMatching } from '../locomotion/distance-matching.js';
import { Gait } from '../locomotion/gait.js';
import { MotionMatcher } from '../matching/matcher.js';
import { PhaseSync } from '../matching/phase-sync.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { AnimationRequests } from '../requests.js';

/** The pose on the ground, and when each foot is down: from blend spaces, or from motion matching in their place. */
export class Locomotion implements BlendingStage {
  readonly name = 'locomotion';
  readonly state;
  readonly players;
  readonly matcher: MotionMatcher;
  private readonly gait: Gait;
  private readonly distanceMatching: DistanceMatching;
  private readonly phaseSync: PhaseSync;

  /** `spaces` are the set's, mixed with its stances'. A database is made of the set's alone. */
  constructor(clips: BlendSet, spaces: Spaces, proportions: Proportions, requests: AnimationRequests) {
    const gait = new Gait(spaces, proportions);
    const distanceMatching = new DistanceMatching({ ...clips, spaces }, proportions, gait);
    const matcher = new MotionMatcher(clips, proportions, requests);
    this.gait = gait;
    this.distanceMatching = distanceMatching;
    this.matcher = matcher;
    this.phaseSync = new PhaseSync(matcher, gait);
    this.players = { locomotion: gait.player, start: distanceMatching.start, stop: distanceMatching.stop };
    this.state = [gait, distanceMatching, matcher, this.phaseSync].map((part) => part.state);
  }

  update(context: PoseContext, frame: MotionFrame): void {
    this.matcher.update(context, frame);
    this.gait.update(context, frame);
    this.distanceMatching.update(context, frame);
    context.gaitPhase = this.gait.player.state.phase;
    this.phaseSync.update(frame);
  }

  evaluate(context: PoseContext): void {
    const { gait, distanceMatching, matcher } = this;
    const { pose, shares, contacts } = context;
    const match = matcher.state;
    const matched = match.range >= 0;
    const groundAndAir = shares.dry - shares.dry * shares.glide;
    const ground = groundAndAir * (1 - shares.air);
    shares.matchedJump = matched && match.flies;
    gait.player.state.weight = matched ? 0 : ground;
    if (matched) {
      match.weight = match.flies ? groundAndAir : ground;
      matcher.addTo(pose);
    }
    distanceMatching.addTo(pose);
    if (gait.player.active) gait.player.addTo(pose);

    gait.describe(context);
    distanceMatching.describe(contacts);
    if (matched) matcher.describe(context);
  }
}
