import type { VRM } from '@pixiv/three-vrm';
import type { AnimationRequests } from '../animation/requests.js';

/** Seconds: there is one blink in each `interval`, at no set time in it, which closes and then opens. */
const BLINK = { interval: 3.6, closing: 0.07, opening: 0.15 };

/** How far the lids are down at a time, from 0 to 1. It depends on nothing else, so a replay blinks alike. */
function lidsAt(time: number, seed: number): number {
  const { interval, closing, opening } = BLINK;
  const count = Math.floor(time / interval);
  const scatter = Math.abs(Math.sin(12.9898 * (count + seed)) * 43758.5453) % 1;
  const age = time - count * interval - scatter * (interval - closing - opening);
  const share = Math.max(0, Math.min(age / closing, (closing + opening - age) / opening));
  return share * share * (3 - 2 * share);
}

/** Blinks a VRM's eyes and turns them to the look target, over whatever the game does with them. */
export class Eyes {
  /** The game's own weight of the blink expression. */
  private ownBlink = 0;
  private gazes = false;

  /** Avatars with different seeds blink at different times. */
  constructor(
    private readonly vrm: VRM,
    private readonly requests: AnimationRequests,
    private readonly seed: number,
  ) {}

  /** Call before the VRM's update. */
  apply({ time, eyes }: { readonly time: number; readonly eyes: boolean }): void {
    const { expressionManager, lookAt } = this.vrm;
    const blink = expressionManager?.getExpression('blink');
    if (blink) {
      this.ownBlink = blink.weight;
      if (eyes) blink.weight = Math.max(blink.weight, lidsAt(time, this.seed));
    }
    const gazes = eyes && this.requests.looks;
    if (gazes) lookAt?.lookAt(this.requests.lookTarget);
    else if (this.gazes) lookAt?.reset();
    this.gazes = gazes;
  }

  /** Call after it, to give the game its own weight back. */
  release(): void {
    const blink = this.vrm.expressionManager?.getExpression('blink');
    if (blink) blink.weight = this.ownBlink;
  }
}
