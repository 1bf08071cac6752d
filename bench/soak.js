import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadAvatar, loadBlendSet, parseTake } from '../dist/index.js';
import { nextRandom } from '../dist/steering/random.js';
import { frameOf } from '../dist/take/frame.js';
import { Playback } from '../dist/take/playback.js';

const HZ = 30;

/** A player who roams the meadow, with a companion, fights, 50 elk and two wolves. */
function roaming(duration) {
  const dice = { seed: 7 };
  const random = (min = 0, max = 1) => min + (max - min) * nextRandom(dice);
  const [input, events] = [[], []];
  for (let t = 0; t < duration; t += random(0.3, 4)) {
    const [yaw, stick] = [random(0, 2 * Math.PI), random() < 0.25 ? 0 : random(0.2, 1)];
    const move = [stick * Math.sin(yaw), stick * Math.cos(yaw)];
    input.push({ t, move, jump: random() < 0.2, sprint: random() < 0.3, glide: random() < 0.2 });
  }
  for (let t = 20; t < duration; t += 90) {
    events.push(
      { t, enemy: [random(-20, 20), 0, random(-20, 20)] },
      { t: t + 5, companionHealth: 0.2 },
      { t: t + 12, enemy: null, companionHealth: 1 },
    );
  }
  return parseTake({
    format: 'forestep-take',
    version: 1,
    duration,
    level: 'meadow',
    start: { position: [0, 12, 0] },
    input,
    events,
    companion: { position: [2, 12, 0] },
    herd: { count: 50, center: [0, 40], wolves: [{ position: [0, 80] }, { position: [30, 70] }] },
  });
}

/** Plays for some seconds, and returns the megabytes in use at the end of each equal stretch. Throws on a NaN. */
export async function soak(seconds, stretches) {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const playback = new Playback(roaming(seconds));
  const clips = await loadBlendSet(undefined, { read: readFile });
  for (const member of [playback, ...playback.participants])
    member.setAvatar?.(await loadAvatar(undefined, { read: readFile }), clips);

  const megabytes = [];
  for (let frame = 1; frame <= seconds * HZ; frame++) {
    playback.playTo(frame / HZ);
    if (frame % HZ === 0) {
      const shown = [
        frameOf(frame / HZ, playback.character, true),
        playback.participants.map((participant) => participant.describe()),
      ];
      JSON.stringify(shown, (key, value) => {
        if (typeof value === 'number' && !Number.isFinite(value))
          throw new Error(`${key} is ${value} at ${frame / HZ} s`);
        return value;
      });
    }
    if (frame % ((seconds * HZ) / stretches) > 0) continue;
    // Array buffers are given back only by the collection after the one that finds them.
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    megabytes.push((heapUsed + arrayBuffers) / 1e6);
  }
  return megabytes;
}

export async function benchSoak() {
  const megabytes = await soak(3600, 12);
  return {
    ratios: {},
    lines: [
      'An hour in the meadow with a companion and 50 elk: MB in use, every five minutes',
      megabytes.map((value) => value.toFixed(1)).join(' '),
    ],
  };
}
