import { bothSides, type Clip } from '../clip.js';
import type { Motion } from '../posing/timing.js';
import { backwardCycle, forwardCycle } from './cycle.js';
import { type SideStepStyle, sideStep } from './side-step.js';
import type { GaitStyle } from './style.js';
import * as styles from './styles.js';

type Pace = Pick<GaitStyle, 'speed' | 'duration'>;

function gaitClip(name: string, { speed, duration }: Pace, angle: number, motion: Motion): Clip {
  // Between keys a planted foot sags off its line, by more the faster the leg sweeps over it.
  const rate = speed > 2 ? 120 : 60;
  return { name, duration, motion, rate, loop: true, travel: { speed, angle } };
}

function forward(name: string, style: GaitStyle, angle = 0): Clip {
  return gaitClip(name, style, angle, forwardCycle(style, angle));
}

function allRound(name: string, ahead: GaitStyle, sideways: SideStepStyle, back: GaitStyle): Clip[] {
  return [
    forward(name, ahead),
    ...bothSides(forward(`${name}-left-45`, styles.diagonal(ahead), 45)),
    ...bothSides(gaitClip(`${name}-left-90`, sideways, 90, sideStep(sideways))),
    ...bothSides(gaitClip(`${name}-left-135`, back, 135, backwardCycle(back, 135))),
    gaitClip(`${name}-back`, back, 180, backwardCycle(back, 180)),
  ];
}

export const RUN = forward('run', styles.RUN);

export const GAITS: Clip[] = [
  forward('stroll', styles.STROLL),
  ...allRound('walk', styles.WALK, styles.WALK_SIDEWAYS, styles.WALK_BACK),
  ...allRound('jog', styles.JOG, styles.JOG_SIDEWAYS, styles.JOG_BACK),
  RUN,
  ...bothSides(forward('run-left-45', styles.diagonal(styles.RUN), 45)),
  forward('sprint', styles.SPRINT),
];
