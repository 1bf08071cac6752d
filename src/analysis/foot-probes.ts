import { Vector3 } from 'three';
import { SIDES } from '../rig/bones.js';
import type { Playback } from '../take/playback.js';
import { createHit, FIXED } from '../world/collider.js';
import type { Plant } from './foot-drift.js';
import { plantsOf } from './foot-drift.js';
import type { Probe, Trace } from './trace.js';

/** Metres above a toe from which the ground is looked for, and how far down. */
const ABOVE = 0.15;
const DOWN = new Vector3(0, -0.5, 0);

const [toe, from] = [new Vector3(), new Vector3()];
const hit = createHit();

/** Puts the joint in `toe`, and returns its height at rest; null without an avatar. */
function locate({ character }: Playback, side: number): number | null {
  const { avatar } = character;
  const toes = avatar?.bone(`${SIDES[side]}Toes`);
  const joint = toes ?? avatar?.bone(`${SIDES[side]}Foot`);
  if (!avatar || !joint) return null;
  joint.getWorldPosition(toe);
  const leg = avatar.rig.legs[side];
  return leg.ankleHeight + (leg.toe?.y ?? 0);
}

/** Foot contacts, and what `footDriftOf` reads. They need an avatar. Each foot's must be read in this order. */
export const FOOT_PROBES: readonly Probe[] = SIDES.flatMap((name, side): Probe[] => [
  { name: `${name} foot`, read: ({ character }) => (character.footContacts[side] ? 0 : null) },
  {
    name: `${name} toe.height`,
    read(playback) {
      const rest = locate(playback, side);
      const { body } = playback.character.simulation.state;
      // On a platform, a foot that holds still moves.
      if (rest === null || body.mode !== 'ground' || body.platform !== FIXED) return null;
      from.copy(toe).y += ABOVE;
      return playback.ground.raycast(from, DOWN, hit) ? toe.y - rest - hit.point.y : null;
    },
  },
  { name: `${name} toe.x`, read: () => toe.x },
  { name: `${name} toe.z`, read: () => toe.z },
]);

/** One foot's plants, by its joints alone. */
export function plantsIn(trace: Trace, side: (typeof SIDES)[number]): Plant[] {
  const speed = trace.column('Speed');
  const [x, z, height] = ['x', 'z', 'height'].map((part) => trace.column(`${side} toe.${part}`));
  return plantsOf(
    Array.from(x, (_, row) => ({ x: x[row], z: z[row], height: height[row], resting: speed[row] === 0 })),
  );
}

/** Metres that each planted foot drifted. */
export function footDriftOf(trace: Trace): number[] {
  return SIDES.flatMap((side) => plantsIn(trace, side).map(({ drift }) => drift));
}
