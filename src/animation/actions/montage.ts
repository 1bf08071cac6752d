import { smoothstep } from '../../math/smoothing.js';

/** How a clip came to its end. */
export type ClipEnd = 'finished' | 'interrupted';

/** A moment of a clip that a game is told of. */
export interface Marker {
  /** Seconds into the clip. */
  readonly time: number;
  readonly kind: 'notify' | 'open' | 'close';
  readonly name: string;
}

/** One playing of a clip, as plain data. */
export interface Montage {
  /** Counts up from 1, and down from −1 for those that the step begins. */
  readonly id: number;
  readonly clip: string;
  readonly slot: string;
  /** The slot whose bones it plays on. Only in the default slot is that another than its own. */
  readonly mask: string;
  /** Its slot's place in the order of blending. */
  readonly layer: number;
  /** Seconds. */
  readonly duration: number;
  /** Seconds of the clip in a second. */
  readonly speed: number;
  readonly loop: boolean;
  readonly hold: boolean;
  readonly rootMotion: boolean;
  /** Radians a second at which the stick may turn its root motion. */
  readonly turnRate: number;
  /** Its share of its bones once it has faded in, from 0 to 1. */
  readonly weight: number;
  /** In order of time. */
  readonly markers: readonly Marker[];
  /** Seconds. */
  fadeIn: number;
  /** Seconds. */
  fadeOut: number;
  /** Seconds into the clip. */
  time: number;
  /** How far it has faded in, from 0 to 1. */
  faded: number;
  /** How far it has faded out again. */
  gone: number;
  /** Whether it has its slot. One that holds its last frame still does. */
  playing: boolean;
  end: ClipEnd | null;
  /** The first marker that has yet to be passed. */
  next: number;
  /** The names of the windows that are open. */
  open: string[];
  /** The quaternion from the hips under it to its own, as it was last blended. It keeps a fade going the same way round. */
  readonly hipsTurn: number[];
}

/** Its share of its bones, from 0 to 1. */
export function shareOf({ weight, faded, gone }: Montage): number {
  return weight * smoothstep(faded) * (1 - smoothstep(gone));
}
