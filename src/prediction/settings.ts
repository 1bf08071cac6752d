import { declareWindow, MAX_WINDOW } from '../history/window.js';
import { choice, number, type Values } from '../settings/declare.js';

export const HISTORY = {
  lean: {
    ...declareWindow('the sideways lean', 0.5, 0.6),
    method: choice(
      ['history', 'turnRate', 'stickAngle'],
      'The path travelled, or a baseline: turn rate over five frames, or the angle from velocity to stick.',
    ),
  },
  forwardLean: declareWindow('the forward and backward lean', 0.25, 0.6),
  facing: {
    ...declareWindow('the facing', 0.3, 0.5),
    halfLife: number(0.035, 0.005, 0.5, 's', 'How softly the body turns toward the filtered direction.'),
    maxRate: number(720, 30, 3600, '°/s', 'The fastest that the facing turns, as in a reversal.'),
    restSpeed: number(0.4, 0.01, 5, 'm/s', 'Below this, the facing holds until the body has crept 15 cm.'),
  },
  attitude: declareWindow('pitch and yaw rate', 0.5, 0.4),
  flicks: {
    interval: number(0.25, 0, 1, 's', 'Turns that change side sooner than this are flicks. 0 filters none.'),
    window: number(0.9, 0.01, MAX_WINDOW, 's', 'The window that every signal widens to during flicks.'),
  },
};

export type HistorySettings = Values<typeof HISTORY>;
