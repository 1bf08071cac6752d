import { describe, expect, test } from 'vitest';
import { Companion } from '../../src/companion/index.ts';
import { Character } from '../../src/index.ts';
import { Playback } from '../../src/take/playback.ts';
import { between, box, play, takeOf, worldOf } from '../support/scenes.js';
import { apart, changes, levelOf, lost, party, pierced, retreatsIn, withAndWithout } from './party.js';

const stancesIn = (frames) => changes(frames, ({ companion }) => companion.stance);
const namesOf = (stances) => stances.map(([stance]) => stance);
const gapIn = ({ position, companion }) => apart(position, companion.position);
const speedIn = (frames) =>
  apart(frames[0].companion.position, frames.at(-1).companion.position) / (frames.at(-1).t - frames[0].t);
const BESIDE = { position: [1.5, 0, 0] };

/** A wall from z = 4 to 9, with a low way through it at x = 0. */
const tunnel = (width = 1.2, height = 1.3) => ({
  boxes: [...pierced(width, 4, 9).boxes, box([-width / 2, width / 2], [height, 2.5], [4, 9])],
});
/** The player crouches through the tunnel, stands, and walks a little further. */
const THROUGH = [
  { t: 0, move: [0, 1], crouch: true },
  { t: 6.6, move: [0, 0.4], crouch: false },
  { t: 8, move: [0, 0] },
];

describe('after the player', () => {
  test('it crouches a moment later, sneaks alongside, and stands a moment later', () => {
    const frames = play({
      duration: 16,
      input: [
        { t: 1, crouch: true },
        { t: 2, move: [0, 1] },
        { t: 14, crouch: false, move: [0, 0] },
      ],
      companion: BESIDE,
    });
    const stances = stancesIn(frames);
    expect(namesOf(stances)).toEqual(['stand', 'crouch', 'stand']);
    expect(stances[1][1]).toBeCloseTo(1.4, 1);
    expect(stances[2][1]).toBeCloseTo(14.5, 1);
    expect(speedIn(between(frames, 11, 14))).toBeCloseTo(1.5, 1);
    expect(Math.max(...between(frames, 11, 14).map(gapIn))).toBeLessThan(2.1);
  });

  test('taps of crouch leave it standing, and a glance over cover leaves it down', () => {
    const taps = (from, crouch) =>
      [0, 0.5, 1].flatMap((t) => [
        { t: from + t, crouch },
        { t: from + t + 0.3, crouch: !crouch },
      ]);
    const input = [...taps(0.5, true), { t: 3, crouch: true }, ...taps(4, false)];
    const stances = stancesIn(play({ duration: 7, input, companion: BESIDE }));
    expect(namesOf(stances)).toEqual(['stand', 'crouch']);
    expect(stances[1][1]).toBeGreaterThan(3);
  });

  test.each([
    ['sneaks on', [0, 1]],
    ['keeps still', [0, 0]],
  ])('far behind a player who %s, it stands, runs and crouches again, once', (_, move) => {
    const { companion, hold, gap } = party({ position: [1.5, 0, -14], stay: true });
    hold({ crouch: true }, 1);
    expect(companion.character.signals.stance).toBe('crouch');
    companion.stay = false;
    const seen = [];
    hold({ crouch: true, move }, 12, (t) => {
      const { stance, velocity } = companion.character.signals;
      seen.push({ t, stance, speed: velocity.length(), gap: gap() });
    });
    expect(namesOf(changes(seen, ({ stance }) => stance))).toEqual(['stand', 'crouch']);
    expect(Math.max(...seen.map(({ speed }) => speed))).toBeGreaterThan(4.5);
    expect(seen.findLast(({ stance }) => stance === 'stand').gap).toBeLessThan(3);
    expect(gap()).toBeLessThan(2.3);
  });

  test('crouched, it goes at the pace that it means to', () => {
    const frames = play({
      duration: 20,
      input: [{ t: 0, move: [0, 0.5], crouch: true }],
      companion: BESIDE,
    });
    expect(namesOf(stancesIn(frames))).toEqual(['stand', 'crouch']);
    expect(gapIn(frames.at(-1))).toBeLessThan(1.8);
  });

  test('it wades out to a player who crouches on the bank', () => {
    const frames = play({
      duration: 14,
      level: {
        boxes: [
          box([-30, 30], [-2, -0.9], [-30, 0]),
          box([-30, 30], [-2, -0.6], [-4, 0]),
          box([-30, 30], [-2, -0.3], [-3, 0]),
          box([-30, 30], [-2, 0], [-2, 30]),
        ],
        water: [box([-30, 30], [-2, -0.01], [-30, -2])],
      },
      input: [{ t: 0, crouch: true }],
      companion: { position: [1.5, -0.9, -10] },
    });
    expect(gapIn(frames.at(-1))).toBeLessThan(2.3);
    expect(frames.at(-1).companion.stance).toBe('crouch');
  });
});

describe('yielding', () => {
  test.each([0.6, 1.5, 3])('it gives way to a sneak at %d m/s without standing up', (crouchSpeed) => {
    const [frames, free] = withAndWithout({
      duration: 9,
      preset: { movement: { crouchSpeed } },
      input: [
        { t: 0, crouch: true },
        { t: 1, move: [0, 1] },
      ],
      companion: { position: [0.05, 0, 3], stay: true },
    });
    expect(retreatsIn(frames)).toEqual({ retreats: 1, redirects: 0 });
    expect(lost(frames, free)).toBe(0);
    expect(namesOf(stancesIn(frames))).toEqual(['stand', 'crouch']);
  });

  test('it backs out of a tunnel ahead of the player, in time', () => {
    const { player, companion, hold, events, position } = party({
      level: tunnel(1),
      start: [0, 0, 12],
      position: [0, 0, 0],
    });
    hold({ crouch: true }, 0.1);
    for (let i = 0; i < 100 && position.z < 7; i++) hold({ crouch: true }, 0.1);
    expect(companion.character.signals.stance).toBe('crouch');
    hold({ crouch: true, move: [0, -1] }, 8);
    expect(events.map(({ type }) => type)).toContain('yield');
    expect(player.signals.position.z).toBeCloseTo(12 - 8 * 1.5 + 0.056, 2);
  });

  test('it gets out of the way of a roll at the same moment, whatever the stick does', () => {
    const rollAt = (away, input) => {
      const { player, companion, hold } = party({ position: [0.05, 0, away], stay: true });
      hold({}, 0.5);
      player.play('dodge-roll');
      let yieldsAt = null;
      const watch = (t) => {
        if (companion.retreatPoint) yieldsAt ??= t;
      };
      hold((t) => (t < 0.5 ? input : {}), 2, watch);
      return { yieldsAt, end: player.signals.position.toArray() };
    };
    const free = rollAt(-5, {});
    expect(free.end[2]).toBeGreaterThan(2.5);
    for (const away of [1.5, 2.2, 2.9]) {
      const released = rollAt(away, {});
      expect(released).toEqual({ yieldsAt: expect.any(Number), end: free.end });
      expect(rollAt(away, { move: [0, 0.2] })).toEqual(released);
    }
  });
});

describe('standing clips', () => {
  const CROUCH = [{ t: 0, crouch: true }];

  test('it sneaks to a point of interest, stands to examine it, and crouches again', () => {
    const shelf = { name: 'shelf', position: [6, 0, 2], yaw: 90, clip: 'examine', duration: 2 };
    const frames = play({ duration: 18, input: CROUCH, companion: { ...BESIDE, interests: [shelf] } });
    const up = between(frames, 1, 12).filter(({ companion }) => companion.stance === 'stand');
    expect(up.length / 120).toBeGreaterThan(1.5);
    expect(apart(up[0].companion.position, shelf.position)).toBeLessThan(0.2);
    expect(namesOf(stancesIn(frames))).toEqual(['stand', 'crouch', 'stand', 'crouch']);
  });

  test('it fights standing', () => {
    const frames = play({
      duration: 9,
      input: CROUCH,
      companion: BESIDE,
      events: [
        { t: 1, enemy: [3, 0, 3] },
        { t: 6, enemy: null },
      ],
    });
    const stances = stancesIn(frames);
    expect(namesOf(stances)).toEqual(['stand', 'crouch', 'stand', 'crouch']);
    expect(stances[2][1]).toBeLessThan(1.1);
    expect(stances[3][1]).toBeGreaterThan(6);
  });

  test.each([
    ['listen', 'stand'],
    [undefined, 'crouch'],
  ])('in shared cover with the clip %s, its stance is %s', (clip, stance) => {
    const cover = {
      name: 'cover',
      center: [0, 0, 0],
      radius: 3,
      companion: [{ position: [2, 0, 1], yaw: 0, clip }],
    };
    const input = [...CROUCH, { t: 1, interact: true }];
    const { companion } = play({ duration: 6, input, companion: { ...BESIDE, arrangements: [cover] } }).at(
      -1,
    );
    expect(companion).toMatchObject({ arrangement: 'cover', stance });
  });
});

describe('low passages', () => {
  test.each([
    ['close behind', tunnel(), [1.5, 0, 0]],
    ['in a narrow one', tunnel(0.9), [-1.5, 0, 0]],
    ['in a wide one', tunnel(5), [1.5, 0, 0]],
    ['from far off', tunnel(), [25, 0, -45]],
  ])('it follows through a tunnel %s, and crouches once', (_, level, position) => {
    const [frames, free] = withAndWithout({ duration: 22, level, input: THROUGH, companion: { position } });
    const inside = frames.filter(({ companion }) => Math.abs(companion.position[2] - 6.5) < 2.8);
    expect(namesOf(stancesIn(inside))).toEqual(['crouch']);
    expect(speedIn(inside)).toBeGreaterThan(1.3);
    expect(namesOf(stancesIn(frames))).toEqual(['stand', 'crouch', 'stand']);
    expect(frames.at(-1).companion.position[2]).toBeGreaterThan(9.3);
    expect(gapIn(frames.at(-1))).toBeLessThan(2.5);
    expect(lost(frames, free)).toBe(0);
  });

  test('it crouches before the mouth, though the player has long stood up on the far side', () => {
    const { player, companion, hold, gap, position } = party({
      level: tunnel(),
      position: [5, 0, -6],
      stay: true,
    });
    hold({ move: [0, 1], crouch: true }, 8);
    hold({}, 2);
    expect([player.signals.stance, companion.character.signals.stance]).toEqual(['stand', 'stand']);
    companion.stay = false;
    const seen = [];
    hold({}, 12, (t) => seen.push({ t, z: position.z, stance: companion.character.signals.stance }));
    expect(namesOf(changes(seen, ({ stance }) => stance))).toEqual(['stand', 'crouch', 'stand']);
    const { z } = seen.find(({ stance }) => stance === 'crouch');
    expect(z).toBeGreaterThan(1);
    expect(z).toBeLessThan(3.4);
    expect(gap()).toBeLessThan(2.5);
  });

  test('made beside a player who is in a tunnel, it begins crouched on the floor', () => {
    const player = new Character({ world: worldOf(tunnel(5)) });
    for (let i = 0; i < 260; i++) player.update(1 / 60, { move: [0, 1], crouch: true });
    const { signals } = new Companion({ player }).character;
    expect(signals.stance).toBe('crouch');
    expect(signals.position.y).toBeCloseTo(0, 3);
    expect(signals.position.distanceTo(player.signals.position)).toBeGreaterThan(0.6);
  });

  test('a low passage is a wall until the player has crouched', () => {
    const { hold, position } = party({ level: tunnel(), start: [0, 0, 12], position: [0, 0, 0] });
    hold({}, 8);
    expect(position.z).toBeLessThan(4);
    hold({ crouch: true }, 0.1);
    hold({}, 8);
    expect(position.z).toBeGreaterThan(9.3);
  });

  test('it runs round a low slab where that is quicker than creeping under it', () => {
    const level = levelOf(box([-1, 1], [1.3, 1.5], [4, 9]));
    const { companion, hold, gap } = party({ level, start: [0, 0, 13], position: [0, 0, 0] });
    hold({ crouch: true }, 0.1);
    hold({}, 7, () => expect(companion.character.signals.stance).toBe('stand'));
    expect(gap()).toBeLessThan(2.5);
  });

  test('it comes out from under a slab once the player has stood up', () => {
    const frames = play({
      duration: 16,
      level: levelOf(box([0.5, 6], [1.3, 1.5], [3, 30])),
      input: [
        { t: 0, move: [0, 1], crouch: true },
        { t: 7, move: [0, 0] },
        { t: 11, crouch: false },
      ],
      companion: BESIDE,
    });
    expect(frames[11 * 120].companion.position[0]).toBeGreaterThan(1);
    expect(namesOf(stancesIn(frames))).toEqual(['stand', 'crouch', 'stand']);
  });

  test('a snapshot from any moment gives the same frames, with the tiles built or not', () => {
    const take = takeOf({
      duration: 14,
      level: tunnel(),
      input: THROUGH,
      companion: { position: [9, 0, -18] },
    });
    const [first, second] = [new Playback(take), new Playback(take)];
    const companionAt = (playback, t) => {
      playback.playTo(t);
      return playback.participants[0].describe().companion;
    };
    const moments = Array.from({ length: 40 }, (_, i) => {
      const snapshot = JSON.stringify(first.snapshot());
      return [snapshot, 0.331 * (i + 1), companionAt(first, 0.331 * (i + 1))];
    });
    expect(moments.at(-1)[2].position[2]).toBeGreaterThan(9);
    for (const [snapshot, t, expected] of moments.reverse()) {
      second.restore(JSON.parse(snapshot));
      expect(companionAt(second, t)).toEqual(expected);
    }
  });
});
