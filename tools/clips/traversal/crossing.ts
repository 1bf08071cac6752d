// A vault or a mantle, keyed in the world: the hips and the ankles by their places, and the hands on the obstacle.
// It sets off from the origin along +Z, and takes off from the left foot. Times are in seconds.
import { MathUtils, Vector3 } from 'three';
import { STAND } from '../actions/stand.js';
import type { Clip } from '../clip.js';
import { placeHand } from '../posing/arm-ik.js';
import { jointPosition } from '../posing/bones.js';
import type { FootTarget } from '../posing/foot.js';
import { hipJoint, plant, reachAt } from '../posing/leg-ik.js';
import { type Arm, edit, mix, type Pose, type PoseEdit, type Side, sign } from '../posing/pose.js';
import { orient } from '../posing/rotation.js';
import { type Key, keyed } from '../posing/timing.js';

/** The ankle's x, y and z, and degrees: its toes down, and turned to the left. */
type FootKey = readonly [x: number, y: number, z: number, pitch: number, turn?: number];

export interface CrossingKey extends PoseEdit {
  time: number;
  left: FootKey;
  right: FootKey;
}

export interface Crossing {
  name: string;
  /** Metres up and ahead: a mantle's edge, or the middle of a vault's top. */
  edge: [height: number, ahead: number];
  /** When each hand is on it. */
  hands: Partial<Record<Side, [from: number, to: number]>>;
  /** When the body is at it, if that is not the same. */
  contact?: [from: number, to: number];
  keys: CrossingKey[];
}

/** Metres from the middle to each hand, and of a wrist above the top. */
const HAND = { aside: 0.19, above: 0.02 };
/** Seconds in which a hand comes to its place, and leaves it. */
const HAND_TIME = 0.16;
const LONGEST_LEG = reachAt(12);

/** A spline that never overshoots, so that a foot stays put between two keys that agree. */
function steady(times: number[], values: number[], time: number): number {
  const last = times.length - 1;
  const rate = (i: number): number => (values[i + 1] - values[i]) / (times[i + 1] - times[i]);
  const slope = (i: number): number => {
    if (i === 0 || i === last) return rate(Math.min(i, last - 1));
    return rate(i - 1) * rate(i) > 0 ? 2 / (1 / rate(i - 1) + 1 / rate(i)) : 0;
  };
  const i = Math.min(
    last - 1,
    times.findLastIndex((at) => at <= time),
  );
  const span = times[i + 1] - times[i];
  const t = (time - times[i]) / span;
  return (
    values[i] +
    t * span * (rate(i) + (1 - t) * ((1 - t) * (slope(i) - rate(i)) - t * (slope(i + 1) - rate(i))))
  );
}

function footAt({ keys }: Crossing, side: Side, body: Pose, time: number): FootTarget {
  const times = keys.map((key) => key.time);
  const [x, y, z, pitch, turn] = [0, 1, 2, 3, 4].map((i) =>
    steady(
      times,
      keys.map((key) => key[side][i] ?? 6 * sign(side)),
      time,
    ),
  );
  const hip = hipJoint(body.hips, side);
  const leg = new Vector3(x, y, z).sub(hip);
  // The knee would snap straight if the reach were simply cut off.
  leg.divideScalar((1 + (leg.length() / LONGEST_LEG) ** 80) ** (1 / 80));
  return { ankle: leg.add(hip), pitch, turn, toes: MathUtils.clamp(pitch, 0, 25) };
}

/** An arm whose hand lies flat at a place, with its fingers ahead. */
function armTo(body: Pose, side: Side, place: Vector3): Partial<Arm> {
  const toChest = orient(body.hips).multiply(orient(body.spine)).invert();
  const own = (direction: Vector3): Vector3 =>
    direction.applyQuaternion(toChest).multiply(new Vector3(sign(side), 1, 1));
  const reach = own(place.sub(jointPosition(body, `${side}UpperArm`)));
  // Overhead the elbows point out and down, and under the shoulders they point back.
  const raised = MathUtils.smoothstep(reach.y, -0.2, 0.3);
  const pole = new Vector3(0.55 + 0.45 * raised, -0.6 * raised, -1 + 0.9 * raised);
  return { ...placeHand(reach, pole, own(new Vector3(0, -1, 0)), own(new Vector3(0, 0, 1))), grip: 0.12 };
}

export function crossingClip(crossing: Crossing): Clip {
  const { name, edge, hands, contact, keys } = crossing;
  const duration = keys[keys.length - 1].time;
  const trunk = keyed(keys.map((key): Key => [key.time, edit(STAND, key)]));
  const times = keys.map((key) => key.time);
  const motion = (phase: number): Pose => {
    const time = phase * duration;
    const [y, z] = (['y', 'z'] as const).map((axis) =>
      steady(
        times,
        keys.map((key) => key.hips?.[axis] ?? 0),
        time,
      ),
    );
    let body = edit(trunk(time), { hips: { y, z } });
    for (const [side, [from, to]] of Object.entries(hands) as [Side, number[]][]) {
      const share =
        MathUtils.smoothstep(time, from - HAND_TIME, from) *
        (1 - MathUtils.smoothstep(time, to, to + 1.5 * HAND_TIME));
      const place = new Vector3(sign(side) * HAND.aside, edge[0] + HAND.above, edge[1]);
      body = mix(body, edit(body, { [`${side}Arm`]: armTo(body, side, place) }), () => share);
    }
    return plant(body, (side) => footAt(crossing, side, body, time));
  };
  const windows = Object.entries({ leftHand: hands.left, rightHand: hands.right, contact }).filter(
    ([, span]) => span,
  );
  return {
    name,
    duration,
    rate: 60,
    motion,
    action: { edge, windows: Object.fromEntries(windows) as Record<string, number[]> },
  };
}
