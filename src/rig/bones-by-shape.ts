import { type Object3D, Vector3 } from 'three';
import { DEGREE } from '../math/angles.js';
import { SIDES } from './bones.js';
import {
  ancestryOf,
  backboneOf,
  commonAncestorOf,
  type NamedBones,
  nodesBetween,
  type Skeleton,
  worldPositionOf,
} from './skeleton.js';

/** Children of one joint beyond this many are hair or cloth, and only the longest are looked at. */
const MAX_BRANCHES = 24;

/** A joint and the longest chain below it. */
interface Chain {
  readonly joints: readonly Object3D[];
  readonly length: number;
}

/** Two chains that leave one joint and mirror each other. */
interface Pair {
  readonly fork: Object3D;
  readonly chains: readonly Chain[];
}

const span = (a: Object3D, b: Object3D): number => worldPositionOf(a).distanceTo(worldPositionOf(b));
const way = (from: Object3D, to: Object3D): Vector3 => worldPositionOf(to).sub(worldPositionOf(from));
const endOf = ({ joints }: Chain): Object3D => joints[joints.length - 1];
const middleOf = (nodes: readonly Object3D[]): Vector3 =>
  worldPositionOf(nodes[0]).lerp(worldPositionOf(nodes[1]), 0.5);

function best<T>(items: readonly T[], score: (item: T) => number): T {
  return items.reduce((a, b) => (score(b) > score(a) ? b : a));
}

class Tree {
  readonly chains = new Map<Object3D, Chain>();

  constructor({ byName, weighted }: Skeleton) {
    // Controls move no skin, and carry nothing that does.
    const bearing = new Set([...weighted.keys()].flatMap(ancestryOf));
    for (const node of [...byName.values()].reverse()) {
      if (weighted.size > 0 && !bearing.has(node) && !weighted.has(node.parent as Object3D)) continue;
      const reach = ({ joints, length }: Chain): number => length + span(node, joints[0]);
      const below = this.below(node);
      const longest = below.length > 0 ? best(below, reach) : null;
      this.chains.set(node, {
        joints: [node, ...(longest?.joints ?? [])],
        length: longest ? reach(longest) : 0,
      });
    }
  }

  below(node: Object3D): Chain[] {
    return node.children.flatMap((child) => this.chains.get(child) ?? []);
  }

  /** The longest first. */
  pairs(): Pair[] {
    const pairs = [...this.chains.keys()].flatMap((fork) => {
      const limbs = this.below(fork)
        .filter(({ joints }) => joints.length >= 3)
        .sort((a, b) => b.length - a.length)
        .slice(0, MAX_BRANCHES);
      return limbs.flatMap((a, i) =>
        limbs
          .slice(i + 1)
          .filter((b) => a.length - b.length < 0.15 * a.length)
          .filter((b) => Math.abs(span(fork, a.joints[1]) - span(fork, b.joints[1])) < 0.05 * a.length)
          .map((b) => ({ fork, chains: [a, b] })),
      );
    });
    return pairs.sort((a, b) => b.chains[1].length - a.chains[1].length).slice(0, MAX_BRANCHES);
  }
}

/** The bones of a skeleton that has a pair of legs at one end of a trunk, and arms and a head at the other. */
export function bonesByShape(skeleton: Skeleton): NamedBones {
  const tree = new Tree(skeleton);
  const pairs = tree.pairs();
  for (const legs of pairs) {
    for (const arms of pairs) {
      const found = bodyOf(tree, legs, arms);
      if (found) return found;
    }
  }
  return {};
}

function bodyOf(tree: Tree, legs: Pair, arms: Pair): NamedBones | null {
  const carries = ({ chains }: Pair, node: Object3D): boolean =>
    chains.some(({ joints }) => ancestryOf(node).includes(joints[0]));
  if (ancestryOf(legs.fork).includes(arms.fork) || carries(legs, arms.fork)) return null;
  const up = worldPositionOf(arms.fork).sub(worldPositionOf(legs.fork)).normalize();
  // An animal's legs are square to its trunk.
  if (
    !(
      worldPositionOf(legs.fork)
        .sub(middleOf(legs.chains.map(endOf)))
        .angleTo(up) <
      40 * DEGREE
    )
  )
    return null;
  const necks = tree.below(arms.fork).filter((chain) => !arms.chains.includes(chain));
  if (necks.length === 0) return null;

  const across = way(endOf(legs.chains[1]), endOf(legs.chains[0])).projectOnPlane(up).normalize();
  const aside = (node: Object3D): number => way(legs.fork, node).dot(across);
  const legJoints = legs.chains.map((chain) => legOf(chain, up, aside));
  const [hip, knee, ankle, toes] = legJoints[0];
  if (!knee) return null;
  // Toes point ahead, and failing those a knee does.
  const ahead = toes ? way(ankle, toes) : way(hip, knee).projectOnPlane(way(hip, ankle));
  ahead.z += 1e-4 * span(hip, ankle);
  const leftward = Math.sign(new Vector3().crossVectors(up, ahead).dot(across));
  const sideOf = (chain: Chain): string => SIDES[aside(endOf(chain)) * leftward > 0 ? 0 : 1];

  const hips = commonAncestorOf(legs.fork, arms.fork);
  const found: NamedBones = { hips, ...backboneOf([...nodesBetween(hips, arms.fork), arms.fork]) };
  for (const i of [0, 1]) {
    for (const [k, part] of ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'].entries())
      found[sideOf(legs.chains[i]) + part] = legJoints[i][k];
    const arm = armOf(tree, arms.chains[i], (node) => Math.abs(aside(node)) > 0.9 * Math.abs(aside(hip)));
    for (const [k, part] of ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'].entries())
      found[sideOf(arms.chains[i]) + part] = arm[k];
  }

  const rise = ({ joints }: Chain): number =>
    Math.max(...joints.map((joint) => worldPositionOf(joint).dot(up)));
  // A backpack or a cape may reach as high as the head, but it sets off backward.
  const stray = ({ joints }: Chain): number => way(arms.fork, joints[0]).projectOnPlane(up).length();
  const { joints } = best(necks, (chain) => rise(chain) - 3 * stray(chain));
  // The head is where eyes and hair branch off. Or else, of three joints or more, the last marks the crown.
  const skull =
    joints.find((joint) => tree.below(joint).length > 1) ?? joints.at(joints.length > 2 ? -2 : -1);
  return { ...found, head: skull, neck: skull === joints[0] ? undefined : joints[0] };
}

/** Hip, knee, ankle and toes. */
function legOf(chain: Chain, up: Vector3, aside: (node: Object3D) => number): Object3D[] {
  const end = endOf(chain);
  const start = chain.joints.findIndex((joint) => Math.abs(aside(joint)) > 0.02 * chain.length);
  const joints = chain.joints.slice(Math.max(0, start));
  const drop = way(end, joints[0]).dot(up);
  const bendsLow = (joint: Object3D, i: number): boolean =>
    i >= 2 &&
    way(end, joint).dot(up) < 0.35 * drop &&
    (joint === end || way(joints[i - 1], joint).angleTo(way(joint, joints[i + 1])) > 25 * DEGREE);
  const ankle = joints.findIndex(bendsLow);
  return ankle < 0 ? [] : [joints[0], hingeOf(joints.slice(0, ankle + 1)), joints[ankle], joints[ankle + 1]];
}

/** Shoulder, upper arm, elbow and wrist. */
function armOf(tree: Tree, chain: Chain, isOut: (node: Object3D) => boolean): (Object3D | undefined)[] {
  const start = Math.max(0, Math.min(chain.joints.findIndex(isOut), chain.joints.length - 3));
  const joints = chain.joints.slice(start);
  const upTo = (wrist: Object3D): Object3D[] => joints.slice(0, joints.indexOf(wrist) + 1);
  const evenness = (wrist: Object3D): number => {
    const elbow = hingeOf(upTo(wrist));
    const [upper, lower] = [span(joints[0], elbow), span(elbow, wrist)];
    return upper + lower - 2 * Math.abs(upper - lower);
  };
  const hasFingers = (joint: Object3D): boolean =>
    tree.below(joint).filter((finger) => finger.joints.length > 1).length > 1;
  const wrist = joints.slice(2).find(hasFingers) ?? best(joints.slice(2), evenness);
  return [start > 0 ? chain.joints[0] : undefined, joints[0], hingeOf(upTo(wrist)), wrist];
}

/** The joint nearest the middle of a limb. The others are twist bones. */
function hingeOf(limb: readonly Object3D[]): Object3D {
  const middle = middleOf([limb[0], limb[limb.length - 1]]);
  return best(limb.slice(1, -1), (joint) => -worldPositionOf(joint).distanceTo(middle));
}
