import { validateBytes } from 'gltf-validator';
import { MathUtils, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { sample } from '../support/samples.js';
import { expectSamePose, legGap, lowest, SIDES, soleOf } from './body-checks.js';
import { blendSet, clipBytes, loadClip, poseAt, posesOf } from './clip-player.js';
import { ANGLES, clipCycle, meanCycle, recordedCycle, rmsDifference } from './leg-angles.js';

const { degToRad, radToDeg } = MathUtils;
const names = Object.keys(blendSet.clips);
const clips = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await loadClip(name)])));
const stand = poseAt(0, clips.stand);
const gaits = blendSet.spaces.locomotion.samples.filter(({ at }) => at[0] > 0);

describe('the files', () => {
  test.each(names)('%s is valid glTF', async (name) => {
    const { issues } = await validateBytes(clipBytes(name));
    expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  });

  test('every sample of a blend space is a declared clip', () => {
    for (const { samples } of Object.values(blendSet.spaces)) {
      for (const { clip } of samples) expect(names).toContain(clip);
    }
  });

  test.each(names.filter((name) => clips[name].loop))('%s ends on its first pose, without a jolt', (name) => {
    const clip = clips[name];
    expectSamePose(poseAt(1, clip), poseAt(0, clip));
    const spans = clip.tracks.translation.get('hips').times.length - 1 || 36;
    const poses = posesOf(spans, clip);
    for (const bone of Object.keys(stand.rotations)) {
      const steps = poses.map((pose, i) => pose.rotations[bone].angleTo(poses.at(i - 1).rotations[bone]));
      expect(steps[0], bone).toBeLessThanOrEqual(1.5 * Math.max(...steps.slice(1)) + 1e-6);
    }
  });
});

describe.each(gaits)('$clip', ({ clip: name, at: [speed, angle] }) => {
  const COUNT = 400;
  const clip = clips[name];
  const poses = posesOf(COUNT, clip);
  const stride = new Vector3(Math.sin(degToRad(angle)), 0, Math.cos(degToRad(angle)));
  stride.multiplyScalar(speed * clip.duration);

  /** One foot's sole over the ground, through a cycle that starts at its touchdown. */
  const soles = (side) =>
    poses.map((_, i) => {
      const pose = poses[(i + (side === 'left' ? 0 : COUNT / 2)) % COUNT];
      return soleOf(pose, side).map((point) => point.clone().addScaledVector(stride, i / COUNT));
    });
  const toeOff = (sole) => sole.findIndex((points) => lowest(points) > 0.0015);

  test.each(SIDES)('the %s foot lands when the blend set says, and stays out of the ground', (side) => {
    expect(clip.speed).toBe(speed);
    expect(clip.contacts).toEqual([0, expect.closeTo(clip.duration / 2, 5)]);
    const sole = soles(side);
    expect(toeOff(sole) / COUNT).toBeGreaterThan(0.2);
    expect(lowest(sole.slice(toeOff(sole), 0.98 * COUNT).flat())).toBeGreaterThan(0.001);
    expect(lowest(sole.flat())).toBeGreaterThan(-0.002);
  });

  test.each(SIDES)('the planted %s foot does not skate', (side) => {
    const sole = soles(side);
    // The last of the contact is the lift itself, between two keys.
    const stance = sole.slice(0, toeOff(sole) - 0.02 * COUNT);
    for (const part of [0, 1, 2]) {
      const touching = stance.map((points) => points[part]).filter(({ y }) => y < 0.001);
      for (const point of touching) expect(point.distanceTo(touching[0])).toBeLessThan(0.003);
    }
  });

  test.each(SIDES)('the swinging %s toe clears the ground by 2 cm', (side) => {
    const sole = soles(side);
    const margin = Math.round(0.2 * (COUNT - toeOff(sole)));
    const toes = sole.slice(toeOff(sole) + margin, -margin).flatMap(([, ball, tip]) => [ball, tip]);
    expect(lowest(toes)).toBeGreaterThan(0.02);
  });

  test('the knees never lock', () => {
    const bends = poses.flatMap(({ rotations }) => SIDES.map((side) => rotations[`${side}LowerLeg`].x));
    expect(radToDeg(2 * Math.asin(Math.min(...bends)))).toBeGreaterThan(5);
  });

  test('the legs keep clear of each other, alone and blended with each neighbour', () => {
    expect(Math.min(...poses.map(legGap))).toBeGreaterThan(0.1);
    const neighbours = gaits.filter(({ at }) => at[0] === speed && Math.abs(at[1] - angle) % 270 === 45);
    for (const { clip: other } of neighbours) {
      expect(Math.min(...posesOf(100, clip, clips[other]).map(legGap)), other).toBeGreaterThan(0.09);
    }
  });
});

describe('standing', () => {
  test.each(['idle', 'land-soft', 'land-hard'])('%s keeps the feet in their places', (name) => {
    const poses = posesOf(97, clips[name]);
    const places = name === 'idle' ? poses[0] : stand;
    for (const pose of poses) {
      for (const point of ['leftHeel', 'leftTip', 'rightHeel', 'rightTip']) {
        expect(pose[point].distanceTo(places[point])).toBeLessThan(0.003);
      }
    }
  });

  test.each([
    ['land-soft', 0.16, 0.1],
    ['land-hard', 0.45, 0.15],
  ])('%s drops at once from stand, by %d m in %d s, and returns to it', (name, depth, time) => {
    const clip = clips[name];
    const drop = (seconds) => stand.hips.y - poseAt(seconds / clip.duration, clip).hips.y;
    expectSamePose(poseAt(0, clip), stand);
    expectSamePose(poseAt(1, clip), stand);
    expect(drop(time)).toBeCloseTo(depth, 2);
    expect(drop(time / 10)).toBeGreaterThan(depth / 10);
  });

  test.each([
    ['lean-left-20', 20, 0.83],
    ['lean-right-20', -20, 0.83],
    ['lean-left-45', 45, 0.79],
    ['lean-right-45', -45, 0.79],
  ])('%s leans the legs further than the head, about the origin', (name, angle, headLine) => {
    const pose = poseAt(0, clips[name]);
    const line = ({ x, y }) => radToDeg(Math.atan2(x, y)) / angle;
    expect(line(pose.hips)).toBeCloseTo(0.96, 2);
    expect(line(pose.head)).toBeCloseTo(headLine, 2);
    expect(pose.leftFoot.clone().add(pose.rightFoot).length()).toBeCloseTo(0.16, 3);
  });
});

describe('in the air', () => {
  const ENDS = ['leftHand', 'rightHand', 'leftFoot', 'rightFoot'];

  test.each(['fall', 'fallLeft', 'fallRight'])(
    'in %s, reaching for the ground is unlike falling',
    (space) => {
      const poses = (prefix) =>
        blendSet.spaces[space].samples
          .filter(({ clip }) => clip.startsWith(prefix))
          .flatMap(({ clip }) => posesOf(24, clips[clip]));
      const apart = (a, b) => ENDS.reduce((sum, end) => sum + a[end].distanceTo(b[end]), 0) / ENDS.length;
      const reaches = poses('reach');
      const differences = poses('fall').flatMap((fall) => reaches.map((reach) => apart(fall, reach)));
      expect(Math.min(...differences)).toBeGreaterThan(0.2);
    },
  );

  test.each([
    ['jump', 'fall'],
    ['leap-left', 'fall-run-left'],
    ['leap-right', 'fall-run-right'],
  ])('%s ends where %s starts', (rise, fall) => {
    expectSamePose(poseAt(1, clips[rise]), poseAt(0, clips[fall]));
  });

  test.each(names.filter((name) => name.startsWith('reach')))('%s holds the feet near the ground', (name) => {
    for (const pose of posesOf(12, clips[name])) {
      expect(Math.abs(lowest(SIDES.flatMap((side) => soleOf(pose, side))))).toBeLessThan(0.06);
    }
  });
});

describe('against recorded people', () => {
  const WALKS = ['02_01', '07_04', '07_12', '16_15', '16_21', '16_31'];
  const RUNS = ['02_03', '09_01', '16_35', '16_45', '16_55', '127_06'];

  test.for([
    ['walk', WALKS],
    ['jog', RUNS],
    ['run', RUNS],
  ])('the hips and knees of %s are within 10° RMS', async ([name, recordings], { skip, annotate }) => {
    const theirs = meanCycle(recordings.map((id) => recordedCycle(sample({ skip }, `mocap/${id}.bvh`))));
    const ours = clipCycle(clips[name]);
    for (const angle of ANGLES) {
      const rms = rmsDifference(ours, theirs, angle);
      await annotate(`${angle}: ${rms.toFixed(1)}° RMS`);
      expect.soft(rms, angle).toBeLessThan(10);
    }
  });
});
