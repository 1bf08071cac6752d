import type { ClipEnd, Montage } from './montage.js';
import { type WarpOptions, windowOf } from './play-options.js';

/** One playing of a clip. */
export interface ActionHandle {
  readonly clip: string;
  readonly slot: string;
  /** Seconds into the clip. */
  readonly time: number;
  /** Seconds of the whole clip. */
  readonly duration: number;
  /** Null until it has ended. A clip that holds its last frame has `finished` once it gets there. */
  readonly end: ClipEnd | null;
  /** Gives `end`, once there is one. */
  readonly ended: Promise<ClipEnd>;
  /** Whether one of the clip's windows is open. */
  isOpen(window: string): boolean;
  /** Fades it out, in these seconds or else its own. */
  stop(fadeOut?: number): void;
  /** Gives its root motion a target, or moves the one that it has. Call it in each frame to follow something. */
  warpTo(target: WarpOptions): void;
}

/** @internal */
export interface MontageOwner {
  stop(montage: Montage, fadeOut?: number): void;
  warp(montage: Montage, target: WarpOptions): void;
}

/** @internal */
export class MontageHandle implements ActionHandle {
  ended!: Promise<ClipEnd>;
  #resolve!: (end: ClipEnd) => void;
  #montage!: Montage;
  readonly #owner: MontageOwner;

  constructor(montage: Montage, owner: MontageOwner) {
    this.#owner = owner;
    this.follow(montage);
  }

  get clip(): string {
    return this.#montage.clip;
  }

  get slot(): string {
    return this.#montage.slot;
  }

  get time(): number {
    return this.#montage.time;
  }

  get duration(): number {
    return this.#montage.duration;
  }

  get end(): ClipEnd | null {
    return this.#montage.end;
  }

  isOpen(window: string): boolean {
    if (this.#montage.open.includes(window)) return true;
    // A clip that was never played, for want of any clips, has no windows to be wrong about.
    if (this.#montage.id !== 0) windowOf(this.#montage, window);
    return false;
  }

  stop(fadeOut?: number): void {
    this.#owner.stop(this.#montage, fadeOut);
  }

  warpTo(target: WarpOptions): void {
    this.#owner.warp(this.#montage, target);
  }

  /** Takes up its montage as a restore has put that back, perhaps from before its end. */
  follow(montage: Montage): void {
    if (this.#montage?.end !== null) {
      this.ended = new Promise((resolve) => {
        this.#resolve = resolve;
      });
    }
    this.#montage = montage;
    this.settle();
  }

  settle(): void {
    if (this.#montage.end) this.#resolve(this.#montage.end);
  }
}
