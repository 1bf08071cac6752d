import type { Character } from '../character/character.js';
import { DEGREE } from '../math/angles.js';
import type { Mode } from '../movement/body.js';
import type { Signals } from '../prediction/signals.js';
import { companionParticipantOf } from '../take/companion-participant.js';
import type { Probe } from './trace.js';

export const MODES: readonly Mode[] = ['ground', 'air', 'glide', 'swim'];

export interface SignalProbe extends Probe {
  readonly unit: string;
}

function signal(name: string, unit: string, read: (signals: Signals) => number | undefined): SignalProbe {
  return { name, unit, read: ({ subject }) => read(subject.signals) ?? null };
}

function comingStop(signals: Signals): Signals['stop'] {
  return signals.stopping ? signals.stop : null;
}

/** The blend set's stance that the input holds, or null. */
export function namedStanceOf({ simulation }: Character): string | null {
  return simulation.state.input.held.stance ?? null;
}

/** The signals as an animator reads them. */
export const SIGNALS: readonly SignalProbe[] = [
  signal('Lean', '°', ({ lean }) => lean / DEGREE),
  signal('Forward lean', '°', ({ forwardLean }) => forwardLean / DEGREE),
  signal('Facing', '°', ({ facing }) => facing / DEGREE),
  signal('Travel from facing', '°', ({ moveAngle }) => moveAngle / DEGREE),
  signal('Yaw rate', '°/s', ({ yawRate }) => yawRate / DEGREE),
  signal('Pitch', '°', ({ pitch }) => pitch / DEGREE),
  signal('Pitch rate', '°/s', ({ pitchRate }) => pitchRate / DEGREE),
  signal('Speed', 'm/s', ({ velocity: { x, z } }) => Math.sqrt(x * x + z * z)),
  signal('Vertical speed', 'm/s', ({ velocity }) => velocity.y),
  signal('Height', 'm', ({ position }) => position.y),
  signal('Distance fallen', 'm', ({ fallen }) => fallen),
  signal('Time to land', 's', ({ landing }) => landing?.time),
  signal('Time to stop', 's', (signals) => comingStop(signals)?.time),
  signal('Distance to stop', 'm', (signals) => comingStop(signals)?.point.distanceTo(signals.position)),
  signal('Time to wall', 's', ({ wall }) => wall?.time),
  signal('Time to full speed', 's', ({ start }) => start?.time),
  signal('Time to pivot', 's', ({ pivot }) => pivot?.time),
  signal('Action progress', '%', ({ action }) => (action ? 100 * action.progress : undefined)),
  signal('Time to end of action', 's', ({ action }) => action?.time),
  {
    name: 'Capsule height',
    unit: 'm',
    read: ({ character, subject }) =>
      subject === character ? character.simulation.state.body.capsule.height : null,
  },
];

/** It runs a whole stop ahead from every row, which costs more than all the rest, so it is read only while plotted. */
export const SUPPOSED_STOP = signal('Stop if released now', 'm', ({ stop, position }) =>
  stop?.point.distanceTo(position),
);

const AXES = ['x', 'y', 'z'] as const;

/** The signals, and what it takes to set each prediction against what then happened. None needs an avatar. */
export const SIGNAL_PROBES: readonly Probe[] = [
  ...SIGNALS,
  signal('mode', '', ({ mode }) => MODES.indexOf(mode)),
  signal('stopping', '', ({ stopping }) => Number(stopping)),
  {
    // 0 in a crouch, and otherwise 1 more than the index among the blend set's `stanceNames`.
    name: 'stance',
    read({ character, subject }) {
      if (subject.signals.stance === 'crouch') return 0;
      const name = namedStanceOf(character);
      const index = name === null ? -1 : (character.actions.library.set?.stanceNames.indexOf(name) ?? -1);
      return index < 0 ? null : index + 1;
    },
  },
  {
    // The index among the blend set's `clipNames` of the clip that was begun last, while it plays.
    name: 'playing',
    read({ character: { playing, actions } }) {
      const index = playing === null ? -1 : (actions.library.set?.clipNames.indexOf(playing) ?? -1);
      return index < 0 ? null : index;
    },
  },
  ...AXES.flatMap((axis): Probe[] => [
    signal(`position.${axis}`, 'm', ({ position }) => position[axis]),
    signal(`velocity.${axis}`, 'm/s', ({ velocity }) => velocity[axis]),
    signal(`stop.${axis}`, 'm', (signals) => comingStop(signals)?.point[axis]),
    signal(`landing.${axis}`, 'm', ({ landing }) =>
      landing?.surface === 'steep' ? undefined : landing?.point[axis],
    ),
    { name: `touchdown.${axis}`, read: (playback) => playback.lastContact('touchdown')?.[axis] ?? null },
    { name: `wall.${axis}`, read: (playback) => playback.lastContact('wall')?.[axis] ?? null },
  ]),
  {
    // Null where there is no companion to run into.
    name: 'bumped',
    read: (playback) =>
      companionParticipantOf(playback) ? Number(playback.character.simulation.bumped) : null,
  },
  {
    // Changes whenever what steers a flight does.
    name: 'steering',
    read({ character }) {
      const { move, pitch, glide, sprint } = character.simulation.state.input.held;
      return move[0] + Math.PI * move[1] + Math.E * pitch + 11 * Number(glide) + 23 * Number(sprint);
    },
  },
];
