import type { Vector3 } from 'three';

export const STEP = 1 / 60;

/** A game's own velocity function: it eases toward the stick, and jumps under a strong gravity. */
export function accelerate(
  velocity: Vector3,
  input: { readonly move: readonly number[]; readonly jump: boolean },
  dt: number,
  grounded: boolean,
): void {
  const [x, z] = input.move;
  const speed = 5.5 / Math.max(1, Math.hypot(x, z));
  const ease = 1 - Math.exp(-(grounded ? 7 : 2) * dt);
  velocity.x += (x * speed - velocity.x) * ease;
  velocity.z += (z * speed - velocity.z) * ease;
  velocity.y = grounded && velocity.y <= 0 ? (input.jump ? 6.5 : -0.5) : velocity.y - 18 * dt;
}

/** Turns a frame's time into whole steps. */
export function inSteps(step: () => void): (dt: number) => void {
  let owed = 0;
  return (dt) => {
    for (owed += dt; owed >= STEP; owed -= STEP) step();
  };
}
