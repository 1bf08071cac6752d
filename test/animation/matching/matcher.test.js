import { readFileSync } from 'node:fs';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Inertializer } from '../../../src/animation/stages/inertializer.ts';
import { Figure, Tracker } from '../../../src/index.ts';
import { frameOf } from '../../../src/take/frame.ts';
import { Playback } from '../../../src/take/playback.ts';
import { figure } from '../../support/figure.js';
import { aroundBody } from '../../support/posture.js';
import { handPopOf, MAX_HAND_POP, routes, sharpest, walk } from '../../support/routes.js';
import { SKINNED_VRMS, sample } from '../../support/samples.js';
import {
  between,
  box,
  distance,
  dressed,
  FLOOR,
  FORWARD,
  largest,
  play,
  swing,
  takeOf,
} from '../../support/scenes.js';
import { withoutStage } from '../../support/without-stage.js';
import { MATCHING, matchedShare, median, switchRate, watch } from './watch.js';

const popOf = (frames) =>
  Math.max(...['hips', 'head'].map((name) => sharpest(frames.map((frame) => aroundBody(frame, name))).size));

describe('with the default database, feet hold and nothing pops', () => {
  const check = async (path, takes) => {
    const options = { ...(await dressed(path)), preset: MATCHING };
    const walks = takes.map((take) => walk(take, options));
    const drifts = walks.flatMap(({ plants }) => plants.map(({ drift }) => drift));
    expect(drifts.length).toBeGreaterThan(4 * takes.length);
    expect(median(drifts)).toBeLessThanOrEqual(0.01);
    expect(Math.max(...drifts)).toBeLessThanOrEqual(0.05);
    expect(Math.max(...walks.map(({ pop }) => pop.size))).toBeLessThanOrEqual(0.03);
    expect(Math.max(...walks.map(({ handPop }) => handPop))).toBeLessThan(MAX_HAND_POP);
    // It isn't the blend spaces that passed.
    const frames = walks.flatMap((one) => one.frames);
    expect(frames.filter(({ blend }) => !blend.locomotion).length / frames.length).toBeGreaterThan(0.9);
  };

  test('on the mannequin', () => check(undefined, Object.values(routes())));

  test.for(SKINNED_VRMS)('on %s', { tags: 'long' }, (name, context) => {
    const some = Object.values(routes(0.11)).filter((_, i) => i % 4 === SKINNED_VRMS.indexOf(name) % 4);
    return check(sample(context, `avatars/${name}.vrm`), some);
  });
});

test.for([0.28, 0.5, 0.8, 1])('steady travel at %f of the stick stays in one loop', async (stick) => {
  const frames = between(watch({ duration: 5, input: [{ t: 0, move: [0, stick] }] }, await dressed()), 2);
  expect(matchedShare(frames)).toBe(1);
  expect(figure(`switches a second at ${stick}`, switchRate(frames))).toBe(0);
});

test('from a walk to a sprint, speed and pose change together, and the feet never skate', async () => {
  const take = {
    duration: 4.5,
    input: [
      { t: 0, move: [0, 0.28] },
      { t: 2, ...FORWARD, sprint: true },
    ],
  };
  const { frames, plants, pop, handPop } = walk(take, { ...(await dressed()), preset: MATCHING });
  const changing = plants.filter(({ to }) => to > 110);
  expect(changing.length).toBeGreaterThan(3);
  expect(largest(changing.map(({ drift }) => drift))).toBeLessThan(0.02);
  expect(pop.size).toBeLessThan(0.03);
  expect(handPop).toBeLessThan(MAX_HAND_POP);
  // A walker's hands hang, and a sprinter's are carried high. They rise as the speed does: 0.33 s from first to last.
  const hands = ({ joints }) => (joints.leftHand[1] + joints.rightHand[1]) / 2 - joints.hips[1];
  const [walking, sprinting] = [between(frames, 1, 2), between(frames, 3.5)].map((some) =>
    median(some.map(hands)),
  );
  const risen = (t) => (hands(frames[Math.round(60 * t)]) - walking) / (sprinting - walking);
  expect(sprinting - walking).toBeGreaterThan(0.1);
  expect(risen(2.05)).toBeLessThan(0.35);
  expect(risen(2.4)).toBeGreaterThan(0.65);
});

test('a sharp change of input is answered at once, however seldom it searches', async () => {
  const preset = { animation: { animator: 'matching', matching: { interval: 1 } } };
  const take = {
    duration: 2.5,
    input: [
      { t: 0.3, ...FORWARD },
      { t: 2.15, move: [0, 0] },
    ],
  };
  const frames = watch(take, { ...(await dressed()), preset });
  expect([18, 19].map((i) => frames[i].clip)).toEqual(['idle', expect.stringMatching(/^start/)]);
  expect([129, 130].map((i) => frames[i].clip)).toEqual(['run 5.0 m/s', expect.stringMatching(/^stop/)]);
});

test('the path that it asks for is the one that the body then takes, up to a wall; and there it idles', async () => {
  const level = { boxes: [FLOOR, box([-9, 9], [0, 3], [16, 17])] };
  const options = await dressed();
  const frames = watch({ duration: 5.5, level, input: [{ t: 0, ...FORWARD }] }, options);
  const scale = options.avatar.rig.legs[0].length / 0.85;
  // It was asked for up to 0.1 s before.
  for (let i = 60; i < 260; i++) {
    const went = [i - 6, i].map((from) => frames[from + 60].position[2] - frames[from].position[2]);
    expect(frames[i].asked[7] * scale).toBeLessThan(went[0] + 0.02);
    expect(frames[i].asked[7] * scale).toBeGreaterThan(went[1] - 0.02);
  }
  expect(frames.at(-1).clip).toBe('idle');
  expect(swing(between(frames, 4.8).map(({ joints }) => joints.leftFoot[2]))).toBeLessThan(0.01);
});

test.for(['glide', 'swim'])(
  'a %s is handed to the blend spaces with no more of a jolt than they have alone',
  async (mode) => {
    const level = { boxes: [box([-9, 9], [-1, 0], [-5, 6]), box([-99, 99], [-6, -5], [-99, 99])] };
    if (mode === 'swim') level.water = [box([-99, 99], [-5, -0.6], [6, 99])];
    const take = { duration: 6, level, input: [{ t: 0, ...FORWARD, glide: mode === 'glide' }] };
    const options = await dressed();
    const [matched, blended] = [MATCHING, {}].map((preset) => watch(take, { ...options, preset }));
    const aloft = matched.filter((frame) => frame.mode === mode);
    const settled = aloft[Math.round(0.7 * aloft.length)];
    const same = blended[matched.indexOf(settled)];
    expect([matched[50].clip, aloft.at(-1).clip]).toEqual([expect.any(String), null]);
    expect(distance(settled.joints.head, same.joints.head)).toBeLessThan(0.02);
    expect(popOf(matched)).toBeLessThan(Math.max(0.03, 1.15 * popOf(blended)));
    expect(matched.at(-1).clip === null).toBe(mode === 'swim');
  },
);

test.for(['drops', 'cliff-to-lake'])(
  'the feet come back from the air and the water in %s with no snap',
  async (name) => {
    const take = JSON.parse(readFileSync(new URL(`../../../takes/${name}.json`, import.meta.url)));
    const frames = watch(take, await dressed());
    const returns = [...frames.keys()].filter(
      (i) => i > 2 && frames[i].mode === 'ground' && frames[i - 1].mode !== 'ground',
    );
    expect(returns.length).toBeGreaterThan(0);
    for (const i of returns) {
      expect(frames[i + 10].clip).not.toBeNull();
      for (const foot of ['leftFoot', 'rightFoot'])
        expect(
          sharpest(frames.slice(i - 2, i + 10).map((frame) => aroundBody(frame, foot))).size,
        ).toBeLessThan(0.15);
    }
  },
);

test("switching animators in mid-stride doesn't pop, and leaves nothing behind", async () => {
  const options = { ...(await dressed()), preset: {} };
  const switching = () =>
    watch({ ...routes().curve, duration: 9 }, options, (character, t) => {
      const turn = Math.round(60 * t) / 23;
      if (Number.isInteger(turn) && turn <= 10)
        character.configure({ animation: { animator: turn % 2 ? 'matching' : 'blend' } });
    });
  const frames = switching();
  expect(figure('hand pop on switching', handPopOf(frames))).toBeLessThan(MAX_HAND_POP);
  expect(
    figure('the same without the inertializer', handPopOf(withoutStage(Inertializer, switching))),
  ).toBeGreaterThan(MAX_HAND_POP);
  expect(matchedShare(between(frames, 0, 3.8))).toBeGreaterThan(0.35);
  expect(figure('pop on switching', popOf(frames))).toBeLessThan(0.03);
  const plain = watch({ ...routes().curve, duration: 9 }, options);
  expect(distance(frames.at(-1).joints.head, plain.at(-1).joints.head)).toBeLessThan(0.02);
});

test('the frame rate leaves no trace, and a snapshot replays the same frames', async () => {
  const options = { ...(await dressed()), preset: MATCHING };
  const take = routes().corner;
  const [slow, fast] = [20, 120].map((hz) => play(take, { ...options, hz }));
  for (const [i, { joints }] of slow.entries())
    expect(distance(joints.leftFoot, fast[6 * i].joints.leftFoot)).toBeLessThan(1e-6);

  const [first, second] = [0, 1].map(() => new Playback(takeOf(take), MATCHING));
  first.setAvatar(options.avatar, options.clips);
  first.playTo(1.9);
  second.setAvatar(options.avatar, options.clips);
  second.restore(JSON.parse(JSON.stringify(first.snapshot())));
  second.playTo(3);
  expect(
    distance(frameOf(3, second.character, true).joints.leftFoot, fast[360].joints.leftFoot),
  ).toBeLessThan(1e-6);
});

test("a platform's travel is no part of the path", async () => {
  const platforms = [{ center: [0, -0.5, 0], size: [40, 1, 40], travel: [40, 0, 0], period: 20 }];
  const frames = watch(
    { duration: 4, level: { boxes: [], platforms }, input: [{ t: 2, move: [0, 0.28] }] },
    await dressed(),
  );
  expect(frames.at(-1).position[0]).toBeGreaterThan(5);
  expect([frames[110].clip, frames.at(-1).clip]).toEqual(['idle', 'walk 1.4 m/s']);
});

test("a figure is matched on another controller's path, from its positions alone", async () => {
  const { avatar, clips } = await dressed();
  const tracker = new Tracker({ preset: MATCHING });
  const acted = new Figure(tracker, avatar, clips);
  const played = play(routes()['run and stop'], { hz: 60 }).map(({ position }) => {
    tracker.update(1 / 60, { position });
    acted.update(1 / 60);
    const hips = avatar.rig.nodes[0].getWorldPosition(new Vector3()).sub(acted.object.position);
    const hand = avatar.bone('rightHand').getWorldPosition(new Vector3()).sub(acted.object.position);
    return { clip: acted.matcher.playing?.data.name, hips: hips.toArray(), hand: hand.toArray() };
  });
  expect([10, 110, played.length - 1].map((i) => played[i].clip)).toEqual(['idle', 'run 5.0 m/s', 'idle']);
  expect(sharpest(played.map(({ hips }) => hips)).size).toBeLessThan(0.03);
  expect(sharpest(played.map(({ hand }) => hand)).size).toBeLessThan(MAX_HAND_POP);
});
