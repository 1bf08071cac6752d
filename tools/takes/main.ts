import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { loadBlendSet } from '../../src/character/load.js';
import type { Signals } from '../../src/prediction/signals.js';
import { dummiesOf, dummyPost, warpToward } from '../../src/studio/sparring/dummy-posts.js';
import type { PlayEntry } from '../../src/take/clip-script.js';
import type { Box } from '../../src/take/level-data.js';
import { Pilot, toward } from './pilot.js';

const RELEASE = { move: [0, 0] };
const AHEAD = { move: [0, 1] };
const ORIGIN = { position: [0, 0, 0], yaw: 0 };
const STONE = '#aab4c0';
const FLOOR = { center: [0, -0.5, 0], size: [400, 1, 400] };

function terrace(from: number, to: number, height: number): Box {
  return { center: [0, height / 2, (from + to) / 2], size: [4, height, to - from], color: STONE };
}

/** Follows a sine wave that passes the poles on alternate sides. */
function weave({ position: { x, z } }: Signals): { move: number[] } {
  const phase = (Math.PI * (z + 0.3 - 7)) / 6.5;
  const width = 1.1 * Math.min(1, Math.max(0, (z - 0.5) / 5), Math.max(0, (33 - z) / 5));
  return {
    move: toward(Math.atan((-width * Math.PI * Math.sin(phase)) / 6.5 + 0.4 * (width * Math.cos(phase) - x))),
  };
}

const tour = new Pilot({ position: [0, 0, 0], yaw: 0 })
  .hold(1, RELEASE)
  .until(({ position }) => position.z > 50, weave)
  .hold(0.1, { move: [0, 1], jump: true })
  .until(
    ({ position }) => position.z > 61,
    () => ({ move: [0, 1], jump: false }),
  )
  .hold(1.6, RELEASE)
  .hold(0.1, { jump: true })
  .hold(1.6, { jump: false })
  .goTo(9, 62)
  .goTo(12, 52)
  .goTo(12, 39.5)
  .hold(0.8, RELEASE)
  .until(
    ({ position }) => position.z > 47,
    () => ({ move: [0, 1], sprint: true }),
  )
  .hold(1, RELEASE)
  .until(
    ({ position }) => position.z < 41,
    () => ({ move: [0, -1] }),
  )
  .hold(0.1, { sprint: false })
  .goTo(12, 28)
  .hold(0.8, { move: [0, 1] })
  .goTo(12, 22, 1, 20)
  .hold(1.2, { move: [0, -1], sprint: true })
  .until(
    ({ position }) => position.z < 2.7,
    () => ({ move: [0.08, -1], sprint: false }),
  )
  .hold(2, RELEASE);

const cliff = new Pilot({ position: [-10, 0, 8], yaw: -90 })
  .hold(0.8, RELEASE)
  .until(
    ({ position }) => position.x < -22.6,
    () => ({ move: [-1, 0], sprint: true }),
  )
  .hold(0.5, { jump: true })
  .hold(1, { jump: false, sprint: false, glide: true })
  .hold(1.3, { move: toward(-0.35) })
  .hold(1.5, { move: toward(-1.9) })
  .hold(0.8, { move: [-1, 0], pitch: 1 })
  .until(
    ({ mode }) => mode === 'swim',
    () => ({ pitch: -1 }),
  )
  .hold(5, { pitch: 0, glide: false })
  .hold(2, RELEASE)
  .hold(1.5, { move: toward(-0.6) })
  .hold(1.5, { move: toward(-1.9), pitch: -1 })
  .hold(2, { move: [-1, 0], pitch: 1 })
  .until(
    ({ position }) => position.y > -17.8,
    () => ({ pitch: 0 }),
  )
  .hold(2, RELEASE);

const slalom = new Pilot(ORIGIN)
  .hold(0.5, RELEASE)
  .until(({ position }) => position.z > 32, weave)
  .hold(1.2, RELEASE);

const flicks = new Pilot(ORIGIN, 'flat').hold(0.3, RELEASE).hold(1.2, AHEAD);
for (const [lasting, count] of [
  [0.15, 15],
  [0.1, 21],
]) {
  flicks.hold(0.05, { move: toward(-Math.PI / 4) });
  for (let i = 0; i < count; i++) flicks.hold(lasting, { move: toward(((-1) ** i * Math.PI) / 4) });
  flicks.hold(0.05, { move: toward(-Math.PI / 4) }).hold(1.2, AHEAD);
}
flicks.goTo(14, 44, 1, 1.2).hold(1.2, RELEASE);

/** Terraces that fall by 1, 3 and 8 m. */
const drops = new Pilot(
  { position: [0, 12, 0], yaw: 0 },
  { boxes: [FLOOR, terrace(-3, 6, 12), terrace(6, 16, 11), terrace(16, 29, 8)] },
)
  .hold(0.5, RELEASE)
  .until(
    ({ position }) => position.y < 0.01,
    () => AHEAD,
  )
  .hold(1.2, AHEAD)
  .hold(1.5, RELEASE);

/** A jump that would land on a lower ledge is steered off it, and falls the whole way. */
const airControl = new Pilot(
  { position: [0, 7, 0], yaw: 0 },
  { boxes: [FLOOR, terrace(-3, 6, 7), { ...terrace(9, 14, 5.5), size: [1.6, 5.5, 5], color: '#4f9e9a' }] },
)
  .hold(0.5, RELEASE)
  .until(
    ({ position }) => position.z > 5.4,
    () => AHEAD,
  )
  .hold(0.5, { jump: true })
  .until(
    ({ mode }) => mode === 'ground',
    () => ({ jump: false, move: toward(1.1) }),
  )
  .hold(0.6, {})
  .hold(1.5, RELEASE);

const stops = new Pilot(ORIGIN, 'flat').hold(0.4, RELEASE);
for (const input of [{ move: [0, 0.3] }, AHEAD, { ...AHEAD, sprint: true }])
  stops.hold(1.8, input).hold(1.6, { ...RELEASE, sprint: false });
stops
  .hold(1.3, AHEAD)
  .hold(1.5, { move: [0, -1] })
  .hold(1.5, RELEASE);

const wall = new Pilot(ORIGIN, {
  boxes: [
    FLOOR,
    { center: [4, 1.3, 11], size: [0.5, 2.6, 22], color: STONE },
    { center: [0, 1.3, 22], size: [8.5, 2.6, 0.5], color: STONE },
  ],
})
  .hold(0.5, RELEASE)
  .hold(2.8, { move: toward(0.42) })
  .hold(0.7, { move: toward(-0.45) })
  .hold(2.6, AHEAD)
  .hold(1, RELEASE);

const platforms = new Pilot({ position: [28, 0, 2], yaw: 0 })
  .hold(0.5, RELEASE)
  .goTo(28, 7.5, 0.3)
  .hold(3, RELEASE)
  .goTo(30, 19, 0.8, 6)
  .until(
    ({ time }) => time > 10.6,
    () => RELEASE,
  )
  .goTo(30, 22.8, 0.4)
  .hold(5.5, RELEASE)
  .hold(1, AHEAD)
  .hold(1, RELEASE);

/** A tunnel 1.3 m high and 4 m long. The side that the camera looks in from has only a kerb. */
const crouch = new Pilot(ORIGIN, {
  boxes: [
    FLOOR,
    { center: [0, 1.45, 7], size: [2.2, 0.3, 4], color: STONE },
    { center: [0.95, 0.65, 7], size: [0.3, 1.3, 4], color: STONE },
    { center: [-0.95, 0.04, 7], size: [0.3, 0.08, 4], color: STONE },
  ],
})
  .hold(0.5, RELEASE)
  .until(
    ({ position }) => position.z > 2.6,
    () => ({ move: [0, 0.6] }),
  )
  .until(
    ({ position }) => position.z > 6.4,
    () => ({ ...AHEAD, crouch: true }),
  )
  .hold(0.6, RELEASE)
  .hold(0.8, { crouch: false })
  .until(
    ({ position }) => position.z > 11.5,
    () => ({ move: [0, 0.8] }),
  )
  .hold(1, RELEASE)
  .hold(0.7, { crouch: true, face: -90 })
  .hold(1.6, AHEAD)
  .hold(1.4, { move: [0, -1] })
  .hold(1, { move: toward(Math.PI / 4) })
  .hold(0.8, RELEASE)
  .hold(1.2, { crouch: false, face: null });

const yard = { boxes: [FLOOR, dummyPost(0, 4)] };
const [dummy] = dummiesOf(yard);
const blow =
  (clip: string) =>
  ({ position }: Signals): PlayEntry => ({ clip, warp: warpToward(dummy, position) });

/** Slashes from near, from far and from the side, then a combo, and rolls between them. */
const swordFight = new Pilot(ORIGIN, yard)
  .withClips(await loadBlendSet(undefined, { read: readFile }))
  .hold(0.5, RELEASE)
  .hold(0.8, { stance: 'sword' })
  .until(
    ({ position }) => position.z > 2,
    () => ({ move: [0, 0.3] }),
  )
  .hold(0.4, RELEASE)
  .play(blow('sword-slash'))
  .hold(1.3, RELEASE)
  .hold(1.2, { move: toward(-2.6, 0.35), face: 0 })
  .hold(0.5, { ...RELEASE, face: null })
  .play(blow('sword-slash'))
  .hold(1.3, RELEASE)
  .play(() => ({ clip: 'dodge-roll', yaw: 60 }))
  .hold(1.6, RELEASE)
  .hold(0.7, { move: toward(-0.3, 0.3) })
  .hold(0.4, RELEASE)
  .play(blow('sword-backslash'))
  .hold(1.3, RELEASE)
  .hold(1.1, { move: toward(-0.4, 0.35), face: -150 })
  .hold(0.4, { ...RELEASE, face: null })
  .play(blow('sword-slash'))
  .hold(0.6, RELEASE)
  .play(blow('sword-backslash'))
  .hold(0.6, RELEASE)
  .play(blow('sword-slash'))
  .hold(0.8, RELEASE)
  .play(() => ({ clip: 'dodge-roll', yaw: -100 }))
  .hold(1.5, RELEASE)
  .hold(1, { stance: null });

/** Two walls to vault, then terraces that rise by 1.1 and 2.1 m, and by 3.6 m with a ladder. */
const obstacleCourse = new Pilot(ORIGIN, {
  boxes: [
    FLOOR,
    terrace(7, 7.25, 0.7),
    terrace(15, 15.375, 1.15),
    terrace(23, 29, 1.1),
    terrace(29, 34, 3.2),
    terrace(34, 39, 6.8),
  ],
  ladders: [{ position: [0, 3.2, 34], yaw: 0, height: 3.6 }],
})
  .hold(0.5, RELEASE)
  .until(
    ({ position }) => position.z > 35,
    () => ({ ...AHEAD, climb: true }),
  )
  .hold(1.5, { ...RELEASE, climb: false });

const TAKES = {
  tour,
  slalom,
  flicks,
  drops,
  'air-control': airControl,
  stops,
  wall,
  platforms,
  crouch,
  'sword-fight': swordFight,
  'obstacle-course': obstacleCourse,
  'cliff-to-lake': cliff,
};
for (const [name, pilot] of Object.entries(TAKES)) writeFileSync(`takes/${name}.json`, pilot.toText());
