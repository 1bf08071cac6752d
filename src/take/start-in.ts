import { Box3, type Object3D, Vector3 } from 'three';
import { descendantsOf } from '../rig/t-pose.js';
import { InputError } from '../settings/input-error.js';
import type { MeshWorld } from '../world/mesh-world.js';

/** Metres above the origin from which the floor is first looked for, so that a start indoors is not on the roof. */
const HEADROOM = 2;
/** Metres above a start's node from which it is. */
const ABOVE_MARK = 0.5;
/** Metres up from which it is, in a level whose height isn't known. */
const SKY = 1000;
/** A start's name: the very word, or failing that one that begins with it. */
const MARKS = [/^(player_?)?(start|spawn)$/i, /^(player_?)?(start|spawn)/i];

/** The ground under a node of the scenery that is named "start" or "spawn", or else under the origin or the middle. */
export function startIn(world: MeshWorld, scenery?: Object3D): Vector3 {
  const bounds = scenery
    ? new Box3().setFromObject(scenery)
    : new Box3(new Vector3(), new Vector3(0, SKY, 0));
  if (bounds.isEmpty()) throw new InputError('the level has no meshes');
  const nodes = scenery ? descendantsOf(scenery) : [];
  const marked = MARKS.map((mark) => nodes.find(({ name }) => mark.test(name))).find(Boolean);
  const above = bounds.max.y + 1;
  const middle = bounds.getCenter(new Vector3()).setY(above);
  const tries = [
    ...(marked ? [marked.getWorldPosition(new Vector3()).add(new Vector3(0, ABOVE_MARK, 0))] : []),
    new Vector3(0, HEADROOM, 0),
    new Vector3(0, above, 0),
    middle.clone().setY(bounds.min.y + HEADROOM),
    middle,
  ];
  return tries.map((from) => world.raycast(from, [0, -1, 0])).find(Boolean)?.point ?? middle;
}
