import { describe, expect, test } from 'vitest';
import { expectSamePose, legGap, lowest, SIDES, soleOf } from './body-checks.js';
import { loadClip, poseAt } from './clip-player.js';

const stand = poseAt(0, await loadClip('stand'));
const run = await loadClip('run');
const COUNT = 500;
const RUN_PHASE = { start: { left: 0, right: 0.5 }, stop: { left: 0.9, right: 0.4 } };

/** Metres from where the origin is at rest, at a time in the clip. */
const ORIGIN = {
  start: ({ distance, arrival }, time) => distance * (time / arrival) ** 2,
  stop: ({ distance, arrival }, time) => -distance * Math.max(0, 1 - time / arrival) ** 2,
};

describe.each([
  ['start', 'left', 0.9, 0.36],
  ['start', 'right', 0.9, 0.36],
  ['stop', 'left', 1, 0.4],
  ['stop', 'right', 1, 0.4],
])('%s-%s', async (kind, named, distance, arrival) => {
  const clip = await loadClip(`${kind}-${named}`);
  const other = SIDES.find((side) => side !== named);
  // A stop is read backward, so that both kinds go from standing to running.
  const frames = Array.from({ length: COUNT + 1 }, (_, i) => {
    const phase = kind === 'start' ? i / COUNT : 1 - i / COUNT;
    return { time: phase * clip.duration, pose: poseAt(phase, clip) };
  });
  const soles = (side) =>
    frames.map(({ time, pose }) =>
      soleOf(pose, side).map((point) => point.clone().setZ(point.z + ORIGIN[kind](clip, time))),
    );
  const leaves = (side) => soles(side).findIndex((sole) => lowest(sole) > 0.002);

  test('joins stand to the run, over the distance that the blend set gives', () => {
    expect(clip).toMatchObject({ distance, arrival });
    expectSamePose(frames[0].pose, stand);
    const running = poseAt(RUN_PHASE[kind][named], run);
    for (const joint of ['hips', 'leftFoot', 'rightFoot']) {
      expect(frames[COUNT].pose[joint].distanceTo(running[joint]), joint).toBeLessThan(0.1);
    }
  });

  test.each(SIDES)('the planted %s foot holds its standing place within 3 mm', (side) => {
    const places = soleOf(stand, side);
    for (const sole of soles(side).slice(0, leaves(side) - 2)) {
      const slips = sole.flatMap((point, i) => (point.y < 0.001 ? [point.distanceTo(places[i])] : []));
      expect(Math.max(0, ...slips)).toBeLessThan(0.003);
    }
  });

  test.each(SIDES)('the %s foot stays out of the ground, and its toe swings 3 cm clear', (side) => {
    expect(lowest(soles(side).flat())).toBeGreaterThan(-0.002);
    const margin = Math.ceil((0.035 * COUNT) / clip.duration);
    const swing = soles(side).slice(leaves(side) + margin, -margin);
    expect(lowest(swing.flatMap(([, ball, tip]) => [ball, tip]))).toBeGreaterThan(0.03);
  });

  test('the named foot acts first, and both are down when the origin is at rest', () => {
    const [first, second] = [named, other].map((side) => frames[leaves(side)].time);
    expect(first).toBeLessThan(second);
    expect(second).toBeLessThan(arrival);
  });

  test('the legs keep clear of each other', () => {
    expect(Math.min(...frames.map(({ pose }) => legGap(pose)))).toBeGreaterThan(0.1);
  });
});
