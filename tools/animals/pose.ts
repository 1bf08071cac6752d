import { Euler, Quaternion, Vector2, Vector3 } from 'three';
import { DEGREE } from '../../src/math/angles.js';
import { type Anatomy, type Joint, jointsOf, type Place, SEGMENTS } from './anatomy.js';

/** Where a foot is asked to be. Degrees are positive as the toe points down and back. */
export interface Step {
  /** Metres of the toe from where it stands. */
  forward: number;
  up: number;
  tip: number;
  /** How far a foreleg's knee is folded. */
  fold: number;
  /** From 0 on the ground, where the toe must be exact, to 1 in the air, where it may fall short. */
  free: number;
}

/** A place seen from the side, as (up, forward), so that a turn about +X adds to its angle. */
const side = ([, y, z]: Place): Vector2 => new Vector2(y, z);
const ORIGIN = new Vector2();
const turned = (vector: Vector2, angle: number): Vector2 => vector.clone().rotateAround(ORIGIN, angle);

/** The share of a hoof's travel that the top of its leg follows, as a shoulder blade does. */
const GLIDE = { fore: 0.2, hind: 0.08 };

/** Each joint's turn, and its shift from where it stands, in its parent's space. */
export class Pose {
  readonly turns = new Map<string, Euler>();
  readonly shifts = new Map<string, Vector3>();
  private readonly joints: Map<string, Joint>;

  constructor(anatomy: Anatomy) {
    this.joints = new Map(jointsOf(anatomy).map((joint) => [joint.name, joint]));
  }

  /** Degrees: nose down, and to the left. */
  turn(name: string, pitch: number, yaw = 0): this {
    this.turns.set(name, new Euler(pitch * DEGREE, yaw * DEGREE, 0, 'YXZ'));
    return this;
  }

  rotationOf(name: string): Quaternion {
    return new Quaternion().setFromEuler(this.turns.get(name) ?? new Euler());
  }

  positionOf(name: string): Vector3 {
    const { at, parent } = this.joints.get(name) as Joint;
    const from = parent ? (this.joints.get(parent) as Joint).at : [0, 0, 0];
    return new Vector3(...at).sub(new Vector3(...from)).add(this.shifts.get(name) ?? new Vector3());
  }

  /**
   * Bends a leg to put its toe where a step asks. Two links are solved: a foreleg's lower two bones act as
   * one, with the knee's fold given, and a hind leg's thigh and cannon stay parallel, as tendons keep them.
   */
  plant(name: string, front: boolean, places: readonly Place[], step: Step): void {
    const [top, second, third, fetlock, toe] = places.map(side);
    const [upper, middle, lower] = [
      second.clone().sub(top),
      third.clone().sub(second),
      fetlock.clone().sub(third),
    ];
    const [tip, fold] = [step.tip * DEGREE, front ? step.fold * DEGREE : 0];
    const target = turned(fetlock.clone().sub(toe), tip).add(toe).add(new Vector2(step.up, step.forward));
    const rest = this.seenFromSide(name + SEGMENTS[0]);
    const root = rest.at.clone();
    root.y += (front ? GLIDE.fore : GLIDE.hind) * step.forward;

    const [a, b] = front ? [upper, turned(lower, fold).add(middle)] : [upper.clone().add(lower), middle];
    const way = target.clone().sub(root);
    // What is out of reach is taken up softly, or the joint would snap straight.
    const longest = 0.995 * (a.length() + b.length());
    const soft = 0.012 * top.x;
    const reach = longest - soft * Math.log1p(Math.exp((longest - way.length()) / soft));
    root.addScaledVector(way, (1 - reach / way.length()) * (1 - step.free));
    const cosine = (a.lengthSq() + reach * reach - b.lengthSq()) / (2 * a.length() * reach);
    const first = way.angle() + (front ? 1 : -1) * Math.acos(Math.min(1, cosine)) - a.angle();
    const next = way.setLength(reach).sub(turned(a, first)).angle() - b.angle();

    const angles = [rest.pitch, first, next, front ? next + fold : first, tip];
    for (const [k, segment] of SEGMENTS.entries())
      this.turn(name + segment, (angles[k + 1] - angles[k]) / DEGREE);
    const shift = turned(root.sub(rest.at), -rest.pitch);
    this.shifts.set(name + SEGMENTS[0], new Vector3(0, shift.x, shift.y));
  }

  private seenFromSide(name: string): { at: Vector2; pitch: number } {
    const { parent } = this.joints.get(name) as Joint;
    const from = parent ? this.seenFromSide(parent) : { at: ORIGIN, pitch: 0 };
    const { y, z } = this.positionOf(name);
    const pitch = from.pitch + (this.turns.get(name)?.x ?? 0);
    return { at: turned(new Vector2(y, z), from.pitch).add(from.at), pitch };
  }
}
