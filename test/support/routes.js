import { plantsOf } from '../../src/analysis/foot-drift.ts';
import { aroundBody } from './posture.js';
import { distance, play, steer, toward } from './scenes.js';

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

/** Plays a route at 60 Hz. Gives each plant, and the largest second difference of the hips and the head. */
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
  return { frames, plants, pop: pops.reduce((a, b) => (b.size > a.size ? b : a)) };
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
