import { wrapAngle } from '../math/angles.js';
import { advanceSpring, createSpring } from '../math/smoothing.js';
import type { Observation } from './observation.js';
import type { Wall } from './signals.js';

/** Sines of the angles to the wall between which a glance becomes a collision, which isn't steered round. */
const GLANCING = 0.75;
const HEAD_ON = 0.9;
/** How far the facing has come round by the contact, at the most. */
const EARLY = 0.85;

/** Tells an observation of the wall, if any, that will turn the path within `lead` seconds. */
export function anticipateWall(
  observation: Observation,
  wall: Wall | null,
  { wallLead }: { readonly wallLead: number },
): void {
  observation.wallWeight = 0;
  const { x, z } = observation.velocity;
  const speed = Math.sqrt(x * x + z * z);
  if (!wall || wall.time === 0 || speed < 0.5) return;
  const into = -(x * wall.normal.x + z * wall.normal.z);
  if (into <= 0) return;
  const glance = Math.min(1, Math.max(0, (HEAD_ON - into / speed) / (HEAD_ON - GLANCING)));
  observation.wallWeight = EARLY * glance * Math.max(0, 1 - wall.time / wallLead);
  observation.wallYaw = Math.atan2(x + into * wall.normal.x, z + into * wall.normal.z);
  observation.wallPush = (into * (wall.normal.x * z - wall.normal.z * x)) / speed;
}

/** A turn that a wall is about to force. It fades in before the contact, and out as the history takes over. */
export class WallAnticipation {
  readonly state = { weight: createSpring(1), yaw: 0, push: 0 };

  update(observation: Observation): void {
    const { state } = this;
    if (observation.wallWeight > 0) {
      // One wall may follow another before the first has faded.
      const share = state.weight.value < 0.01 ? 1 : Math.min(1, observation.dt / 0.05);
      state.yaw += wrapAngle(observation.wallYaw - state.yaw) * share;
      state.push += (observation.wallPush - state.push) * share;
    }
    // The history has the push as soon as it happens, so that fades sooner than the heading.
    if (observation.wallWeight === 0) state.push *= Math.exp(-observation.dt / 0.1);
    state.weight.goal = observation.wallWeight;
    state.weight.halfLife = observation.wallWeight > state.weight.value ? 0.03 : 0.25;
    advanceSpring(state.weight, observation);
  }
}
