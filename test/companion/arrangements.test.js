import { expect, test } from 'vitest';
import { DOOR, ROOM, ROOM_PLACES } from '../../src/analysis/experiment/room.ts';
import { Character } from '../../src/index.ts';
import { figure } from '../support/figure.js';
import { seeded } from '../support/random.js';
import { play, radians, TICK, worldOf } from '../support/scenes.js';
import { apart, party } from './party.js';

const [MAP] = ROOM_PLACES.arrangements;
const inRadians = (role) => ({ ...role, yaw: radians(role.yaw) });
const arrangements = [{ ...MAP, player: inRadians(MAP.player), companion: MAP.companion.map(inRadians) }];

test(
  'in and out of the alcove 50 times, the player is free in the same tick and the doorway is left clear',
  { tags: 'long' },
  () => {
    const random = seeded(6);
    const { player, companion, hold, position, events } = party({
      level: ROOM,
      arrangements,
      start: [-3, 0, 2],
    });
    const twin = new Character({ world: worldOf(ROOM) });
    const { signals } = player;
    const walkTo = (x, z) => {
      const left = () => Math.hypot(x - signals.position.x, z - signals.position.z);
      for (let i = 0; i < 100 && left() > 0.45; i++)
        hold(
          { move: [x - signals.position.x, z - signals.position.z].map((part) => (0.6 * part) / left()) },
          0.05,
        );
    };
    let placed = 0;
    for (let visit = 0; visit < 50; visit++) {
      walkTo(-5.5, random(2.2, 3.8));
      walkTo(random(-8.2, -6.4), random(2.2, 3.8));
      hold({}, 0.3);
      hold({ interact: true }, 0.1);
      expect(companion.arrangement, JSON.stringify(events.at(-1))).toBe('map');
      // Some visits are cut short on the way in.
      const isWhole = visit % 3 > 0;
      if (!isWhole) hold({}, random(0, 1.5));
      for (let i = 0; isWhole && i < 20 && companion.clips[0] !== 'acknowledge'; i++) hold({}, 0.4);
      if (isWhole) {
        expect(companion.clips).toEqual(['acknowledge', 'map']);
        expect(apart(signals.position.toArray(), MAP.player.position)).toBeLessThan(0.15);
        expect(
          Math.min(...MAP.companion.map((role) => apart(position.toArray(), role.position))),
        ).toBeLessThan(0.2);
        placed++;
      }

      const input = { move: [1, random(-0.3, 0.3)] };
      twin.restore(player.snapshot());
      twin.update(TICK, input);
      hold(input, TICK);
      expect([companion.arrangement, companion.clips[1]]).toEqual([null, null]);
      expect(signals.velocity).toEqual(twin.signals.velocity);

      walkTo(-5.3, 3);
      walkTo(...(visit % 2 ? [random(-4, -2), random(4.5, 5.4)] : [random(-5, -1), random(-1, 4)]));
      hold({}, 3);
      expect(apart(position.toArray(), [DOOR.x, 0, DOOR.z])).toBeGreaterThan(0.8);
    }
    expect(figure('whole visits', placed)).toBe(33);
  },
  120_000,
);

test('a take starts it with interact, and a second press walks the player out by the authored way', () => {
  const frames = play({
    duration: 9,
    level: ROOM,
    start: { position: [-6.5, 0, 3] },
    companion: { ...ROOM_PLACES, position: [-4, 0, 1] },
    input: [0.2, 6].flatMap((t) => [
      { t, interact: true },
      { t: t + 0.1, interact: false },
    ]),
  });
  expect(frames[700].companion.arrangement).toBe('map');
  expect(frames[700].facing).toBeCloseTo(90, 0);
  expect(frames[700].companion.facing).toBeCloseTo(65, 0);
  expect(apart(frames.at(-1).position, MAP.player.exit[0])).toBeLessThan(0.15);
  expect(Math.min(...frames.map((frame) => apart(frame.position, frame.companion.position)))).toBeGreaterThan(
    0.62,
  );
});

const BENCH = {
  name: 'bench',
  center: [0, 0, 0],
  radius: 5,
  player: { position: [0, 0, 0], yaw: 0 },
  companion: [{ position: [1, 0, 0], yaw: 0 }],
};

test("one whose way in or out crosses the other's place is refused", () => {
  const refusal = (changes) =>
    play({
      duration: 0.1,
      input: [{ t: 0, interact: true }],
      companion: { arrangements: [{ ...BENCH, ...changes }] },
    }).at(-1).companion.event;
  expect(refusal({ companion: [{ ...BENCH.companion[0], exit: [[-2, 0, 0.3]] }] })).toMatchObject({
    type: 'refuse',
    detail: "bench: the companion's way out crosses the player's space",
  });
  expect(refusal({ player: { ...BENCH.player, entry: [[3, 0, 0]] } }).detail).toContain(
    "the player's way in crosses",
  );
  expect(refusal({}).type).toBe('arrange');
});

test.each([
  [[3, 0, 0], null, "bench: the player would cross the companion's space"],
  [[-2, 0, 0], [0, 0, 4], 'bench: the companion is busy'],
])('from %j, with an enemy at %j, it is refused and the player is left alone', (start, enemy, detail) => {
  const { player, companion, hold, events } = party({ arrangements: [BENCH], start });
  companion.setEnemy(enemy);
  hold({ interact: true }, 0.5);
  expect(events).toContainEqual({ type: 'refuse', detail });
  expect(player.signals.position.toArray()).toEqual(start);
});

test('in shared cover the player keeps control, and the companion changes ends', () => {
  const ends = [-1.5, 1.5].map((x) => ({ position: [x, 0, 0], yaw: 0, entry: [[x, 0, -1.2]] }));
  const { player, companion, hold, position } = party({
    arrangements: [{ name: 'cover', center: [0, 0, 0], radius: 2.5, companion: ends }],
    position: [3, 0, -2],
  });
  hold({ interact: true }, 4);
  expect(position.x).toBeCloseTo(1.5, 0);
  const input = { move: [0.3, 0] };
  expect(companion.guide(input)).toBe(input);
  hold(input, 1);
  hold({}, 6);
  expect(player.signals.position.x).toBeCloseTo(1.55, 1);
  expect([companion.arrangement, Math.round(position.x * 2)]).toEqual(['cover', -3]);
  hold({ move: [1, 0] }, 0.5);
  expect(companion.arrangement).toBeNull();
});
