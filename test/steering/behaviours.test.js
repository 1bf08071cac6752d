import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { arrive, avoid, evade, flee, pursue, seek, steer, Wander } from '../../src/companion/index.ts';

const DT = 1 / 60;
const at = (x, z) => new Vector3(x, 0, z);
const agentAt = (position, more) => ({
  position,
  velocity: new Vector3(),
  maxSpeed: 6,
  maxForce: 12,
  ...more,
});

function advance(agent, velocity, dt = DT) {
  agent.position.addScaledVector(steer(agent, [{ velocity, weight: 1 }], dt), dt);
}

test('seek and flee are opposite, at full speed, and finite on the spot', () => {
  const agent = agentAt(at(1, 1));
  expect(seek(agent, at(4, 5), new Vector3()).distanceTo(at(3.6, 4.8))).toBeLessThan(1e-12);
  expect(flee(agent, at(4, 5), new Vector3()).distanceTo(at(-3.6, -4.8))).toBeLessThan(1e-12);
  expect([seek, flee].map((behaviour) => behaviour(agent, at(1, 1), new Vector3()).length())).toEqual([0, 6]);
});

test("arrive's speed falls linearly inside the radius", () => {
  const speeds = [8, 4, 2, 1, 0].map((z) => arrive(agentAt(at(0, 0)), at(0, z), 4, new Vector3()).length());
  expect(speeds).toEqual([6, 6, 3, 1.5, 0]);
});

test.each([0.3, 2, 5])(
  'a last leg of 2 m at 6 m/s stops on the target, with a slowing radius of %d m',
  (radius) => {
    for (const dt of [1 / 30, 1 / 120]) {
      const agent = agentAt(at(0, 0), { velocity: at(0, 6) });
      let furthest = 0;
      for (let t = 0; t < 8; t += dt) {
        advance(agent, arrive(agent, at(0, 2), radius, new Vector3()), dt);
        furthest = Math.max(furthest, agent.position.z);
      }
      expect(furthest).toBeLessThan(2.001);
      expect(agent.position.z).toBeCloseTo(2, 3);
    }
  },
);

test('pursuit catches a crossing quarry sooner than seeking does, and never turns from an oncoming one', () => {
  const chase = (behaviour) => {
    const agent = agentAt(at(0, 0));
    const quarry = { position: at(-6, 8), velocity: at(4, 0) };
    let t = 0;
    for (; agent.position.distanceTo(quarry.position) > 0.5; t += DT) {
      advance(agent, behaviour(agent, quarry));
      quarry.position.addScaledVector(quarry.velocity, DT);
    }
    return t;
  };
  const pursuing = chase((agent, quarry) => pursue(agent, quarry, new Vector3()));
  expect(pursuing).toBeLessThan(0.9 * chase((agent, quarry) => seek(agent, quarry.position, new Vector3())));
  const charging = { position: at(0, 5), velocity: at(0, -20) };
  expect(pursue(agentAt(at(0, 0)), charging, new Vector3()).z).toBe(6);
  expect(evade(agentAt(at(0, 0)), charging, new Vector3()).z).toBe(-6);
});

test('evade runs from where the pursuer is going', () => {
  expect(evade(agentAt(at(0, 0)), { position: at(0, 5), velocity: at(3, 0) }, new Vector3()).x).toBeLessThan(
    -2,
  );
});

test('wishes mix by weight, within the limits of force and speed', () => {
  const agent = agentAt(at(0, 0));
  const wishes = [
    { velocity: at(4, 0), weight: 3 },
    { velocity: at(0, 4), weight: 1 },
  ];
  expect(steer(agent, wishes, 0.1).length()).toBeCloseTo(1.2, 12);
  expect(steer(agent, wishes, 1).distanceTo(at(3, 1))).toBeLessThan(1e-12);
  expect(steer(agent, [{ velocity: at(100, 0), weight: 1 }], 10).length()).toBeCloseTo(6, 12);
  expect(steer(agent, [], 10).length()).toBe(0);
});

test('a wander is its seed’s own, and turns both ways without a kink', () => {
  const turnsOf = (seed) => {
    const [agent, wander] = [agentAt(at(0, 0), { velocity: at(0, 6) }), new Wander(seed)];
    return Array.from({ length: 1800 }, () => {
      const before = agent.velocity.clone();
      advance(agent, wander.wish(agent, DT, new Vector3()));
      return before.cross(agent.velocity).y / 36;
    });
  };
  const turns = turnsOf(1);
  expect(turnsOf(1)).toEqual(turns);
  expect(turnsOf(2)).not.toEqual(turns);
  expect([
    Math.min(...turns) < -0.01,
    Math.max(...turns) > 0.01,
    Math.max(...turns.map(Math.abs)) < 0.04,
  ]).toEqual([true, true, true]);
});

test('two agents swap places along one line, without touching', () => {
  const ends = [at(0, 0), at(0, 8)];
  const agents = ends.map((end) => agentAt(end.clone(), { maxSpeed: 3 }));
  let nearest = Infinity;
  for (let t = 0; t < 8; t += DT) {
    const wishes = agents.map((agent, i) =>
      avoid(agent, agents[1 - i], 0.7, 1, arrive(agent, ends[1 - i], 1, new Vector3())),
    );
    for (const [i, agent] of agents.entries()) advance(agent, wishes[i]);
    nearest = Math.min(nearest, agents[0].position.distanceTo(agents[1].position));
  }
  expect(nearest).toBeGreaterThan(0.6);
  for (const [i, agent] of agents.entries())
    expect(agent.position.distanceTo(ends[1 - i])).toBeLessThan(0.01);
});
