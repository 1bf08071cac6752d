import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { depthIn, rubble, wander } from '../support/rubble.js';
import { distance, play } from '../support/scenes.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 12) }, (_, i) => i + 1);

test.each(SEEDS)('on rubble %d the body never enters a box, jumps or hangs in the air', (seed) => {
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
