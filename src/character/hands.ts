import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { HandTarget } from '../animation/requests.js';
import { SIDES } from '../rig/bones.js';
import type { Rig } from '../rig/rig.js';
import { ancestryOf } from '../rig/skeleton.js';
import { checkNumber, type Point, readPoint } from '../settings/arguments.js';
import { InputError, unknownName } from '../settings/input-error.js';
import { type OptionNames, warnOfUnknownOptions } from '../settings/options.js';

export interface ReachOptions {
  /** From 0 to 1: how much of the way the hand goes. The default is 1. */
  weight?: number;
  /** Whether the hand's socket takes an object's axes too. By default it does for one that the avatar carries. */
  turn?: boolean;
}

const REACH_OPTIONS: OptionNames<ReachOptions> = { weight: true, turn: true };

const place = new Matrix4();
const rotation = new Quaternion();
const spare = new Vector3();

/** @internal Turns what a game asks of the hands into plain targets, and keeps those up with the objects that it named. */
export class Hands {
  private readonly followed: ({ object: Object3D; turn?: boolean } | null)[] = [null, null];

  constructor(private readonly targets: readonly HandTarget[]) {}

  reach(hand: 'left' | 'right', goal: Point | Object3D | null, options: ReachOptions): void {
    warnOfUnknownOptions('reach', options, REACH_OPTIONS);
    const side = SIDES.indexOf(hand);
    if (side < 0) throw new InputError(`reach: ${unknownName('hand', String(hand), SIDES)}`);
    const target = this.targets[side];
    const weight = checkNumber('weight', options.weight ?? 1, 0, 1);
    const object = (goal as Object3D)?.isObject3D ? (goal as Object3D) : null;
    if (goal !== null && !object) {
      readPoint('target', goal as Point, target.position);
      target.bone = -1;
      target.turns = false;
    }
    this.followed[side] = object && { object, turn: options.turn };
    target.held = goal !== null;
    if (target.held) target.weight = weight;
  }

  /** A prop is placed from the bone that carries it, so the hand is on it in the same step and not a frame late. */
  follow({ nodes, rests }: Rig): void {
    for (let side = 0; side < 2; side++) {
      const followed = this.followed[side];
      if (!followed) continue;
      const { object, turn } = followed;
      const target = this.targets[side];
      const carrier = ancestryOf(object).findLast((node) => nodes.includes(node));
      object.updateWorldMatrix(true, false);
      target.bone = carrier ? nodes.indexOf(carrier) : -1;
      target.turns = turn ?? carrier !== undefined;
      const rest = rests[target.bone];
      if (carrier && rest)
        place.copy(carrier.matrixWorld).invert().premultiply(rest).multiply(object.matrixWorld);
      else place.copy(object.matrixWorld);
      place.decompose(target.position, rotation, spare);
      rotation.toArray(target.rotation);
      if (rest) target.position.sub(spare.setFromMatrixPosition(rest));
    }
  }
}
