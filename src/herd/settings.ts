import { choice, number, type Values } from '../settings/declare.js';

/** The longest window of an elk's lean, in seconds. */
export const MAX_LEAN_WINDOW = 1;

export const HERD = {
  style: choice(['stream', 'boids'], 'Follow those ahead, or a baseline: plain boids, which have no mass.'),
  weights: {
    own: number(1, 0, 5, '', 'The wish to go its own way, which is usually away from a threat.'),
    company: number(1, 0, 5, '', 'The wish to stay with the others. More makes a longer, thinner stream.'),
    room: number(1, 0, 5, '', 'The wish to keep a little room.'),
    match: number(1, 0, 5, '', "The wish to match the others' direction."),
  },
  fleeSpeed: number(9, 1, 18, 'm/s', 'Speed in flight. A straggler runs up to 30% faster.'),
  walkSpeed: number(1.1, 0.2, 3, 'm/s', 'Speed from one patch of grass to the next.'),
  acceleration: number(7, 0.5, 50, 'm/s²', 'How fast an elk gains speed.'),
  braking: number(8, 0.5, 50, 'm/s²', 'How fast it loses speed.'),
  grip: number(8, 0.5, 50, 'm/s²', 'The most sideways acceleration, so a faster turn is a wider one.'),
  turnRate: number(240, 10, 720, '°/s', 'The fastest turn at a low speed.'),
  room: number(2.4, 1, 5, 'm', 'The distance kept to either side on the run. It is 40% more in front.'),
  grazingRoom: number(5, 1, 6, 'm', 'The distance kept while grazing.'),
  sight: number(200, 10, 1000, 'm', 'How far off an elk sees other elk.'),
  wolfRange: number(30, 0, 200, 'm', 'How near a wolf alarms a calm elk. An alarmed one looks 50% further.'),
  playerRange: number(16, 0, 200, 'm', 'The same for the player, or any other threat of yours.'),
  reaction: number(0.12, 0.01, 2, 's', 'How long an elk takes to pass an alarm on.'),
  calmTime: number(3, 0.5, 60, 's', 'How long they run on after the last sight of a threat.'),
  lean: {
    window: number(0.5, 0.01, MAX_LEAN_WINDOW, 's', "How much of the past an animal's lean reads."),
    bias: number(0.6, -1, 1, '', '−1 favours the oldest samples, +1 the newest.'),
  },
};

export type HerdSettings = Values<typeof HERD>;
