import { stragglerLayout, TRIALS } from '../../../analysis/herd-trials.js';
import type { HerdLayout } from '../../../herd/herd.js';
import { TAKE_FORMAT, type Take } from '../../../take/take.js';
import type { Framing, Scenario } from '../../extension.js';
import { focusOnHerd } from './participant.js';
import { SERIES } from './plots.js';

export const FRAMINGS = {
  player: { distance: 6, tilt: 13, offset: 0 },
  above: { distance: 85, tilt: 89, yaw: 0, focus: focusOnHerd },
  beside: { distance: 30, tilt: 18, yaw: -115, focus: focusOnHerd },
} satisfies Record<string, Framing>;

const MEADOW: Take = { format: TAKE_FORMAT, version: 1, duration: 30, level: 'meadow' };
export const GRAZING = { count: 60, center: [0, 38], radius: 16, seed: 1 };
/** Metres along X at which a hunt begins, so that the player is no part of it. */
const ASIDE = 80;

function hunt(
  name: string,
  watch: string,
  layout: HerdLayout,
  plot: keyof typeof SERIES,
  framing: Framing = FRAMINGS.above,
): Scenario {
  const moved = ([x, z]: readonly number[]): number[] => [x + ASIDE, z];
  const herd = {
    ...layout,
    ...(layout.positions ? { positions: layout.positions.map(moved) } : { center: [ASIDE, 0] }),
    wolves: layout.wolves?.map((wolf) => ({ ...wolf, position: moved(wolf.position) })),
  };
  return { name, watch, take: { ...MEADOW, herd }, plot: SERIES[plot].name, framing };
}

const PACK = [-6, 0, 7].map((x) => ({ position: [x, -45 - Math.abs(x)], speed: 9 }));

export const SCENARIOS: readonly Scenario[] = [
  {
    name: 'Run with the herd',
    watch:
      'Sprint at them with Shift, and drag with the right button to look round. Click an elk to see its wishes.',
    take: { ...MEADOW, herd: GRAZING },
    framing: FRAMINGS.player,
    plot: SERIES.stretch.name,
    live: true,
  },
  {
    name: 'Startle the herd',
    watch:
      'The alarm runs through them from neighbour to neighbour. Left alone, they slow, spread and graze.',
    take: {
      ...MEADOW,
      duration: 40,
      herd: GRAZING,
      input: [
        { t: 1, move: [0, 1], sprint: true },
        { t: 10, move: [0, 0] },
      ],
    },
    framing: FRAMINGS.player,
    plot: SERIES.fleeing.name,
  },
  hunt(
    'A pack gives chase',
    'Walk, trot and gallop blend by speed, and each elk banks by its own path.',
    { count: 50, wolves: PACK },
    'speed',
    FRAMINGS.beside,
  ),
  hunt(
    'The chase from above',
    'The herd draws out into a stream. Compare it with plain boids.',
    { count: 50, wolves: TRIALS.chase },
    'stretch',
  ),
  hunt(
    'A flank attack',
    'A second wolf comes in from the side, and the stream bends away whole.',
    { count: 50, wolves: TRIALS.flank },
    'together',
  ),
  hunt(
    'A wolf head-on',
    'The leaders swerve to one side, and the rest follow their trail.',
    { count: 50, wolves: TRIALS.headOn },
    'turn',
  ),
  hunt(
    'A straggler',
    'It merges from the side, and never runs against the stream.',
    stragglerLayout(1),
    'together',
    { ...FRAMINGS.above, distance: 110 },
  ),
  hunt(
    'A thousand elk',
    'They flow round trees and rocks, in one draw call.',
    { count: 1000, wolves: PACK.map(({ position: [x, z] }) => ({ position: [3 * x, z - 35] })) },
    'crowded',
    { ...FRAMINGS.beside, distance: 110, tilt: 35 },
  ),
];
