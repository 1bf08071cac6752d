import { Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { BlendSpace } from '../../src/animation/blend-space/blend-space.ts';
import { BlendSpacePlayer } from '../../src/animation/blend-space/player.ts';
import { BONES } from '../../src/rig/bones.ts';
import { Pose } from '../../src/rig/pose.ts';
import { figure } from '../support/figure.js';
import { aroundBody, bodyLean, footSpeeds } from '../support/posture.js';
import {
  between,
  box,
  degrees,
  distance,
  dressed,
  FLOOR,
  largest,
  mean,
  play,
  radians,
  slope,
  steer,
} from '../support/scenes.js';

let mannequin;
beforeAll(async () => {
  mannequin = await dressed();
});

const ENDS = ['leftHand', 'rightHand', 'leftFoot', 'rightFoot'];
const apart = (a, b) => mean(ENDS.map((joint) => distance(aroundBody(a, joint), aroundBody(b, joint))));
const drop = (height, more) =>
  play({ duration: 2.5, start: { position: [0, height, 0] }, ...more }, mannequin);

describe('lean', () => {
  test.each([1, -1])('in a steady turn of %d rad/s the body leans by most of the balance angle', (rate) => {
    const frames = between(play({ duration: 6, input: steer(6, (t) => degrees(rate * t)) }, mannequin), 2);
    const share = mean(frames.map((frame) => bodyLean(frame))) / (rate * degrees(Math.atan(5 / 9.81)));
    expect(figure('feet-to-head share of the balance angle', share)).toBeGreaterThan(0.7);
    expect(share).toBeLessThan(0.9);
  });

  test('10° of lean held for 600 frames is still the same', () => {
    const rate = (9.81 * Math.tan(radians(10))) / 5;
    const frames = play(
      { duration: 16, input: steer(16, (t) => degrees(rate * t)) },
      { ...mannequin, hz: 60 },
    );
    const [early, late] = [2, 12].map((t) =>
      mean(between(frames, t, t + 3.9).map((frame) => bodyLean(frame))),
    );
    expect(frames[900].lean).toBeCloseTo(10, 1);
    expect(late).toBeCloseTo(early, 0.7);
  });
});

describe('gaits', () => {
  test.each([0.1, 0.2, 0.28, 0.45, 0.6, 0.8, 1, 1.3, 1.6])(
    'at %d of a run, planted feet keep still',
    (share) => {
      const frames = play(
        { duration: 5, preset: { movement: { runSpeed: 5 * share } }, input: [{ t: 0, move: [0, 1] }] },
        mannequin,
      );
      expect(mean(footSpeeds(between(frames, 1))) / (5 * share)).toBeLessThan(0.12);
    },
  );

  test('held into a wall, it idles', () => {
    const frames = play(
      {
        duration: 4,
        level: { boxes: [FLOOR, box([-9, 9], [0, 3], [4, 5])] },
        input: [{ t: 0, move: [0, 1] }],
      },
      mannequin,
    );
    const feet = between(frames, 3).map(({ joints }) => joints.leftFoot);
    expect(largest(feet.map((foot) => distance(foot, feet[0])))).toBeLessThan(0.003);
    expect(frames.at(-1).blend.locomotion[0]).toBe(-1);
  });

  test('cycles of 30 and 24 frames, with their footfalls in different places, stay aligned', () => {
    // Each clip lifts the hips by a metre at the left footfall, and drops them by one at the right.
    const gait = (frames, left, right) => {
      const hips = new Float32Array(3 * (frames + 1));
      hips[3 * left + 1] = 1;
      hips[3 * right + 1] = -1;
      const clip = {
        duration: frames / 30,
        frames: frames + 1,
        hips,
        rotations: new Float32Array(4 * BONES.length * (frames + 1)),
        restHips: new Vector3(),
        legLength: 1,
      };
      return { clip, loop: true, contacts: [left / 30, right / 30] };
    };
    const source = {
      space: new BlendSpace('cartesian', [[0], [1]]),
      motions: [gait(30, 3, 18), gait(24, 20, 5)],
    };
    const player = new BlendSpacePlayer(source, { hips: new Vector3(), legs: [{ length: 1 }] });
    player.state.point.x = 0.5;
    player.weigh();
    const heights = [0, 0.25, 0.5].map((phase) => {
      const pose = new Pose();
      Object.assign(player.state, { phase, weight: 1 });
      player.addTo(pose);
      return pose.hips.y;
    });
    expect(heights).toEqual([1, 0, -1].map((height) => expect.closeTo(height, 5)));
  });

  test('no frame shows the T-pose, the first included', () => {
    const input = [
      { t: 0.5, move: [0, 1] },
      { t: 1, move: [0, 1] },
      { t: 1.5, move: [0, 0] },
      { t: 2, move: [0, 0] },
    ];
    for (const frame of play({ duration: 3, input }, mannequin))
      expect(aroundBody(frame, 'leftHand')[0]).toBeLessThan(0.55);
  });

  test.each([25, -25])('standing on a slope of %d°, both soles lie on it', (angle) => {
    const { joints } = play(
      { duration: 1, level: { boxes: [slope(angle)] }, start: { yaw: 50 } },
      mannequin,
    ).at(-1);
    for (const [, y, z] of [joints.leftToes, joints.rightToes]) {
      expect(y * Math.cos(radians(angle)) - z * Math.sin(radians(angle))).toBeCloseTo(0.025, 1.7);
    }
  });
});

describe('falls', () => {
  test.each([
    ['a drop of 1 m', 1, []],
    ['a drop of 3 m', 3, []],
    ['a drop of 10 m', 10, []],
    ['a running drop of 3 m', 3, [{ t: 0, move: [0, 1] }]],
  ])('before %s ends, the limbs reach for the ground', (name, height, input) => {
    const near = drop(height, { input });
    const last = near.findLastIndex(({ mode }) => mode === 'air');
    const far = drop(500, { input });
    for (const back of [0, 6, 12]) {
      expect(
        figure(
          `anticipation ${back} ticks before ${name}, share of hips`,
          apart(near[last - back], far[last - back]) / 0.98,
        ),
      ).toBeGreaterThan(0.12);
    }
  });

  test('steering off the ledge in mid-air takes the landing pose back out', () => {
    const level = { boxes: [box([-5, 0.05], [-1, 0], [-5, 5])] };
    const preset = { movement: { airControl: 1 } };
    const input = [{ t: 0.5, move: [1, 0] }];
    const away = drop(2.6, { level, preset, input });
    const never = drop(2.6, { level: { boxes: [] }, preset, input });
    expect(apart(away[60], never[60])).toBeGreaterThan(0.05);
    expect(apart(away[90], never[90])).toBeLessThan(0.005);
  });

  test('a steep slope gets no landing pose', () => {
    const preset = { animation: { wallClearance: false } };
    const steep = drop(4, { level: { boxes: [slope(70)] }, preset });
    const last = steep.findLastIndex(({ landing }) => landing?.surface === 'steep');
    expect(apart(steep[last], drop(500)[last])).toBeLessThan(1e-6);
    expect(steep.some(({ blend }) => blend.land)).toBe(false);
  });

  test('a higher fall lands deeper, with a foot on the ground throughout', () => {
    const lowest = [0.3, 1.2, 8].map((height) => {
      const landed = drop(height).filter(({ mode }) => mode === 'ground');
      for (const { joints } of landed.slice(24))
        expect(Math.min(joints.leftToes[1], joints.rightToes[1])).toBeCloseTo(0.025, 1.7);
      return Math.min(...landed.map(({ joints }) => joints.hips[1]));
    });
    expect(lowest[0] - lowest[1]).toBeGreaterThan(0.04);
    expect(lowest[1] - lowest[2]).toBeGreaterThan(0.15);
  });
});
