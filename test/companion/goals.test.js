import { expect, test } from 'vitest';
import { play } from '../support/scenes.js';
import { apart, changes, party } from './party.js';

const goalsIn = (frames) => changes(frames, ({ companion }) => companion.goal);
const wobble = (from, count, entry) =>
  Array.from({ length: count }, (_, i) => ({ t: from + i * 0.25, ...entry(i % 2) }));

test.each([30, 120])(
  'it follows, helps, retreats and chooses again, with no other change, at %d Hz',
  (hz) => {
    const events = [
      { t: 1, enemy: [3, 0, 4] },
      ...wobble(2, 12, (odd) => ({ companionHealth: odd ? 0.26 : 0.39 })),
      { t: 5 + 1 / 30, companionHealth: 0.24 },
      ...wobble(6, 8, (odd) => ({ companionHealth: odd ? 0.26 : 0.39 })),
      { t: 9, companionHealth: 0.41 },
    ];
    const goals = goalsIn(play({ duration: 11, companion: { position: [2, 0, 0] }, events }, { hz }));
    expect(goals.map(([goal]) => goal)).toEqual(['follow', 'help', 'retreat', 'help']);
    for (const [i, t] of [0, 1, 5 + 1 / 30, 9].entries()) expect(goals[i][1]).toBeCloseTo(t, 9);
  },
);

test('a wobbling engagement changes nothing, and flaps without the bonus', () => {
  const run = (bonus) =>
    goalsIn(
      play({
        duration: 6,
        preset: { companion: { goals: { bonus } } },
        companion: { position: [20, 0, 0], stay: true },
        events: [
          { t: 0, enemy: [20, 0, 6], engagement: 0.4 },
          ...wobble(1, 20, (odd) => ({ engagement: odd ? 0.4 : 0.6 })),
        ],
      }),
    );
  expect(run(0.15)).toEqual([['follow', 0]]);
  expect(run(0)).toHaveLength(21);
});

test('the distance is averaged at 10 Hz, and near is latched between 4 m and 6 m', () => {
  const { player, companion, hold } = party({ position: [0, 0, 0], start: [0, 0, 3], stay: true });
  hold({}, 0.1);
  player.teleport([0, 0, 5]);
  hold({}, 0.3);
  expect(companion.facts.distance).toBeCloseTo(5 - 2 * 0.7 ** 3, 9);
  const nearAt = (z) => {
    player.teleport([0, 0, z]);
    hold({}, 2);
    return companion.facts.near;
  };
  expect([5.9, 6.1, 4.1, 3.9].map(nearAt)).toEqual([1, 0, 0, 1]);
  expect(companion.scores).toEqual({ follow: 0.25 + 0.15, help: 0, retreat: 0 });
});

test('a retreat cuts off a blow, whatever the bonus; it flees, recovers and returns', () => {
  const { companion, hold, events, position } = party({
    position: [2, 0, 0],
    preset: { companion: { goals: { bonus: 10 } } },
  });
  companion.setEnemy([3, 0, 0], 1);
  delete companion.repertoire.goals.follow;
  hold({}, 0.3);
  expect(companion.clips[0]).toBe('attack');
  companion.health = 0.2;
  expect(companion.goal).toBe('retreat');
  hold({}, 3);
  expect(events.map(({ type }) => type)).not.toContain('strike');
  expect(apart(position.toArray(), [3, 0, 0])).toBeGreaterThan(8);
  expect(companion.clips[0]).toBe('recover');
  hold({}, 8);
  expect(companion.health).toBeGreaterThan(0.4);
  expect(events.at(-1).type).toBe('strike');
});

test('the fight fades as the player breaks off', () => {
  const { companion, hold, gap } = party({ position: [2, 0, 0] });
  companion.setEnemy([3, 0, 0]);
  hold({}, 1);
  expect(companion.goal).toBe('help');
  hold({ move: [-1, 0] }, 3);
  hold({}, 4);
  expect(companion.goal).toBe('follow');
  expect(gap()).toBeLessThan(3);
});

test('with its only action taken away it stands, and given it back it resumes', () => {
  const { companion, hold, position, gap } = party({ position: [12, 0, 0] });
  const { actions } = companion.repertoire;
  const { moveToPlayer } = actions;
  hold({}, 0.5);
  delete actions.moveToPlayer;
  hold({}, 1);
  const stood = position.clone();
  hold({}, 1);
  expect([companion.goal, companion.action, position]).toEqual(['follow', null, stood]);
  actions.moveToPlayer = moveToPlayer;
  hold({}, 6);
  expect(gap()).toBeLessThan(2.5);
});

test("a game's own goal is planned through its own actions, by the cheapest way", () => {
  const camp = { wood: false, lit: false, done: [] };
  const errand = (name, point, fact) => (self) => {
    if (!self.moveTo(point, 4)) return;
    camp[fact] = true;
    camp.done.push(name);
  };
  const { companion, hold } = party({
    facts: { hasWood: { read: () => camp.wood }, fireLit: { read: () => camp.lit } },
    goals: { warmUp: { priority: 1, factor: (facts) => 1 - facts.fireLit, wants: { fireLit: true } } },
    actions: {
      fell: { gives: { hasWood: true }, cost: 5, run: errand('fell', [-5, 0, 0], 'wood') },
      gather: { gives: { hasWood: true }, run: errand('gather', [5, 0, 0], 'wood') },
      light: { needs: { hasWood: true }, gives: { fireLit: true }, run: errand('light', [0, 0, 4], 'lit') },
    },
  });
  hold({}, 6);
  expect(camp.done).toEqual(['gather', 'light']);
  expect(companion.goal).toBe('follow');
});

test('faults in what a game declares are named', () => {
  const run = () => {};
  expect(() => party({ actions: { hug: { gives: { neer: true }, run } } })).toThrow(
    'actions.hug.gives: unknown fact "neer"; did you mean "near"?',
  );
  expect(() => party({ facts: { mood: { read: () => undefined } } })).toThrow(
    'facts.mood: expected a finite number',
  );
  expect(() => party({ policy: 'pasage' })).toThrow('did you mean "passage"?');
  expect(() => party({ zones: [{ name: 'a', center: [0, 0], radius: 1 }] })).toThrow('zones[0].center');
  expect(() => Object.assign(party().companion, { health: 30 })).toThrow(
    'health: expected a number from 0 to 1, got 30',
  );
  expect(() => play({ duration: 0, companion: {}, events: [{ t: 0, health: 1 }] })).toThrow(
    'events[0]: unknown key "health"',
  );
});
