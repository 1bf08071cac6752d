import { writeFileSync } from 'node:fs';
import type { Signals } from '../../src/prediction/signals.js';
import { Pilot, toward } from './pilot.js';

const RELEASE = { move: [0, 0] };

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
  .goTo(12, 47, 0.3)
  .goTo(12, 40.5, 0.3)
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

writeFileSync('takes/tour.json', tour.toText());
writeFileSync('takes/cliff-to-lake.json', cliff.toText());
