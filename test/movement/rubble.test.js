import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { depthIn, rubble, wander } from '../support/rubble.js';
import { box, distance, dressed, play } from '../support/scenes.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 12) }, (_, i) => i + 1);

function onEachSeed(title, check) {
  test.each(SEEDS.slice(0, 2))(title, check);
  test.each(SEEDS.slice(2))(title, { tags: 'long' }, check);
}

onEachSeed('on rubble %d the body never enters a box, jumps or hangs in the air', (seed) => {
  const random = seeded(seed);
  const boxes = rubble(random);
  const frames = play({
    duration: 30,
    level: { boxes },
    start: { position: [0, 6, 0] },
    input: wander(random, 30),
  });
  const depthAt = depthIn(boxes);
  let airborne = 0;
  for (const [i, { t, position, mode }] of frames.entries()) {
    expect(depthAt(position), `depth at ${t}`).toBeLessThan(0.001);
    if (i > 0) expect(distance(position, frames[i - 1].position), `step at ${t}`).toBeLessThan(0.5);
    airborne = mode === 'air' ? airborne + 1 : 0;
    expect(airborne, `ticks in the air at ${t}`).toBeLessThan(480);
  }
});

onEachSeed('in flooded rubble %d, under odd settings, every signal and joint is finite', async (seed) => {
  const random = seeded(500 + seed);
  const odd = (min, max) => min * (max / min) ** random();
  const movement = {
    runSpeed: odd(0.1, 60),
    glideSpeed: odd(0.1, 60),
    swimSpeed: odd(0.1, 20),
    acceleration: odd(0.5, 200),
    braking: odd(0.5, 200),
    gravity: odd(1, 60),
    waterDrag: odd(0.1, 20),
    maxSlope: random(0, 89),
    stepHeight: random(0, 1),
  };
  const boxes = rubble(random);
  const level = { boxes, water: [box([-13, 3], [0, random(0.5, 4)], [-13, 13])] };
  const input = wander(random, 15).map((entry) => ({
    ...entry,
    glide: random() < 0.5,
    pitch: random(-1, 1),
    face: random() < 0.2 ? random(0, 360) : null,
  }));
  const frames = play(
    { duration: 15, level, start: { position: [0, 6, 0] }, preset: { movement }, input },
    { ...(await dressed()), hz: 47 },
  );
  const depthAt = depthIn(boxes);
  for (const frame of frames) {
    JSON.stringify(frame, (key, value) => {
      if (typeof value === 'number' && !Number.isFinite(value))
        throw new Error(`${key} is ${value} at ${frame.t}`);
      return value;
    });
    // Between ticks the position is on a chord, which at speed cuts a corner.
    expect(depthAt(frame.position), `depth at ${frame.t}`).toBeLessThan(0.15);
    expect(distance(frame.joints.hips, frame.position), `hips at ${frame.t}`).toBeLessThan(1.8);
  }
});
