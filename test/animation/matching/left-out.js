import { Vector3 } from 'three';
import { readBvhTrack } from '../../../src/analysis/bvh-track.ts';
import { Database } from '../../../src/animation/matching/database.ts';
import { MotionMatcher } from '../../../src/animation/matching/matcher.ts';
import { Intent } from '../../../src/animation/motion-frame.ts';
import { PoseContext } from '../../../src/animation/pose-context.ts';
import { AnimationRequests } from '../../../src/animation/requests.ts';
import { resolvePreset } from '../../../src/character/settings.ts';
import { wrapAngle } from '../../../src/math/angles.ts';

/** A recording's path, from the root channels of its file and with none of the database's own code. */
export class Path {
  constructor(text) {
    // The first frames are added poses.
    this.points = readBvhTrack(text, 0.056444).points.slice(2);
    this.duration = (this.points.length - 1) / 120;
  }

  /** Beyond the ends it goes straight on. */
  raw(t) {
    const at = (time) => this.points[Math.round(120 * time)].position.clone().setY(0);
    const held = Math.min(this.duration, Math.max(0, t));
    if (held === t) return at(t);
    return at(held).lerp(at(held + (t > 0 ? -0.25 : 0.25)), -Math.abs(t - held) / 0.25);
  }

  position(t) {
    return [-0.2, -0.1, 0, 0.1, 0.2].reduce(
      (sum, by) => sum.addScaledVector(this.raw(t + by), 0.2),
      new Vector3(),
    );
  }

  velocity(t) {
    return this.position(t + 0.1)
      .sub(this.position(t - 0.1))
      .multiplyScalar(5);
  }

  /** Of the travel, or of the last travel if it has stopped. */
  heading(t) {
    const velocity = this.velocity(t);
    return velocity.length() > 0.5 || t < 0 ? Math.atan2(velocity.x, velocity.z) : this.heading(t - 0.1);
  }

  /** Degrees to the left over the next two thirds of a second. */
  turn(t) {
    return (wrapAngle(this.heading(t + 2 / 3) - this.heading(t)) * 180) / Math.PI;
  }

  /** Seconds until it is under 0.25 m/s, if that is within so many. */
  toRest(t, within) {
    for (let ahead = 0; ahead <= within; ahead += 0.05)
      if (this.velocity(t + ahead).length() < 0.25) return ahead;
    return null;
  }
}

/** Drives a matcher along a path, on a database without that recording. Gives what it plays in each frame. */
export function matchWithout(name, path, clipRanges, { clips, avatar }) {
  const database = new Database(clipRanges.filter((range) => range.name !== name));
  const matcher = new MotionMatcher({ ...clips, sources: { database } }, avatar.rig, new AnimationRequests());
  const context = new PoseContext(avatar.rig.offsets);
  const { animation } = resolvePreset({ animation: { animator: 'matching', matching: { handOver: false } } });

  return Array.from({ length: Math.floor(60 * path.duration) }, (_, frame) => {
    const t = frame / 60;
    const time = path.toRest(t, 1.2);
    const stop = time === null ? null : { time, point: path.position(t + time) };
    const now = {
      position: path.position(t),
      velocity: path.velocity(t),
      facing: path.heading(t),
      moveAngle: 0,
    };
    const signals = { ...now, mode: 'ground', stopping: stop !== null, stop, landing: null, wall: null };
    const predictPath = (times, _, points) => {
      for (const [i, ahead] of times.entries())
        Object.assign(points[i], { position: path.position(t + ahead), facing: path.heading(t + ahead) });
    };
    matcher.update(context, {
      dt: 1 / 60,
      signals,
      settings: animation,
      heading: { spin: 0 },
      intent: new Intent(),
      predictPath,
    });
    const { playing } = matcher;
    return { t, name: playing.data.name, side: playing.side, at: playing.timeOf(matcher.state.at) };
  });
}
