import { expect, test } from 'vitest';
import { figure } from '../support/figure.js';
import { between, distance, dressed, FORWARD, play, toward } from '../support/scenes.js';

// Recorded people brake with their ankles 0.48 to 0.63 legs apart, keep their pelvis 0.66 to 0.73 legs over the lower
// ankle in a sharp turn, and step aside by up to 1.12 legs.
const wearing = { ...(await dressed()), hz: 60 };
const leg = wearing.avatar.rig.legs[0].length;
const PHASES = [0, 0.09, 0.18, 0.27, 0.36, 0.45, 0.54, 0.63];
const stanceOf = ({ joints }) => distance(joints.leftFoot, joints.rightFoot) / leg;

/** The frames after a run's input changes, at each of several phases of its stride. */
const after = (input) =>
  PHASES.map((phase) =>
    play(
      {
        duration: 3.6,
        input: [
          { t: 0, ...FORWARD },
          { t: 2 + phase, ...input },
        ],
      },
      wearing,
    ).filter(({ t }) => t > 2 + phase),
  );
const brakingStances = (input) =>
  after(input).map((frames) => stanceOf(frames.find(({ velocity }) => velocity[2] < 5 / 4)));

test('a hard stop brakes on staggered feet', () => {
  expect(
    figure('ankles apart in a hard stop', Math.min(...brakingStances({ move: [0, 0] }))),
  ).toBeGreaterThan(0.45);
});

test('so does a reversal', () => {
  expect(
    figure('ankles apart in a reversal', Math.min(...brakingStances({ move: [0, -1] }))),
  ).toBeGreaterThan(0.45);
});

test('a sharp turn keeps the pelvis up', () => {
  const heights = after({ move: toward(90) })
    .flat()
    .map(({ joints }) => (joints.hips[1] - Math.min(joints.leftFoot[1], joints.rightFoot[1])) / leg);
  expect(figure('lowest pelvis in a sharp turn', Math.min(...heights))).toBeGreaterThan(0.62);
});

test('a gentle stop stays upright, with its feet together', () => {
  const frames = play(
    {
      duration: 4,
      input: [
        { t: 0, move: [0, 0.3] },
        { t: 2, move: [0, 0] },
      ],
    },
    wearing,
  );
  const heights = between(frames, 2).map(({ joints }) => joints.hips[1]);
  expect(figure('hips in a gentle stop', Math.min(...heights) / frames[0].joints.hips[1])).toBeGreaterThan(
    0.92,
  );
  expect(stanceOf(frames.at(-1))).toBeLessThan(0.32);
});

test('a cut plants the outer foot, wherever in the stride it begins', () => {
  for (const frames of after({ move: toward(90) })) {
    const heights = frames.slice(0, 36).map(({ joints }) => joints.rightToes[1]);
    expect(heights.filter((height) => height < 0.035).length).toBeGreaterThanOrEqual(4);
  }
});

test.for([90, -90])('a strafe at a run toward %d° does no splits', (yaw) => {
  const frames = play({ duration: 4, input: [{ t: 0, move: toward(yaw), face: 0 }] }, wearing);
  expect(figure('widest stance in a strafe', Math.max(...frames.map(stanceOf)))).toBeLessThan(1.1);
});
