import { parseTake, type Take } from '../take/take.js';
import type { Scenario } from './extension.js';

const FILES = import.meta.glob<object>('../../takes/*.json', { eager: true, import: 'default' });

function take(name: string): Take {
  return parseTake(FILES[`../../takes/${name}.json`]);
}

const FROM_THE_SIDE = { offset: -75, distance: 5.5, tilt: 10 };

export const SCENARIOS: readonly Scenario[] = [
  {
    name: 'Tour',
    watch: 'A slalom, a drop, stairs and a wall. Pause on a turn, and drag the lean’s window.',
    take: take('tour'),
    plot: 'Lean',
  },
  {
    name: 'Slalom',
    watch: 'The legs take each turn at once, and the torso follows late.',
    take: take('slalom'),
    plot: 'Lean',
    framing: { offset: -8 },
  },
  {
    name: 'Flicks',
    watch: 'The stick is flicked ±45°, and the body stays calm. Compare it with a baseline under A/B.',
    take: take('flicks'),
    plot: 'Lean',
    framing: { offset: -8 },
  },
  {
    name: 'Drops',
    watch: 'From 1, 3 and 8 m. The legs reach before each landing, and take it as hard as it is.',
    take: take('drops'),
    plot: 'Time to land',
    framing: FROM_THE_SIDE,
  },
  {
    name: 'Air control',
    watch: 'Steering off the ledge in mid-air moves the landing, and takes the landing pose back out.',
    take: take('air-control'),
    plot: 'Time to land',
    framing: { offset: 30, distance: 7, tilt: 28 },
  },
  {
    name: 'Stops',
    watch: 'From a walk, a run and a sprint, then a reversal. Each stop ends on its ring.',
    take: take('stops'),
    plot: 'Distance to stop',
    framing: { yaw: -75, distance: 5, tilt: 12 },
  },
  {
    name: 'Wall',
    watch: 'It turns before a glancing contact, and braces before a square one.',
    take: take('wall'),
    plot: 'Time to wall',
    framing: { yaw: 35, distance: 5 },
  },
  {
    name: 'Platforms',
    watch: 'A turntable, and then a platform that travels. The feet keep their places on each.',
    take: take('platforms'),
    plot: 'Speed',
    framing: { yaw: -60, distance: 6, tilt: 18 },
  },
  {
    name: 'Crouch',
    watch: 'Crouch is released in the 1.3 m tunnel, and it stands only once there is room. Then it strafes.',
    take: take('crouch'),
    plot: 'Capsule height',
    framing: { yaw: 78, distance: 4.6, tilt: 5 },
  },
  {
    name: 'Sword fight',
    watch: 'Each slash is warped to the dummy, which reacts at the hit notify. Take over with J and K.',
    take: take('sword-fight'),
    plot: 'Time to end of action',
    framing: { yaw: 100, distance: 5, tilt: 16 },
  },
  {
    name: 'Obstacle course',
    watch: 'A low and a high vault, a low and a high mantle, and a ladder. Take over, and hold M to climb.',
    take: take('obstacle-course'),
    plot: 'Time to obstacle',
    framing: { yaw: 62, distance: 5.5, tilt: 10 },
  },
  {
    name: 'Glide into swim',
    watch: 'One history carries the bank and the pitch from the air into the water.',
    take: take('cliff-to-lake'),
    plot: 'Pitch',
  },
];
