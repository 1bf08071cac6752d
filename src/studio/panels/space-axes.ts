import type { SpaceName } from '../../animation/blend-set/file.js';
import type { Axis } from './space-picture.js';

const sided = (label: string, most = 1): Axis => ({ label, leftward: true, range: [-most, most] });
const FALL: Axis[] = [{ label: 'Time to land (s)', range: [0, 0.8] }, { label: 'Distance fallen (0 to 1)' }];
const ATTITUDE: Axis[] = [sided('Turn (left is 1)'), { label: 'Pitch (up is 1)', range: [-1, 1] }];

/** Each blend space in an animator's words, the most used first. */
export const SPACE_AXES: Readonly<Record<SpaceName, [title: string, axes: Axis[]]>> = {
  locomotion: [
    'Locomotion',
    [
      { label: 'Speed (m/s)', range: [0, 8] },
      { label: 'Travel from facing (°)', range: [-180, 180] },
    ],
  ],
  lean: ['Lean', [sided('Lean left (°)', 55), { label: 'Lean forward (°)', range: [-40, 40] }]],
  fall: ['Fall', FALL],
  fallLeft: ['Fall, left foot leading', FALL],
  fallRight: ['Fall, right foot leading', FALL],
  land: ['Landing', [{ label: 'Impact (0 to 1)' }]],
  jump: ['Jump', [{ label: 'Speed (m/s; negative with the right foot)', range: [-4, 4] }]],
  start: ['Start', [sided('Foot (left is 1)')]],
  stop: ['Stop', [sided('Foot (left is 1)')]],
  pivot: ['Pivot', [sided('Side (left is 1)')]],
  brace: ['Brace at a wall', [{ label: 'It plays one sample' }]],
  glide: ['Glide', ATTITUDE],
  entry: ['Entering water', [{ label: 'Feet first to head first' }]],
  tread: ['Treading water', [{ label: 'It plays one sample' }]],
  swim: ['Swim', ATTITUDE],
  reaction: [
    'Reactions',
    [sided('Change of bank (left is 1)'), { label: 'Change of pitch (up is 1)', range: [-1, 1] }],
  ],
};
