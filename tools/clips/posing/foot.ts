import { type Quaternion, Vector3 } from 'three';
import { SOLE } from '../../skeleton.js';
import { restPosition } from './bones.js';
import { rotation } from './rotation.js';

/** Where a foot is, in character space. */
export interface FootTarget {
  ankle: Vector3;
  /** Degrees to the left. */
  turn: number;
  /** Degrees, toes down. */
  pitch: number;
  /** Degrees that the toes bend up. */
  toes: number;
}

const ANKLE = restPosition('leftFoot');
/** From the ankle, with the foot flat. */
const HEEL = new Vector3(0, -ANKLE.y, SOLE.heel);
const BALL = restPosition('leftToes').sub(ANKLE);
/** From the ball. */
const TIP = new Vector3(0, -ANKLE.y, SOLE.tip).sub(BALL);
const PAD = new Vector3(0, TIP.y, 0);

export function footRotation({ pitch, turn }: Pick<FootTarget, 'pitch' | 'turn'>): Quaternion {
  return rotation(pitch, turn, 0, 'YXZ');
}

/**
 * A foot on the ground, whose ankle is over (x, z) when it lies flat. A negative pitch rocks it back on
 * the heel and a positive one lifts it on to the ball, with the toes flat. Neither moves the contact.
 */
export function footOnGround(x: number, z: number, turn: number, pitch = 0): FootTarget {
  const pivot = pitch < 0 ? HEEL : BALL;
  const ankle = new Vector3(x, ANKLE.y, z)
    .add(pivot.clone().applyQuaternion(footRotation({ turn, pitch: 0 })))
    .sub(pivot.clone().applyQuaternion(footRotation({ turn, pitch })));
  return { ankle, turn, pitch, toes: Math.max(pitch, 0) };
}

/** A foot that stands on its ball, rolled `degrees` further on to the tip of its toes, which stays put. */
export function onTiptoe(foot: FootTarget, degrees: number): FootTarget {
  const tipAt = (pitch: number): Vector3 => TIP.clone().applyQuaternion(footRotation({ ...foot, pitch }));
  return { ...foot, ankle: foot.ankle.clone().add(tipAt(0)).sub(tipAt(degrees)), toes: foot.toes - degrees };
}

/** Metres above the ground, of the heel and of the lowest point of the toes. */
export function soleHeights(foot: FootTarget): { heel: number; toes: number } {
  const drop = (offset: Vector3, pitch: number): number =>
    offset.clone().applyQuaternion(rotation(pitch, 0, 0)).y;
  const ball = foot.ankle.y + drop(BALL, foot.pitch);
  const toePitch = foot.pitch - foot.toes;
  return {
    heel: foot.ankle.y + drop(HEEL, foot.pitch),
    toes: ball + Math.min(drop(PAD, toePitch), drop(TIP, toePitch)),
  };
}
