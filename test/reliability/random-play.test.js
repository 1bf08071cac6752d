/** @module-tag long */
import { expect, test } from 'vitest';
import { playtest } from '../../src/testing/index.ts';
import { figure } from '../support/figure.js';
import { sample } from '../support/samples.js';
import { dressed } from '../support/scenes.js';
import { wildLevel } from '../support/wild-levels.js';

/** Seeds below 100 are for tuning. Each case has five of its own above that, for a minute each. */
const CASES = [
  ['the mannequin', 'blend', {}],
  ['the mannequin', 'matching', {}],
  ['avatars/human_male.vrm', 'blend', {}],
  ['avatars/human_male.vrm', 'matching', {}],
  ['avatars/m2m_human-female.glb', 'blend', {}],
  ['avatars/m2m_human-female.glb', 'matching', {}],
  ['the mannequin', 'blend', { hz: 30, jitter: 0.3 }],
  ['the mannequin', 'blend', { hz: 144, jitter: 0.3 }],
].map((row, i) => [...row, 101 + 5 * i]);

test.for(CASES)(
  '%s by %s, with %o, seldom sinks or puts its torso in a wall',
  async ([name, animator, pace, first], context) => {
    const { avatar, clips } = await dressed(name === 'the mannequin' ? undefined : sample(context, name));
    const seeds = [0, 1, 2, 3, 4].map((i) => first + i);
    const preset = { animation: { animator } };
    const reports = seeds.map((seed) =>
      playtest({ avatar, clips, preset, level: wildLevel(seed), seed, minutes: 1, ...pace }),
    );
    const rates = Object.fromEntries(
      Object.keys(reports[0].counts).map((kind) => {
        const count = reports.reduce((sum, { counts }) => sum + counts[kind], 0);
        return [
          kind,
          figure(`${kind} a minute, ${name}, ${animator}, ${pace.hz ?? 60} Hz`, count / seeds.length),
        ];
      }),
    );
    expect(rates.sink + rates.torso).toBeLessThan(2);
    expect(rates.limb).toBeLessThan(4);
  },
);
