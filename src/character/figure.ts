import { Group, type Object3D } from 'three';
import type { BlendSet } from '../animation/blend-set.js';
import type { Cue } from '../animation/cue.js';
import { limitsOf } from '../movement/limits.js';
import { Outlook } from '../prediction/outlook.js';
import type { Avatar } from '../rig/avatar.js';
import { checkStep } from '../settings/arguments.js';
import { Actor } from './actor.js';
import { MAX_CATCH_UP, Performer } from './performer.js';
import type { Tracker } from './tracker.js';

/** An avatar that acts out a tracker's signals, for a character that your own controller moves. */
export class Figure extends Actor {
  /** Add this to the scene. It carries the avatar, and follows the position and the facing. */
  readonly object: Object3D = new Group();
  private readonly outlook: Outlook;
  private readonly cue: Cue;
  private readonly frame = { share: 1, dt: 0 };
  private limitsFor: object | null = null;
  private started = false;

  constructor(
    private readonly tracker: Tracker,
    readonly avatar: Avatar,
    clips: BlendSet,
  ) {
    super();
    const { signals, settings, probe, carry, foresight } = tracker;
    this.performer = new Performer(avatar, clips);
    this.object.add(avatar.object);
    this.outlook = new Outlook(signals, tracker.path, foresight);
    this.cue = {
      outlook: this.outlook,
      dt: 0,
      signals,
      settings: settings.animation,
      limits: limitsOf(settings.movement),
      probe,
      carry,
      foresight,
      trace: (times, future, target) => tracker.trajectory(times, future, target),
      nearWall: () => foresight.nearWall(tracker.settings.history),
    };
    this.update(0);
    this.started = false;
  }

  /** Call once a frame, after the tracker's update. */
  update(dt: number): void {
    checkStep(dt);
    const { cue, frame, tracker } = this;
    const performer = this.performer as Performer;
    const { settings, learned, signals } = tracker;
    cue.settings = settings.animation;
    // Gravity and jumps are learned in the air, and that is also the only place where their limits are read.
    if (signals.mode === 'air' || this.limitsFor !== settings) {
      const { gravity, jumpSpeed } = settings.movement;
      cue.limits = limitsOf({
        ...settings.movement,
        gravity: learned.gravity ?? gravity,
        jumpSpeed: learned.jumpSpeed ?? jumpSpeed,
      });
      this.limitsFor = settings;
    }
    cue.dt = frame.dt = Math.min(dt, MAX_CATCH_UP);
    if (!this.started) {
      performer.reset(cue);
    } else if (dt > 0) {
      this.outlook.update();
      performer.animator.advance(cue);
      this.announcer.announce(cue, performer.animator.feet);
    }
    if (tracker.carry.from.distanceToSquared(tracker.carry.to) > 1) performer.resetHair();
    this.started = true;
    this.object.position.copy(signals.position);
    this.object.rotation.y = signals.facing;
    performer.show(frame);
  }
}
