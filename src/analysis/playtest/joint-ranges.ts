import type { VRMHumanBoneName } from '@pixiv/three-vrm';
import { Line3, Vector3 } from 'three';
import { DEGREE } from '../../math/angles.js';
import { SIDES } from '../../rig/bones.js';
import { inCentimetres, inDegrees } from './glitch.js';
import type { SkeletonReading } from './skeleton-reading.js';

/** The least angle between a thigh and the trunk. */
const THIGH_TO_TRUNK = 35 * DEGREE;
/** The most that a thigh goes behind the pelvis. */
const HIP_EXTENSION = 65 * DEGREE;
/** A knee's bend, from a little backward to the heel on the seat. */
const KNEE = { least: -10 * DEGREE, most: 165 * DEGREE };
/** Leg lengths between the bones of the two legs at which they are through each other. */
const LEGS_APART = 0.03;

const LEFT = new Vector3(1, 0, 0);
const AHEAD = new Vector3(0, 0, 1);
const [thigh, shin, axis, cross] = [0, 0, 0, 0].map(() => new Vector3());
const [one, other] = [new Line3(), new Line3()];

/** One way in which a body can be folded. */
export interface Fold {
  readonly joint: VRMHumanBoneName;
  /** How far beyond the range it is; not above 0 while it is within. */
  excess(skeleton: SkeletonReading, legLength: number): number;
  describe(excess: number): string;
}

export const FOLDS: readonly Fold[] = [
  ...SIDES.flatMap((side): Fold[] => {
    const [hip, knee, ankle] = [`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`] as const;
    const thighOf = (skeleton: SkeletonReading): Vector3 =>
      thigh.subVectors(skeleton.at(knee), skeleton.at(hip));
    return [
      {
        joint: hip,
        excess: (skeleton) =>
          THIGH_TO_TRUNK -
          thighOf(skeleton).angleTo(axis.subVectors(skeleton.at('head'), skeleton.at('hips'))),
        describe: (excess) =>
          `the ${side} thigh is within ${inDegrees(THIGH_TO_TRUNK - excess)} of the trunk`,
      },
      {
        joint: hip,
        excess: (skeleton) =>
          thighOf(skeleton).angleTo(skeleton.axisOf('hips', AHEAD, axis)) - Math.PI / 2 - HIP_EXTENSION,
        describe: (excess) => `the ${side} thigh is ${inDegrees(HIP_EXTENSION + excess)} behind the pelvis`,
      },
      {
        joint: knee,
        excess(skeleton): number {
          shin.subVectors(skeleton.at(ankle), skeleton.at(knee));
          const forward = cross.crossVectors(thighOf(skeleton), shin).dot(skeleton.axisOf(hip, LEFT, axis));
          const bend = Math.atan2(forward, thigh.dot(shin));
          return Math.max(KNEE.least - bend, bend - KNEE.most);
        },
        describe: (excess) => `the ${side} knee is bent ${inDegrees(excess)} beyond its range`,
      },
    ];
  }),
  {
    joint: 'leftLowerLeg',
    excess(skeleton, legLength): number {
      let nearestSq = Infinity;
      for (const left of ['leftUpperLeg', 'leftFoot'] as const) {
        for (const right of ['rightUpperLeg', 'rightFoot'] as const) {
          one.set(skeleton.at('leftLowerLeg'), skeleton.at(left));
          other.set(skeleton.at('rightLowerLeg'), skeleton.at(right));
          nearestSq = Math.min(nearestSq, one.distanceSqToLine3(other));
        }
      }
      return LEGS_APART * legLength - Math.sqrt(nearestSq);
    },
    describe: (excess) => `the legs pass through each other, ${inCentimetres(excess)} too close`,
  },
];
