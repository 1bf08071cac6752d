import { readFileSync } from 'node:fs';
import { Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { expect, test } from 'vitest';
import { analyzeTrack } from '../../src/analysis/analyze.ts';
import { readBvhTrack } from '../../src/analysis/bvh-track.ts';
import { figure } from '../support/figure.js';
import { sample } from '../support/samples.js';
import { degrees, largest, mean, turnBetween } from '../support/scenes.js';

const CMU_UNIT = 0.056444;
const RUNNING_TURNS = [37, 38, 39, 40, 41, 42, 43, 44, 48, 49, 50, 51, 52, 53, 54].map(
  (take) => `16_${take}`,
);

const OTHER_TURNS = ['C11_RunTurnLeft90', 'C12_RunTurnLeft45', 'C13_RunTurnLeft135', 'C15_RunTurnRight45'];

const textOf = (context, name) => readFileSync(sample(context, `mocap/${name}.bvh`), 'utf8');
const analyze = (text) => analyzeTrack(readBvhTrack(text, CMU_UNIT));

/** The line from mid-feet to neck, sideways, averaged over a centred 0.7 s. Null near the ends. */
function realLeans(text) {
  const { skeleton, clip } = new BVHLoader().parse(text);
  const at = (name) => skeleton.getBoneByName(name).getWorldPosition(new Vector3());
  const poses = Array.from(clip.tracks[0].times, (_, frame) => {
    for (const track of clip.tracks) {
      const [bone, property] = track.name.split('.');
      skeleton.getBoneByName(bone)[property].fromArray(track.values, frame * track.getValueSize());
    }
    return { hips: at('Hips'), line: at('Neck').sub(at('LeftFoot').lerp(at('RightFoot'), 0.5)) };
  });
  const half = Math.round(0.35 / clip.tracks[0].times[1]);
  return poses.map((_, i) => {
    if (i <= half || i + half >= poses.length) return null;
    const line = poses.slice(i - half, i + half + 1).reduce((sum, pose) => sum.add(pose.line), new Vector3());
    const travel = poses[i + half].hips
      .clone()
      .sub(poses[i - half].hips)
      .setY(0)
      .normalize();
    return degrees(Math.atan2(line.x * travel.z - line.z * travel.x, line.y));
  });
}

test.for([
  ['the turns that it was tuned on', RUNNING_TURNS.map((name) => `mocap/${name}`), CMU_UNIT, 0.88],
  ["another runner's turns", OTHER_TURNS.map((name) => `mocap-accad/${name}`), 0.01, 0.75],
])(
  "lean from the hips' past alone follows the real lean, and is of its size, in %s",
  ([which, names, unit, least], context) => {
    const pairs = names.flatMap((name) => {
      const text = readFileSync(sample(context, `${name}.bvh`), 'utf8');
      const { frames } = analyzeTrack(readBvhTrack(text, unit));
      return realLeans(text).flatMap((real, i) => (real === null ? [] : [[real, frames[i].lean]]));
    });
    const means = [0, 1].map((k) => mean(pairs.map((pair) => pair[k])));
    const covariance = (a, b) => mean(pairs.map((pair) => (pair[a] - means[a]) * (pair[b] - means[b])));
    const r = covariance(0, 1) / Math.sqrt(covariance(0, 0) * covariance(1, 1));
    expect(figure(`lean against real lean in ${which}, r`, r)).toBeGreaterThanOrEqual(least);
    expect(
      figure(`lean against real lean in ${which}, slope`, covariance(0, 1) / covariance(0, 0)),
    ).toBeCloseTo(1, 0.3);
  },
);

test('a frame uses nothing later than itself', (context) => {
  const track = readBvhTrack(textOf(context, '16_51'), CMU_UNIT);
  expect(analyzeTrack({ points: track.points.slice(0, 70) }).frames).toEqual(
    analyzeTrack(track).frames.slice(0, 70),
  );
});

test('the jump of 2.4 m at the start of a brisk walk gives no lean or spin', (context) => {
  const { frames } = analyze(textOf(context, '07_12'));
  expect(largest(frames.map(({ lean }) => lean))).toBeLessThan(8);
  expect(
    largest(frames.slice(20).map(({ facing }) => turnBetween(facing, frames.at(-1).facing))),
  ).toBeLessThan(15);
});

test.for(['16_08', '16_57', '16_33', '127_05'])(
  'the facing holds when %s comes to a stop',
  (name, context) => {
    const frames = analyze(textOf(context, name)).frames.slice(40);
    expect(largest(frames.map(({ facing }) => turnBetween(facing, frames[0].facing)))).toBeLessThan(35);
  },
);

/** The mean error at 0.66 s of carrying on the last `span` frames' velocity, with or without their turn. */
function simpleError(tracks, span, turns) {
  const misses = tracks.flatMap((points) =>
    points.slice(37, -80).map(({ position }, k) => {
      const [i, seconds] = [k + 37, 0.66];
      const travel = (to, frames) =>
        points[to].position
          .clone()
          .sub(points[Math.max(1, to - frames)].position)
          .setY(0)
          .multiplyScalar(120 / Math.min(frames, to - 1));
      const [now, before] = [travel(i, span), travel(i - 24, span)];
      const half = turns
        ? (Math.atan2(now.x * before.z - now.z * before.x, now.dot(before)) / 0.2) * (seconds / 2)
        : 0;
      now
        .applyAxisAngle(new Vector3(0, 1, 0), half)
        .multiplyScalar(half ? (seconds * Math.sin(half)) / half : seconds);
      return now
        .add(position)
        .sub(points[i + 79].position)
        .setY(0)
        .length();
    }),
  );
  return mean(misses);
}

test.for([
  ['straight walks', ['16_15', '16_21', '16_31', '02_01', '07_04'], 0.1],
  ['running turns', RUNNING_TURNS, 0.59],
])(
  'history alone extrapolates %s as well as the better simple predictor',
  ([kind, names, published], context) => {
    const tracks = names.map((name) => readBvhTrack(textOf(context, name), CMU_UNIT).points);
    const errors = tracks
      .map((points) => analyzeTrack({ points }).extrapolation[1])
      .filter(({ frames }) => frames > 0);
    const ours =
      mean(errors.map((error) => error.mean * error.frames)) / mean(errors.map(({ frames }) => frames));
    const best = (turns) => Math.min(...[6, 12, 24, 36, 60].map((span) => simpleError(tracks, span, turns)));
    const simple = Math.min(
      figure(`${kind}: constant velocity, m`, best(false)),
      figure(`${kind}: constant turn, m`, best(true)),
    );
    expect(figure(`${kind}: ours, m`, ours)).toBeLessThanOrEqual(Math.min(simple, published));
  },
);
