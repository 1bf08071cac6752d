import { declareWindow, MAX_WINDOW } from '../history/window.js';
import { choice, number, type OverrideSetting, override, type Values } from '../settings/declare.js';

type WindowOverride = { window: OverrideSetting; bias: OverrideSetting };

/** A mode's own windows. Null leaves one as it is on the ground. */
function overrides(
  facingWindow: number | null = null,
  attitudeWindow: number | null = null,
): Record<'lean' | 'facing' | 'attitude', WindowOverride> {
  const { window, bias } = declareWindow('', 1, 0);
  const signal = (initial: number | null): WindowOverride => ({
    window: override(window, initial, "This mode's own window."),
    bias: override(bias, null, "This mode's own bias."),
  });
  return { lean: signal(null), facing: signal(facingWindow), attitude: signal(attitudeWindow) };
}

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
  attitude: {
    ...declareWindow('pitch and yaw rate', 0.5, 0.4),
    maxRate: number(110, 10, 3600, '°/s', 'The fastest that pitch and lean change in a glide or a swim.'),
  },
  flicks: {
    interval: number(0.25, 0, 1, 's', 'Turns that change side sooner than this are flicks. 0 filters none.'),
    window: number(0.9, 0.01, MAX_WINDOW, 's', 'The window that every signal widens to during flicks.'),
  },
  wallLead: number(0.45, 0, 1, 's', 'How long before a glancing contact the facing and lean begin to turn.'),
  modeFade: number(0.15, 0.01, 2, 's', "Half-life with which a mode's own windows fade in."),
  air: overrides(),
  glide: overrides(),
  swim: overrides(0.5, 0.7),
};

export type HistorySettings = Values<typeof HISTORY>;
