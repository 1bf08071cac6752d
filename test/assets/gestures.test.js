import { expect, test } from 'vitest';
import { expectSamePose, SIDES } from './body-checks.js';
import { loadClip, poseAt } from './clip-player.js';

const stand = poseAt(0, await loadClip('stand'));

test('the brace lays both palms flat, just short of a wall 0.3 m ahead', async () => {
  const pose = poseAt(0, await loadClip('brace'));
  // Joints lie inside the flesh, by about a finger's radius at the least.
  for (const bone of Object.keys(pose.rotations)) expect(pose[bone].z, bone).toBeLessThan(0.29);
  for (const side of SIDES) {
    for (const joint of ['Hand', 'IndexProximal', 'LittleProximal', 'MiddleDistal']) {
      expect(pose[side + joint].z).toBeCloseTo(0.26, 1.5);
    }
  }
});

test('the wave raises the right hand, from and to stand', async () => {
  const clip = await loadClip('wave');
  expectSamePose(poseAt(0, clip), stand);
  expectSamePose(poseAt(1, clip), stand);
  expect(poseAt(0.5, clip).rightHand.y).toBeGreaterThan(stand.neck.y);
});

test.each(SIDES)('the pivot to the %s sinks 4 cm over feet that stay put', async (side) => {
  const pose = poseAt(0, await loadClip(`pivot-${side}`));
  expect(stand.hips.y - pose.hips.y).toBeCloseTo(0.04, 3);
  expect(pose[`${side}UpperArm`].z).toBeLessThan(stand[`${side}UpperArm`].z - 0.05);
  for (const foot of ['leftFoot', 'rightFoot'])
    expect(pose[foot].distanceTo(stand[foot])).toBeLessThan(0.003);
});
