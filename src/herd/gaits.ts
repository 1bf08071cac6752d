/** One cycle of a gait, for an animal of size 1. */
export interface AnimalGait {
  /** Its clip's name. */
  readonly name: string;
  /** m/s. */
  readonly speed: number;
  /** Metres covered in a cycle. */
  readonly stride: number;
}

const NAMES = ['stand', 'stroll', 'walk', 'walk-fast', 'amble', 'jog', 'trot', 'trot-fast'];
const RUNS = ['break', 'canter', 'gallop-slow', 'gallop', 'sprint'];
const SPEEDS = [0, 0.5, 1.1, 1.7, 2.1, 2.5, 3.5, 4.8, 5.3, 5.8, 7, 9, 13];

const ladder = (strides: number[]): AnimalGait[] =>
  [...NAMES, ...RUNS].map((name, i) => ({ name, speed: SPEEDS[i], stride: strides[i] }));

/**
 * Each animal's gaits, slowest first. A speed blends the two beside it. They lie close where the order of
 * the footfalls changes, because a blend keeps a hoof still only while both clips have it planted.
 */
export const GAITS = {
  elk: ladder([0, 0.9, 1.3, 1.55, 1.7, 1.9, 2.3, 2.8, 3.05, 3.3, 3.75, 4.4, 5.4]),
  wolf: ladder([0, 0.55, 0.8, 0.98, 1.1, 1.22, 1.5, 1.85, 2.05, 2.25, 2.6, 3.1, 3.9]),
};

export type Species = keyof typeof GAITS;

/** Frames in a cycle, as the clips are keyed and as they are baked for the GPU. */
export const FRAMES = 48;
