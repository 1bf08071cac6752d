import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { wrapAngle } from '../math/angles.js';
import type { Signals } from '../prediction/signals.js';
import { POINT } from '../world/solid-collider.js';
import { type Collider, createHit } from '../world/world.js';

/** Metres kept between the camera and whatever is behind it. */
const CLEARANCE = 0.25;

const hit = createHit();
const boom = new Vector3();

/** Orbits the character. Drag turns it, and the wheel zooms. */
export class FollowCamera extends PerspectiveCamera {
  /** Radians: the way it looks, and how far down. */
  yaw = 0;
  tilt = 0.26;
  distance = 4.6;
  /** Metres above the soles that it looks at. */
  aimHeight = 1;
  private readonly target = new Vector3();
  private length = this.distance;
  /** Seconds since the user last turned it. */
  private leftAlone = Infinity;

  constructor(canvas: HTMLElement) {
    super(48, 1, 0.1, 600);
    canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId));
    canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
      if (buttons) this.orbit(movementX * 0.006, movementY * 0.006);
    });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener(
      'wheel',
      (event) => {
        event.preventDefault();
        this.distance = MathUtils.clamp(this.distance * Math.exp(event.deltaY * 0.001), 1.2, 40);
      },
      { passive: false },
    );
  }

  orbit(right: number, down: number): void {
    if (right === 0 && down === 0) return;
    this.yaw -= right;
    this.tilt = MathUtils.clamp(this.tilt + down, -0.9, 1.5);
    this.leftAlone = 0;
  }

  /** Swings round to `offset` radians from straight behind, unless the user has just turned it. */
  trail({ facing }: Signals, offset: number, dt: number): void {
    this.leftAlone += dt;
    if (this.leftAlone > 3) this.yaw += wrapAngle(facing + offset - this.yaw) * (1 - Math.exp(-1.1 * dt));
  }

  isUnderWater(level: Collider): boolean {
    return level.findWater(this.position, POINT, hit);
  }

  follow({ position }: Signals, level: Collider, dt: number): void {
    const { target } = this;
    const height = position.y + this.aimHeight;
    const jumped = Math.hypot(position.x - target.x, position.z - target.z) > 10;
    // Only the height is smoothed, which takes out the stairs, and it never lags by more than a metre.
    const eased = jumped ? height : MathUtils.damp(target.y, height, 9, dt);
    target.set(position.x, MathUtils.clamp(eased, height - 0.7, height + 0.7), position.z);
    boom.setFromSphericalCoords(this.distance + CLEARANCE, Math.PI / 2 - this.tilt, this.yaw + Math.PI);
    const room = Math.max(
      0.4,
      (level.raycast(target, boom, hit) ? hit.fraction : 1) * boom.length() - CLEARANCE,
    );
    this.length = dt > 0 ? Math.min(room, MathUtils.damp(this.length, room, 5, dt)) : room;
    this.position.addVectors(target, boom.setLength(this.length));
    this.lookAt(target);
  }
}
