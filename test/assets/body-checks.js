import { Line3, Vector3 } from 'three';
import { expect } from 'vitest';

export const SIDES = ['left', 'right'];

export const soleOf = (pose, side) => [pose[`${side}Heel`], pose[`${side}Ball`], pose[`${side}Tip`]];
export const lowest = (points) => Math.min(...points.map(({ y }) => y));

export function expectSamePose(a, b) {
  expect(a.hips.distanceTo(b.hips)).toBeLessThan(1e-6);
  for (const [bone, q] of Object.entries(a.rotations)) {
    expect(q.angleTo(b.rotations[bone]), bone).toBeLessThan(1e-5);
  }
}

/** The least distance between the centre lines of the two legs, from mid-thigh to toe. */
export function legGap(pose) {
  const [left, right] = SIDES.map((side) => {
    const [hip, knee, ankle] = ['UpperLeg', 'LowerLeg', 'Foot'].map((bone) => pose[side + bone]);
    const midThigh = hip.clone().lerp(knee, 0.5);
    return [new Line3(midThigh, knee), new Line3(knee, ankle), new Line3(ankle, pose[`${side}Tip`])];
  });
  const gaps = left.flatMap((a) => right.map((b) => a.distanceSqToLine3(b, new Vector3(), new Vector3())));
  return Math.sqrt(Math.min(...gaps));
}
