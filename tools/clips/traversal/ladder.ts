import { STAND } from '../actions/stand.js';
import type { Clip } from '../clip.js';
import { edit, nudge } from '../posing/pose.js';
import { wave } from '../posing/timing.js';

/** The limbs only say which way the elbows and the knees point. They are put on the rungs as it plays. */
const ON_LADDER = edit(STAND, {
  hips: { y: 0.93, bend: 6 },
  spine: { bend: 3 },
  head: { bend: -14 },
  arms: { swing: 52, out: 22, inward: 8, elbow: 88, pronate: 70, grip: 0.72 },
  legs: { flex: 46, out: 9, turnout: 14, knee: 72, point: -20, splay: 0, evert: 0 },
});

export const LADDER: Clip = {
  name: 'ladder',
  duration: 2.6,
  rate: 8,
  loop: true,
  motion: (phase) =>
    nudge(ON_LADDER, { spine: { bend: -1.4 * wave(phase) }, arms: { shrug: 1.5 * wave(phase, 0.05) } }),
};
