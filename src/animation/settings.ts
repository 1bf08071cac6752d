import { number, type Values } from '../settings/declare.js';

export const ANIMATION = {
  lean: number(1, 0, 2, '×', 'How much of the sideways lean the body shows.'),
  forwardLean: number(0.6, 0, 2, '×', 'How much of the forward and backward lean the body shows.'),
  torsoLag: number(0.08, 0.005, 0.5, 's', 'Half-life with which the torso follows the legs into a lean.'),
  anticipation: number(1, 0, 3, '×', 'How early the legs reach for the ground. 0 never does.'),
  landing: number(1, 0, 2, '×', 'How heavy a landing looks for its impact.'),
  reactions: number(1, 0, 2, '×', 'How strongly a glide or a swim answers a change of bank or pitch.'),
  gaitHalfLife: number(0.06, 0.005, 0.5, 's', 'How softly the gait follows changes of speed and direction.'),
};

export type AnimationSettings = Values<typeof ANIMATION>;
