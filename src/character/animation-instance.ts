import type { Actions } from '../animation/actions/actions.js';
import { Animator } from '../animation/animator.js';
import type { BlendSet } from '../animation/blend-set/blend-set.js';
import { type Preview, previewPose } from '../animation/preview.js';
import type { AnimationRequests } from '../animation/requests.js';
import type { Avatar } from '../rig/avatar.js';
import { Pose } from '../rig/pose.js';
import { Eyes } from './eyes.js';

/** Spring bones are stable only in short steps. */
const MAX_SPRING_STEP = 1 / 30;

/** The instant that is drawn. */
export interface ShownInstant {
  /** How far through the last step of the animation it is, from 0 to 1. */
  share: number;
  /** Seconds since the one that was drawn before. */
  dt: number;
  /** Seconds since the start. */
  time: number;
  /** Whether the eyes are animated. */
  eyes: boolean;
}

/** An avatar and its animator. */
export class AnimationInstance {
  readonly animator: Animator;
  private readonly shown = new Pose();
  private readonly eyes: Eyes | null;
  private springsAreStale = true;

  constructor(
    readonly avatar: Avatar,
    readonly clips: BlendSet,
    requests: AnimationRequests,
    actions: Actions,
  ) {
    this.animator = new Animator(clips, avatar.rig, requests, actions);
    this.eyes = avatar.vrmOrNull && new Eyes(avatar.vrmOrNull, requests, avatar.rig.hips.y);
  }

  preview(preview: Preview): void {
    previewPose(this.shown, preview, this.clips, this.avatar.rig);
    this.avatar.rig.apply(this.shown);
  }

  /** Has the spring bones start from rest when they are next shown. */
  resetSprings(): void {
    this.springsAreStale = true;
  }

  /** Poses the avatar, and then moves its eyes and its spring bones. */
  show(instant: ShownInstant): void {
    const { rig, vrmOrNull: vrm, object } = this.avatar;
    const { previous, pose } = this.animator.context.state;
    if (instant.share < 1) this.shown.between(previous, pose, instant);
    rig.apply(instant.share < 1 ? this.shown : pose);
    if (vrm?.springBoneManager?.joints.size) {
      object.updateWorldMatrix(true, true);
      if (this.springsAreStale) vrm.springBoneManager.reset();
    }
    this.springsAreStale = false;
    this.eyes?.apply(instant);
    vrm?.update(Math.min(instant.dt, MAX_SPRING_STEP));
    this.eyes?.release();
  }
}
