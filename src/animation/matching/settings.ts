import { choice, number, toggle, type Values } from '../../settings/declare.js';

const weight = (initial: number, help: string): ReturnType<typeof number> =>
  number(initial, 0, 20, '×', help);

export const MATCHING = {
  interval: number(0.1, 0.02, 1, 's', 'Time between searches. A sharp change of input starts one at once.'),
  bias: number(
    0.3,
    0,
    0.95,
    '',
    "The share of the present clip's cost that another must save to be switched to.",
  ),
  halfLife: number(0.07, 0.02, 0.3, 's', 'How softly a switch is hidden.'),
  future: choice(['extrapolated', 'held'], 'Whether the path that is asked for carries on the present turn.'),
  handOver: toggle(true, 'Plays blend spaces wherever the database has nothing near what is asked for.'),
  weights: {
    path: weight(4, 'Positions 0.33, 0.66 and 1 s ahead.'),
    facing: weight(3, 'Facings at those times.'),
    feet: weight(1, 'Where the feet are.'),
    footVelocity: weight(1, 'How the feet are moving.'),
    hipVelocity: weight(1, 'How the hips are moving.'),
    stop: weight(1, 'Distance to the stop.'),
    landing: weight(2, 'Time to land.'),
    runway: weight(1.5, 'Against switching to a recording that is about to end.'),
  },
};

export type MatchingSettings = Values<typeof MATCHING>;
