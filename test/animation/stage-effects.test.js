import { Vector3 } from 'three';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { ClipWarping } from '../../src/animation/matching/clip-warping.ts';
import { PhaseSync } from '../../src/animation/matching/phase-sync.ts';
import { PivotWindUp } from '../../src/animation/stages/pivot.ts';
import { Reactions } from '../../src/animation/stages/reactions.ts';
import { WallBrace } from '../../src/animation/stages/wall-brace.ts';
import { Playback } from '../../src/take/playback.ts';
import { figure } from '../support/figure.js';
import { aroundBody } from '../support/posture.js';
import { walk } from '../support/routes.js';
import {
  between,
  box,
  degrees,
  distance,
  dressed,
  FLOOR,
  FORWARD,
  largest,
  mean,
  play,
  takeOf,
  toward,
} from '../support/scenes.js';
import { withoutStage } from '../support/without-stage.js';
import { MATCHING, median } from './matching/watch.js';

let worn;
beforeAll(async () => {
  worn = await dressed();
});
afterEach(() => vi.restoreAllMocks());

test('running squarely at a wall, both hands are up when it gets there', () => {
  const take = {
    duration: 2,
    level: { boxes: [FLOOR, box([-3, 3], [0, 3], [4, 5])] },
    input: [{ t: 0, ...FORWARD }],
  };
  const lowerHand = () => {
    const { joints } = play(take, worn).find(({ position }) => position[2] > 3.699);
    return Math.min(joints.leftHand[1], joints.rightHand[1]);
  };
  expect(figure('braced hand', lowerHand())).toBeGreaterThan(1.15);
  expect(figure('unbraced', withoutStage(WallBrace, lowerHand))).toBeLessThan(1.15);
});

test.each([170, -170])('before a reversal to %d°, the chest winds up to that side', (yaw) => {
  const take = {
    duration: 1.3,
    input: [
      { t: 0, ...FORWARD },
      { t: 1, move: toward(yaw) },
    ],
  };
  const chestYaw = () => {
    const frame = play(take, worn).findLast(({ pivot }) => pivot);
    const { x, z } = new Vector3(...aroundBody(frame, 'leftUpperArm')).sub(
      new Vector3(...aroundBody(frame, 'rightUpperArm')),
    );
    return degrees(Math.atan2(-z, x));
  };
  expect(
    figure('wind-up', Math.sign(yaw) * (chestYaw() - withoutStage(PivotWindUp, chestYaw))),
  ).toBeGreaterThan(5);
});

test('a glide answers a change of bank with its limbs, and a steady one not at all', () => {
  const input = [
    { t: 0, glide: true, ...FORWARD },
    { t: 6, move: toward(80) },
  ];
  const take = { duration: 7, start: { position: [0, 200, 0] }, input };
  const [own, plain] = [play(take, worn), withoutStage(Reactions, () => play(take, worn))];
  const answer = (from, to) =>
    largest(
      between(own, from, to).map(({ t, joints }) =>
        distance(joints.leftHand, plain[Math.round(120 * t)].joints.leftHand),
      ),
    );
  expect(answer(5.5, 5.9)).toBeLessThan(0.005);
  expect(figure('answer', answer(6, 7))).toBeGreaterThan(0.04);
});

test('with the feet unlocked, warping a matched clip is what keeps them from skating', () => {
  const preset = { animation: { animator: 'matching', footLocking: false }, movement: { runSpeed: 10 } };
  const take = { duration: 4, input: [{ t: 0, ...FORWARD }] };
  const skate = () => {
    const frames = between(walk(take, { ...worn, preset }).frames, 1);
    const steps = frames
      .slice(1)
      .map(({ joints }, i) => [joints.leftToes[1], joints.leftToes[2] - frames[i].joints.leftToes[2]]);
    return median(steps.filter(([height]) => height < 0.035).map(([, metres]) => 60 * Math.abs(metres)));
  };
  const warped = skate();
  vi.spyOn(ClipWarping.prototype, 'fit').mockImplementation(() => {});
  expect(figure('warped', warped)).toBeLessThan(figure('unwarped', skate()) / 2);
});

test("under motion matching, the gait's phase keeps to the matched footfalls", () => {
  const phaseError = () => {
    const playback = new Playback(takeOf({ duration: 8, input: [{ t: 0, move: [0, 0.7] }] }), MATCHING);
    playback.setAvatar(worn.avatar, worn.clips);
    playback.playTo(2);
    let phase = 0;
    const errors = [];
    playback.character.addStage({
      name: 'read',
      evaluate({ gaitPhase }) {
        phase = gaitPhase;
      },
    });
    playback.character.on(
      'footstep',
      ({ foot }) => foot === 'left' && errors.push(Math.min(phase, 1 - phase)),
    );
    playback.playTo(8);
    return mean(errors);
  };
  expect(figure('phase', phaseError())).toBeLessThan(0.05);
  vi.spyOn(PhaseSync.prototype, 'update').mockImplementation(() => {});
  expect(figure('unsynced', phaseError())).toBeGreaterThan(0.1);
});
