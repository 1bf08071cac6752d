/** Metres from its idle height within which a joint is on the ground, and the fewest frames at 60 Hz of a plant. */
const NEAR = 0.02;
const FEWEST = 5;

/** One frame, at 60 Hz, of a toe joint, or of the ankle on a rig without toes. */
export interface FootSample {
  readonly x: number;
  readonly z: number;
  /** Metres above its idle height over the ground. */
  readonly height: number;
  /** Whether the character has come to rest. */
  readonly resting: boolean;
}

export interface Plant {
  /** Its first frame. */
  readonly from: number;
  /** Its last frame. */
  readonly to: number;
  /** Horizontal metres between 20% and 80% of it; or to its end, if the character is at rest by then. */
  readonly drift: number;
}

/** Finds a foot's plants from its heights alone, so it knows nothing of the locks that it measures. */
export function plantsOf(samples: readonly FootSample[]): Plant[] {
  const plants: Plant[] = [];
  for (let from = 0; from < samples.length; from++) {
    let to = from - 1;
    while (to + 1 < samples.length && Math.abs(samples[to + 1].height) <= NEAR) to++;
    if (to - from + 1 >= FEWEST) {
      const early = samples[Math.round(from + 0.2 * (to - from))];
      const late = samples[samples[to].resting ? to : Math.round(from + 0.8 * (to - from))];
      plants.push({ from, to, drift: Math.hypot(late.x - early.x, late.z - early.z) });
    }
    from = Math.max(from, to);
  }
  return plants;
}
