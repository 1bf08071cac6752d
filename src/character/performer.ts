import { Animator } from '../animation/animator.js';
import type { BlendSet } from '../animation/blend-set.js';
import type { Cue } from '../animation/cue.js';
import { type Preview, previewPose } from '../animation/preview.js';
import { copyState } from '../math/copy-state.js';
import type { Avatar } from '../rig/avatar.js';
import { Pose } from '../rig/pose.js';

/** The most seconds that one update catches up on, as after a hidden tab. The rest is dropped. */
export const MAX_CATCH_UP = 0.25;
/** Seconds that a new avatar is animated for at once, so that it never shows a pose settling in. */
const SETTLE = 2;
/** Spring bones are stable only in short steps. */
const MAX_SPRING_STEP = 1 / 30;

/** An avatar and its animator. */
export class Performer {
  readonly animator: Animator;
  private readonly fresh: Animator['state'];
  private readonly shown = new Pose();
  private hairIsStale = true;

  constructor(
    readonly avatar: Avatar,
    readonly clips: BlendSet,
  ) {
    this.animator = new Animator(clips, avatar.rig);
    this.fresh = structuredClone(this.animator.state);
  }

  /** Starts afresh in the pose that the signals call for. */
  reset(cue: Cue): void {
    // What the game has set is the game's to change.
    const { matcher, gaze, ownLayers } = this.animator;
    const { needs, shuns } = matcher.state;
    const [watching, target] = [gaze.state.watching, gaze.state.target.clone()];
    const layers = ownLayers.state.map(({ weight, given }) => ({ weight, at: [...given] }));
    copyState(this.animator.state, this.fresh);
    Object.assign(matcher.state, { needs, shuns });
    gaze.state.watching = watching;
    gaze.state.target.copy(target);
    for (const [i, { weight, at }] of layers.entries()) {
      ownLayers.state[i].weight = weight;
      Object.assign(ownLayers.state[i].given, at);
    }
    this.animator.advance({ ...cue, dt: SETTLE });
    this.animator.previous.copy(this.animator.pose);
    this.hairIsStale = true;
  }

  preview(preview: Preview): void {
    previewPose(this.shown, preview, this.clips, this.avatar.rig);
    this.avatar.rig.apply(this.shown);
  }

  resetHair(): void {
    this.hairIsStale = true;
  }

  restore(state: Animator['state']): void {
    copyState(this.animator.state, state);
    this.hairIsStale = true;
  }

  /** Poses the avatar `share` of the way through the last step, and lets `dt` seconds pass for its hair. */
  show(frame: { readonly share: number; readonly dt: number }): void {
    const { rig, vrmOrNull: vrm, object } = this.avatar;
    const { previous, pose } = this.animator;
    if (frame.share < 1) this.shown.between(previous, pose, frame);
    rig.apply(frame.share < 1 ? this.shown : pose);
    if (vrm?.springBoneManager?.joints.size) {
      object.updateWorldMatrix(true, true);
      if (this.hairIsStale) vrm.springBoneManager.reset();
    }
    this.hairIsStale = false;
    vrm?.update(Math.min(frame.dt, MAX_SPRING_STEP));
  }
}
