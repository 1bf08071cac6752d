import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseTake, playTake } from '../../src/index.ts';
import { Playback } from '../../src/take/playback.ts';
import { playAtRandom } from '../../tools/companion/random-play.ts';
import { figure } from '../support/figure.js';
import { dressed, play } from '../support/scenes.js';
import { apart, changes, party } from './party.js';

const STORED = parseTake(readFileSync(new URL('stored-take-1.json', import.meta.url), 'utf8'));

test('a stored take yields, shares a place, fights and flees, alike at any frame rate', () => {
  const frames = playTake(STORED, { hz: 120 });
  const events = changes(frames, ({ companion }) => companion.event?.type).map(([type]) => type);
  expect(events).toEqual(expect.arrayContaining(['yield', 'arrange', 'release', 'strike']));
  expect(frames.at(-1).companion.goal).toBe('retreat');
  for (const [i, frame] of playTake(STORED, { hz: 24 }).entries())
    expect(frame.companion).toEqual(frames[5 * i].companion);
});

test('a snapshot from any moment, through JSON and in another playback, gives the same frames and poses', async () => {
  const dress = async (playback) => {
    const { avatar, clips } = await dressed();
    playback.participants[0].setAvatar(avatar, clips);
    return playback;
  };
  const [first, second] = [await dress(new Playback(STORED)), await dress(new Playback(STORED))];
  const after = (playback, t) => {
    playback.playTo(t);
    const { character } = playback.participants[0].companion;
    const hand = character.avatar.bone('rightHand');
    hand.updateWorldMatrix(true, false);
    return JSON.stringify([
      playback.participants[0].describe(),
      playback.character.signals.position,
      hand.matrixWorld.elements,
    ]);
  };
  const moments = Array.from({ length: 30 }, (_, i) => {
    const snapshot = JSON.stringify(first.snapshot());
    return [snapshot, 0.451 * (i + 1), after(first, 0.451 * (i + 1))];
  });
  for (const [snapshot, t, expected] of moments.reverse()) {
    second.restore(JSON.parse(snapshot));
    expect(after(second, t)).toBe(expected);
  }
});

test("a game's long, short and empty frames scatter nobody", () => {
  const { player, companion, gap } = party();
  for (let i = 0; i < 120; i++) {
    const dt = [1 / 30, 0, 1 / 240, i % 40 === 3 ? 5 : 1 / 60][i % 4];
    player.update(dt, companion.guide({ move: [0, 1] }));
    companion.update(dt);
    expect(companion.character.signals.time).toBeCloseTo(player.signals.time, 9);
    expect(gap()).toBeGreaterThan(0.59);
  }
  expect(gap()).toBeLessThan(5);
});

test('a dismissed companion is no longer solid', () => {
  const { player, companion } = party({ position: [0, 0, 2] });
  companion.dismiss();
  for (let i = 0; i < 60; i++) player.update(1 / 60, { move: [0, 1] });
  expect(player.signals.position.z).toBeGreaterThan(4);
});

test('it rides a platform, and keeps its spot there', () => {
  const { position, companion } = play({
    duration: 3,
    level: { platforms: [{ center: [0, -0.25, 0], size: [8, 0.5, 8], travel: [12, 0, 0] }] },
    companion: { position: [2, 0, 0], stay: true },
  }).at(-1);
  expect(position[0]).toBeCloseTo(9, 2);
  expect(apart(companion.position, [11, 0, 0])).toBeLessThan(0.05);
});

test(
  'in ten minutes of random play it is never in a wall, off the mesh or stuck',
  { tags: 'long' },
  () => {
    const { inWall, inPlayer, offMesh, stuck, retreats } = playAtRandom(1001, 600);
    expect(retreats).toBeGreaterThan(20);
    expect(Math.max(inWall, inPlayer)).toBeLessThan(0.001);
    // The mesh stops up to two of its 7.5 cm cells short of where the body touches a wall.
    expect(figure('off the mesh', offMesh)).toBeLessThan(0.15);
    expect(figure('stood while far', stuck)).toBeLessThan(3);
  },
  180_000,
);
