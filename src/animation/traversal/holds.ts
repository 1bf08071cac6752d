import { Vector3 } from 'three';

/** @internal Where a traversal wants the end of one limb in this step. */
export class Hold {
  /** From 0 to 1. */
  weight = 0;
  /** The wrist or the ankle, in the world. */
  readonly position = new Vector3();
  /** Radians to the left that the fingers or the toes point, in the world. */
  yaw = 0;
  /** Radians above level that they point. */
  pitch = 0;

  /** Takes a share of the way to another wish, as when a ladder gives way to its top edge. */
  add(wish: Hold): void {
    if (wish.weight === 0) return;
    const total = this.weight + wish.weight;
    this.position.lerp(wish.position, wish.weight / total);
    this.pitch += ((wish.pitch - this.pitch) * wish.weight) / total;
    this.yaw = wish.yaw;
    this.weight = Math.min(1, total);
  }
}

/** @internal What the stages of a traversal tell the later ones. */
export class TraversalShares {
  /** The share of the pose that is a vault's, a mantle's or a ladder's. */
  share = 0;
  /** The share by which the feet are that motion's, and not the ground's. */
  airborne = 0;
  /** Seconds until the next begins, if that is soon enough for the stride to be timed to it; otherwise 0. */
  takeOffTime = 0;
  /** Left, then right. */
  readonly hands = [new Hold(), new Hold()];
  /** Left, then right. */
  readonly feet = [new Hold(), new Hold()];

  clear(): void {
    this.share = this.airborne = 0;
    for (let side = 0; side < 2; side++) this.hands[side].weight = this.feet[side].weight = 0;
  }
}
