import { smoothstep } from '../../math/smoothing.js';
import { BONES, HIPS } from '../../rig/bones.js';
import type { Clip } from '../../rig/clip.js';

/** The upward part of the hips' own up below which a body is off its feet. */
const TIPPED = 0.3;
/** Seconds before it is in which the ground lets go of the feet, and after it in which that takes hold again. */
const FADE = { before: 0.2, after: 0.16 };

const found = new WeakMap<Clip, Float32Array>();

function measure({ frames, duration, rotations }: Clip): Float32Array {
  const interval = duration / Math.max(1, frames - 1);
  const shares = Float32Array.from({ length: frames }, (_, frame) => {
    const at = 4 * (frame * BONES.length + HIPS);
    return Number(1 - 2 * (rotations[at] ** 2 + rotations[at + 2] ** 2) < TIPPED);
  });
  for (let i = 1; i < frames; i++) shares[i] = Math.max(shares[i], shares[i - 1] - interval / FADE.after);
  for (let i = frames - 2; i >= 0; i--)
    shares[i] = Math.max(shares[i], shares[i + 1] - interval / FADE.before);
  return shares;
}

/** From 0 to 1: how far a clip has the body off its feet at a share of its length, as in a roll, a crawl or a fall. */
export function lyingAt(clip: Clip, progress: number): number {
  if (!found.has(clip)) found.set(clip, measure(clip));
  const shares = found.get(clip) as Float32Array;
  const position = progress * (shares.length - 1);
  const frame = Math.floor(position);
  const next = Math.min(frame + 1, shares.length - 1);
  return smoothstep(shares[frame] + (shares[next] - shares[frame]) * (position - frame));
}
