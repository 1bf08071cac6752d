import { expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import { between, degrees, dressed, largest, play, swing, turnBetween } from '../support/scenes.js';
import { watch } from './matching/watch.js';

const wearing = { ...(await dressed()), hz: 60 };
const without = (name) => ({ ...wearing, preset: { animation: { [name]: false } } });

/** Degrees that the line between a pair of joints is turned to the left by. */
function yawOf({ joints }, pair) {
  const [left, right] = [joints[`left${pair}`], joints[`right${pair}`]];
  return degrees(Math.atan2(right[2] - left[2], left[0] - right[0]));
}

test('a turn on the spot is led by the chest, and the pelvis follows over several steps', () => {
  const take = { duration: 3, input: [{ t: 0.5, face: 170 }] };
  const reaches = (frames, pair) =>
    frames.find((frame) => Math.abs(turnBetween(yawOf(frame, pair), 170)) < 25).t - 0.5;
  const frames = play(take, wearing);
  const lifts = ['leftToes', 'rightToes'].flatMap((toe) =>
    frames.filter(({ joints }, i) => joints[toe][1] > 0.045 && frames[i - 1].joints[toe][1] <= 0.045),
  );
  expect(lifts.length).toBeGreaterThanOrEqual(3);
  expect(figure('seconds for the pelvis to turn 170°', reaches(frames, 'UpperLeg'))).toBeGreaterThan(0.55);
  expect(reaches(frames, 'UpperArm')).toBeLessThan(reaches(frames, 'UpperLeg') - 0.1);
  expect(reaches(play(take, without('turnSteps')), 'UpperLeg')).toBeLessThan(0.4);
});

test('the idle rests its weight on each foot in turn, and breathes', () => {
  const frames = play({ duration: 12 }, wearing);
  const sway = frames.map(({ joints }) => joints.hips[0]);
  expect(Math.max(...sway)).toBeGreaterThan(0.04);
  expect(Math.min(...sway)).toBeLessThan(-0.04);
  expect(swing(frames.map(({ joints }) => joints.leftToes[0]))).toBeLessThan(0.001);
  const shoulders = frames.map(
    ({ joints }) => joints.leftUpperArm[1] + joints.rightUpperArm[1] - 2 * joints.hips[1],
  );
  expect(swing(shoulders)).toBeGreaterThan(0.004);
});

test('kept waiting, it glances to both sides, but not while it aims', () => {
  const yawsOf = (input, options = wearing) => {
    const head = options.avatar.bone('head');
    const yaws = [];
    watch({ duration: 30, input }, options, (_, t) => {
      const [x, , z] = head.matrixWorld.elements.slice(8);
      if (t > 0) yaws.push({ t, yaw: degrees(Math.atan2(x, z)) });
    });
    return between(yaws, 0.1).map(({ yaw }) => turnBetween(yaws[0].yaw, yaw));
  };
  const idle = yawsOf([]);
  expect(Math.max(...idle)).toBeGreaterThan(18);
  expect(Math.min(...idle)).toBeLessThan(-18);
  expect(largest(yawsOf([{ t: 0, face: 0 }]))).toBeLessThan(9);
  expect(largest(yawsOf([], without('headLook')))).toBeLessThan(9);
});
