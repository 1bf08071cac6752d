import { MathUtils, Quaternion } from 'three';
import { describe, expect, test } from 'vitest';
import { legGap } from './body-checks.js';
import { blendSet, loadClip, poseAt, posesOf } from './clip-player.js';

const SURFACE = 1.35;
const samplesOf = (space) => blendSet.spaces[space].samples;
const names = ['glide', 'swim', 'tread', 'entry', 'reaction'].flatMap(samplesOf).map(({ clip }) => clip);
const clips = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await loadClip(name)])));

/** Degrees above horizontal. */
const slope = (from, to) => MathUtils.radToDeg(Math.asin(to.clone().sub(from).normalize().y));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe.each([
  ['glide', [-50, -10, 30], 40],
  ['swim', [-55, 8, 50], 25],
])('the %s space', (space, climbs, roll) => {
  test('is a full grid of loops that are all as long', () => {
    expect(new Set(samplesOf(space).map(({ at }) => String(at))).size).toBe(9);
    for (const { clip } of samplesOf(space)) {
      expect(clips[clip]).toMatchObject({ loop: true, duration: clips[space].duration });
    }
  });

  test.each(samplesOf(space))('$clip climbs and banks as its place says', ({ clip, at: [x, y] }) => {
    const poses = posesOf(42, clips[clip]);
    const climb = mean(poses.map(({ hips, neck }) => slope(hips, neck)));
    const bank = mean(poses.map((pose) => slope(pose.leftUpperLeg, pose.rightUpperLeg)));
    if (x === 0) expect(Math.abs(climb - climbs[y + 1])).toBeLessThan(10);
    if (y === 0) expect(Math.abs(bank - x * roll)).toBeLessThan(3);
    if (x !== 0) expect(bank * x).toBeGreaterThan(roll / 2);
    expect(Math.min(...poses.map(legGap))).toBeGreaterThan(0.1);
  });
});

describe('at the surface', () => {
  test('treading keeps the head and neck out, and the hands under', () => {
    for (const pose of posesOf(60, clips.tread)) {
      expect(pose.neck.y).toBeGreaterThan(SURFACE + 0.02);
      expect(Math.max(pose.leftHand.y, pose.rightHand.y)).toBeLessThan(SURFACE - 0.05);
    }
  });

  test.each(['swim', 'swim-left', 'swim-right'])('%s lifts the head clear to breathe', (name) => {
    const heights = posesOf(42, clips[name]).map(({ head }) => head.y);
    expect(heights.filter((y) => y > SURFACE + 0.05).length).toBeGreaterThan(6);
    expect(Math.min(...heights)).toBeLessThan(SURFACE);
  });
});

test.each(names.filter((name) => !clips[name].additive))('no bone of %s flips between keys', (name) => {
  const poses = posesOf(Math.round(30 * clips[name].duration), clips[name]);
  for (const bone of Object.keys(poses[0].rotations)) {
    const steps = poses.slice(1).map((pose, i) => pose.rotations[bone].angleTo(poses[i].rotations[bone]));
    expect(MathUtils.radToDeg(Math.max(...steps)), bone).toBeLessThan(25);
  }
});

test('no bone of the swim is so far from the tread that a blend could take either way round', () => {
  const treads = posesOf(12, clips.tread);
  for (const { rotations } of samplesOf('swim').flatMap(({ clip }) => posesOf(14, clips[clip]))) {
    for (const [bone, q] of Object.entries(rotations)) {
      const widest = Math.max(...treads.map((tread) => q.angleTo(tread.rotations[bone])));
      expect(MathUtils.radToDeg(widest), bone).toBeLessThan(165);
    }
  }
});

test.each(samplesOf('reaction'))('$clip leaves the hips alone', ({ clip }) => {
  const { hips, rotations } = poseAt(0, clips[clip]);
  expect(hips).toEqual(poseAt(0, clips.stand).hips);
  expect(rotations.hips.angleTo(new Quaternion())).toBeLessThan(1e-6);
});
