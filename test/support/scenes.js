import { readFile } from 'node:fs/promises';
import { loadAvatar, loadBlendSet, playTake } from '../../src/index.ts';
import { readLevel } from '../../src/take/level.ts';
import { LevelInstance } from '../../src/take/level-instance.ts';

export const TICK = 1 / 120;
export const G = 9.81;
export const FLOOR = { center: [0, -0.5, 0], size: [2000, 1, 2000] };
export const FORWARD = { move: [0, 1] };

export const degrees = (radians) => (radians * 180) / Math.PI;
export const radians = (angle) => (angle * Math.PI) / 180;
export const toward = (yaw, length = 1) => [length * Math.sin(radians(yaw)), length * Math.cos(radians(yaw))];
export const turnBetween = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;
export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
/** Half the range, as in "swings ±8°". */
export const swing = (values) => (Math.max(...values) - Math.min(...values)) / 2;
export const between = (frames, from, to = Infinity) => frames.filter(({ t }) => t >= from && t <= to);

export const worldOf = (level) => new LevelInstance(readLevel(level)).world;
export const takeOf = (take) => ({ format: 'forestep-take', version: 1, ...take });
export const play = (take, options) => playTake(takeOf(take), { hz: 120, ...options });

/** Input that points the stick at `yawAt(t)` degrees on every tick. */
export function steer(duration, yawAt, length = 1) {
  return Array.from({ length: duration * 120 }, (_, i) => ({
    t: i / 120,
    move: toward(yawAt(i / 120), length),
  }));
}

/** A wide slab whose top passes through the origin, and rises toward +Z. */
export function slope(angle) {
  const tilt = radians(angle);
  return {
    center: [0, -0.5 * Math.cos(tilt), 0.5 * Math.sin(tilt)],
    size: [4000, 1, 4000],
    rotation: [-angle, 0, 0],
  };
}

/** A box by its ranges in x, y and z. */
export function box(...ranges) {
  return { center: ranges.map(([a, b]) => (a + b) / 2), size: ranges.map(([a, b]) => b - a) };
}

let clips;

/** Options for `play` that put an avatar on, by default the mannequin. */
export async function dressed(path) {
  clips ??= loadBlendSet(undefined, { read: readFile });
  return { avatar: await loadAvatar(path, { read: readFile }), clips: await clips, joints: true };
}
