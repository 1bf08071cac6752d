import { Vector3 } from 'three';
import { plantsOf } from '../../src/analysis/foot-drift.ts';
import { framesOf } from '../../src/take/play.ts';
import { aroundBody } from './posture.js';
import { box, distance, FLOOR, play, radians, slope, steer, takeOf, toward } from './scenes.js';

const go = (t, yaw, length = 1, more = {}) => ({ t, move: toward(yaw, length), ...more });
const halt = (t) => ({ t, move: [0, 0] });
const later = (by, input) => input.map((entry) => ({ ...entry, t: entry.t + by }));
const route = (input) => ({ duration: input.at(-1).t + 1.5, input });

/** Starts, curves, reversals, slow walks and stops on level ground. `shift` moves each event within the stride. */
export function routes(shift = 0) {
  const end = 2 + shift;
  return {
    'run and stop': route([go(0.3, 0), halt(end)]),
    'sprint and stop': route([go(0.3, 0, 1, { sprint: true }), halt(end)]),
    'jog and stop': route([go(0.3, 0, 0.6), halt(end)]),
    'walk and stop': route([go(0.3, 0, 0.28), halt(end + 1)]),
    'slow walk': route([go(0.3, 0, 0.12), halt(end + 2)]),
    creep: route([go(0.3, 0, 0.04), halt(end + 2)]),
    'start to the side': route([go(0.3, 90), halt(end)]),
    'start backward': route([go(0.3, 180), halt(end)]),
    'walk off backward': route([go(0.3, -160, 0.3), halt(end + 1)]),
    tap: route([go(0.3, 20), halt(0.45 + shift / 2)]),
    curve: route([
      ...later(
        0.3,
        steer(3, (t) => 70 * t),
      ),
      halt(3.3 + shift),
    ]),
    'tight curve': route([
      ...later(
        0.3,
        steer(3, (t) => -150 * t, 0.7),
      ),
      halt(3.3 + shift),
    ]),
    'walking curve': route([
      ...later(
        0.3,
        steer(4, (t) => 80 * t, 0.3),
      ),
      halt(4.3 + shift),
    ]),
    slalom: route([
      ...later(
        0.3,
        steer(4, (t) => 45 * Math.sin(3 * t + shift)),
      ),
      halt(4.3),
    ]),
    corner: route([go(0.3, 0), go(end, -90), halt(3.5)]),
    reversal: route([go(0.3, 0), go(end, 180), halt(4)]),
    'sprinting reversal': route([go(0.3, 0, 1, { sprint: true }), go(end, -170), halt(4.2)]),
    'walking reversal': route([go(0.3, 0, 0.3), go(end, 180, 0.3), halt(4)]),
    strafe: route([go(0.3, 90, 0.5, { face: 0 }), go(end, 180, 0.5), go(end + 1.5, -90, 0.3), halt(5)]),
    'turn on the spot': route([
      { t: 0.3, face: 90 },
      { t: 1.2 + shift, face: -80 },
    ]),
  };
}

/** The joint that a foot's drift is measured at. */
export const markOf = ({ joints }, side) => (joints[`${side}Toes`] ? `${side}Toes` : `${side}Foot`);

/**
 * Plays a route at 60 Hz. Gives each plant, and two largest second differences: `pop` of the hips and the head, which
 * the acceleration limiter holds, and `handPop`, which only a smooth pose keeps down. `worldPop` is `pop` in the world's
 * axes alone. In the character's own, a head that keeps its course as the facing snaps round would count too.
 */
export function walk(take, options) {
  const frames = play(take, { ...options, hz: 60 });
  const plants = ['left', 'right'].flatMap((side) => {
    const mark = markOf(frames[0], side);
    const samples = frames.map(({ joints, velocity }, i) => ({
      x: joints[mark][0],
      z: joints[mark][2],
      height: joints[mark][1] - frames[0].joints[mark][1],
      resting: i === frames.length - 1 && Math.hypot(...velocity) === 0,
    }));
    return plantsOf(samples).map((plant) => ({ ...plant, side }));
  });
  // Relative to the character, in its own axes and in the world's.
  const offset = ({ joints, position }, name) => joints[name].map((value, i) => value - position[i]);
  const pops = ['hips', 'head'].flatMap((name) =>
    [aroundBody, offset].map((at) => ({
      name,
      way: at.name,
      ...sharpest(frames.map((frame) => at(frame, name))),
    })),
  );
  return {
    frames,
    plants,
    handPop: handPopOf(frames),
    pop: pops.reduce((a, b) => (b.size > a.size ? b : a)),
    worldPop: Math.max(...pops.filter(({ way }) => way === offset.name).map(({ size }) => size)),
  };
}

/** Metres. A hand in a hard reversal reaches 0.125, and one that is cut to a new pose 0.3 or more. */
export const MAX_HAND_POP = 0.15;

export function handPopOf(frames) {
  return Math.max(
    ...['leftHand', 'rightHand'].map((hand) => sharpest(frames.map((frame) => aroundBody(frame, hand))).size),
  );
}

/** The largest second difference of a path, and its frame. */
export function sharpest(path) {
  const sizes = path.slice(2).map((next, i) =>
    distance(
      next,
      path[i + 1].map((value, k) => 2 * value - path[i][k]),
    ),
  );
  const size = Math.max(...sizes);
  return { size, frame: sizes.indexOf(size) + 1 };
}

/** Twelve steps up along +Z from z = 2, and a landing. `heightAt` is its surface. */
export function stairs(rise = 0.17, tread = 0.3) {
  const steps = Array.from({ length: 12 }, (_, i) => box([-6, 6], [-1, rise * (i + 1)], [2 + tread * i, 14]));
  const heightAt = (z) => rise * Math.min(12, Math.max(0, Math.floor((z - 2) / tread) + 1));
  return { level: { boxes: [FLOOR, ...steps] }, heightAt, top: 2 + 12 * tread };
}

/** A ramp of 25° up along +Z from z = 2. */
export function ramp() {
  const { center, size, rotation } = slope(25);
  const level = { boxes: [FLOOR, { center: [0, center[1], center[2] + 2], size, rotation }] };
  return { level, heightAt: (z) => Math.max(0, z - 2) * Math.tan(radians(25)), top: 8 };
}

/** Up, down, slantwise, and halting halfway, at a share of a run. */
export function climbs({ level, heightAt, top }, share, shift = 0) {
  const time = (metres) => metres / (5 * share);
  const from = (z, yaw, seconds) => ({
    level,
    start: { position: [0, heightAt(z) + 0.001, z], yaw },
    ...route([go(0.3, yaw, share), halt(0.4 + seconds)]),
  });
  return {
    up: from(shift, 0, time(top + 0.5)),
    down: from(top + 1 + shift, 180, time(top)),
    slantwise: from(0.5 + shift, 30, time(top)),
    'halt going up': from(1, 0, time(2.2 + shift)),
    'halt going down': from(top + 1, 180, time(2 + shift)),
  };
}

/** Points under the heel, the ankle and the ball of a standing avatar, each in the space of the bone that carries it. */
function solePoints(side, options) {
  const [{ joints }] = play({ duration: 0 }, options);
  const { heel, tip } = options.avatar.rig.legs[0];
  const foot = options.avatar.bone(`${side}Foot`);
  const toes = options.avatar.bone(`${side}Toes`);
  const ankle = new Vector3(...joints[`${side}Foot`]).setY(0);
  const ball = toes ? new Vector3(...joints[`${side}Toes`]).setY(0) : ankle.clone().setZ(ankle.z + 0.8 * tip);
  return [
    [foot, ankle.clone().setZ(ankle.z - 0.8 * heel)],
    [foot, ankle],
    [toes ?? foot, ball],
  ].map(([bone, point]) => ({ bone, point: bone.worldToLocal(point) }));
}

/**
 * For each frame in the middle of a plant, the metres by which the sole's lowest point is off the surface. Plants
 * are found from the marked joint's being still.
 */
export function soleErrors(take, heightAt, options) {
  const above = ({ bone, point }) => {
    const { y, z } = bone.localToWorld(point.clone());
    return (y - heightAt(z)) / Math.hypot(1, (heightAt(z + 1e-6) - heightAt(z)) / 1e-6);
  };
  const feet = ['left', 'right'].map((side) => ({
    side,
    sole: solePoints(side, options),
    path: [],
    errors: [],
  }));
  for (const frame of framesOf(takeOf(take), options)) {
    for (const { side, sole, path, errors } of feet) {
      path.push(frame.joints[markOf(frame, side)]);
      errors.push(Math.min(...sole.map(above)));
    }
  }
  return feet.flatMap(({ side, path, errors }) => {
    const still = (i) => i > 0 && i < path.length && distance(path[i], path[i - 1]) < 0.002;
    return errors.flatMap((error, frame) =>
      [-2, -1, 0, 1, 2, 3].every((by) => still(frame + by)) ? { side, frame, error } : [],
    );
  });
}
