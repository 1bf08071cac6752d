import type { Vector3 } from 'three';
import type { Character } from '../../character/character.js';
import type { Body } from '../../movement/body.js';
import type { TraversalKind } from '../../movement/move-traversal.js';

/** Seconds after its start for which a traversal is followed. */
const LONGEST = 8;

/** The traversal that is under way or to come, in the world. */
export interface ForeseenTraversal {
  kind: TraversalKind;
  /** On the near edge. For a ladder, its foot. */
  edge: Vector3;
  /** Where the left and the right hand can rest on top. A ladder has none. */
  hands: Vector3[];
  /** Radians: the way that it is crossed. */
  yaw: number;
  /** The character's position after each step that is still to come of it. */
  path: Vector3[];
}

/** Whether a step was one of getting over, up or onto something. Climbing a ladder's rungs has no set path. */
function isTraversing({ traversal, action }: Body): boolean {
  return traversal.kind !== null && action.name !== null;
}

/** Runs a copy of the body through the traversal that it is in, or else through that of `signals.obstacle`. */
export function foreseeTraversal({ signals, simulation }: Character): ForeseenTraversal | null {
  const { mover, origin } = simulation.predictor;
  const wait = isTraversing(origin.body) ? 0 : signals.obstacle?.time;
  if (wait === undefined) return null;
  const ghost = mover.createBody().copy(origin.body);
  const input = mover.createInput().copy(origin.input).holdClimb();
  for (let time = -mover.interval; time <= wait && !isTraversing(ghost); time += mover.interval)
    mover.step(ghost, input);
  const { kind, edge, hands, yaw } = ghost.traversal;
  if (kind === null) return null;
  const found = {
    kind,
    edge: edge.clone(),
    hands: kind === 'ladder' ? [] : hands.map((hand) => hand.clone()),
    yaw,
    path: [] as Vector3[],
  };
  while (isTraversing(ghost) && found.path.length * mover.interval < LONGEST) {
    found.path.push(ghost.position.clone());
    if (ghost.action.progress >= 1) break;
    mover.step(ghost, input);
  }
  return found;
}
