import { Vector3 } from 'three';
import type { GroundPathPoint } from '../../prediction/ground-path.js';
import { type Collider, createHit, FIXED, type Hit } from '../../world/collider.js';
import type { Sole } from './sole.js';

/** Metres by which the ground under a sole may be out of true and still count as one surface. */
const FLATNESS = 0.012;
/** Metres kept between a foot and a riser, and between its ankle or ball and an edge that drops away. */
const GAP = 0.02;
/** Metres above a tread at which a riser is looked for, and that are kept between it and an ankle. */
const RISER = { height: 0.08, fixed: 0.07, moving: 0.2 };
/** How often the search for an edge halves its span. */
const HALVINGS = 5;
/** The least upward part of a normal that a foot stands on. */
export const MIN_NORMAL_Y = 0.55;
/** The cosines between which two surfaces are a slight crease, and the steepest grade that a foot bridges one at. */
const CREASE = { least: 0.97, most: 0.999, grade: 0.6 };
/** Metres above and below the body's height within which ground is looked for. */
const RANGE = { up: 0.62, down: 0.5 };
/** Leg lengths below the body that a foot reaches straight down, and above it. */
export const FOOT_REACH = { down: 0.3, up: 0.45 };
/** Metres below the body that always count as level with it. */
const LEVEL = 0.04;
/**
 * The shares of its way from the body, along the foot and across it, that a foot tries in turn until it finds
 * something to stand on. It crosses to the other foot's side only as a last resort.
 */
const TRIES = [
  [1, 1],
  [0.7, 0.8],
  [0.4, 0.6],
  [0.1, 0.6],
  [-0.6, 0.6],
  [0.1, 0.1],
  [-0.6, -0.6],
];

const heel = createHit();
const tip = createHit();
const middle = createHit();
const between = createHit();
const from = new Vector3();
const down = new Vector3();
const way = new Vector3();
const stride = new Vector3();

function isOn({ point, normal }: Hit, other: Hit): boolean {
  const { x, y, z } = other.point;
  return Math.abs((x - point.x) * normal.x + (y - point.y) * normal.y + (z - point.z) * normal.z) < FLATNESS;
}

/** Finds a place where a whole foot can stand. On a stair it moves the print along the foot, onto one tread. */
export class FootholdFinder {
  /** Give it the print; `find` moves it to where it can stand. */
  readonly point = new Vector3();
  /** Radians to the left that the foot points, in the world. */
  yaw = 0;
  /** The rise of the surface for each metre along world x. */
  gradeX = 0;
  /** The same along world z. */
  gradeZ = 0;
  /** Whether there was an edge under the foot. */
  onEdge = false;
  /** Whether it had to be taken out of a wall, or in from a drop. */
  moved = false;
  /** Whether the surface is part of the level that stays still. */
  fixed = false;
  /** Metres ahead of the print that the next ray comes down. */
  private along = 0;

  constructor(private readonly sole: Sole) {}

  /** Finds a place that can be reached from where the body will be. False if there is nothing to stand on. */
  find(probe: Pick<Collider, 'raycast'>, body: GroundPathPoint): boolean {
    const { point } = this;
    const { position } = body;
    this.moved = this.keepOutOfWalls(probe, position);
    stride.subVectors(point, position);
    let nearest = Infinity;
    let nearestTry = 0;
    for (let i = 0; i < (body.grounded ? TRIES.length : 1); i++) {
      this.retreat(position, i);
      if (!this.findTread(probe)) continue;
      if (this.reaches(position)) {
        this.moved ||= i > 0;
        if (this.onEdge || position.y - point.y > LEVEL) this.keepOffRisers(probe);
        return true;
      }
      if (Math.abs(point.y - position.y) < nearest - FLATNESS) {
        nearest = Math.abs(point.y - position.y);
        nearestTry = i;
      }
    }
    // Short legs on tall stairs reach no tread with ease, and take the nearest in height.
    const stretches = body.grounded && nearest < Infinity;
    this.retreat(position, stretches ? nearestTry : 0);
    this.moved ||= stretches;
    return stretches && this.findTread(probe);
  }

  /** Sets `point` to one of the `TRIES` of `stride`. */
  private retreat(body: Vector3, attempt: number): void {
    const sin = Math.sin(this.yaw);
    const cos = Math.cos(this.yaw);
    const along = TRIES[attempt][0] * (stride.x * sin + stride.z * cos);
    const across = TRIES[attempt][1] * (stride.x * cos - stride.z * sin);
    this.point.x = body.x + along * sin + across * cos;
    this.point.y = body.y;
    this.point.z = body.z + along * cos - across * sin;
  }

  /** Rays come down from where the body can see. From inside the level they would take an underside for ground. */
  private keepOutOfWalls(probe: Pick<Collider, 'raycast'>, body: Vector3): boolean {
    const { point, sole } = this;
    from.copy(body).y += RANGE.up;
    way.x = point.x - body.x;
    way.z = point.z - body.z;
    way.multiplyScalar(1 + (sole.ahead + GAP) / (Math.sqrt(way.lengthSq()) + 1e-9));
    if (!probe.raycast(from, way, between)) return false;
    const { x, z } = between.normal;
    const depth = sole.ahead + GAP + (between.point.x - point.x) * x + (between.point.z - point.z) * z;
    if (depth <= 0) return false;
    point.x += depth * x;
    point.z += depth * z;
    return true;
  }

  /** A foot has a width, and swivels. So its ankle keeps off a riser on any side, and further from one that moves. */
  private keepOffRisers(probe: Pick<Collider, 'raycast'>): void {
    const { point, sole } = this;
    const { x, y, z } = point;
    for (let i = 0; i < 4; i++) {
      from.x = point.x - sole.toPrint.z * Math.sin(this.yaw);
      from.y = y + RISER.height;
      from.z = point.z - sole.toPrint.z * Math.cos(this.yaw);
      way.x = RISER.moving * Math.sin(this.yaw + (i * Math.PI) / 2);
      way.z = RISER.moving * Math.cos(this.yaw + (i * Math.PI) / 2);
      if (!probe.raycast(from, way, between) || between.normal.y > MIN_NORMAL_Y) continue;
      const gap = between.platform === FIXED ? RISER.fixed : RISER.moving;
      const depth = Math.max(0, gap - from.sub(between.point).dot(between.normal));
      point.x += depth * between.normal.x;
      point.z += depth * between.normal.z;
    }
    if (point.x === x && point.z === z) return;
    this.moved = true;
    if (!this.findTread(probe)) point.set(x, y, z);
  }

  /** The further out a foot is, the less far down it reaches. So steps downhill are short. */
  private reaches(body: Vector3): boolean {
    const { point, sole } = this;
    const { length } = sole.shape;
    const x = point.x - sole.toPrint.z * Math.sin(this.yaw) - body.x;
    const z = point.z - sole.toPrint.z * Math.cos(this.yaw) - body.z;
    const shortening = length - Math.sqrt(Math.max(0, length * length - x * x - z * z));
    const down = body.y - point.y;
    return -down < FOOT_REACH.up * length && down < Math.max(LEVEL, FOOT_REACH.down * length - shortening);
  }

  /** Where it has been moved off one edge, it may be on the next. */
  private findTread(probe: Pick<Collider, 'raycast'>): boolean {
    const { y } = this.point;
    if (!this.settle(probe)) return false;
    if (!this.onEdge) return true;
    const first = this.point.y;
    this.point.y = y;
    if (!this.settle(probe)) this.point.y = first;
    this.onEdge = true;
    return true;
  }

  private settle(probe: Pick<Collider, 'raycast'>): boolean {
    const { behind, ahead, toPrint, toBall } = this.sole;
    this.onEdge = false;
    this.along = -behind;
    const hasHeel = this.trace(probe, heel);
    this.along = ahead;
    const hasTip = this.trace(probe, tip);
    if (!hasHeel && !hasTip) return false;
    if (hasHeel && hasTip && isOn(heel, tip)) return this.standOn(heel);
    const crease = heel.normal.dot(tip.normal);
    if (hasHeel && hasTip && crease < CREASE.most && crease > CREASE.least) {
      // Across a slight crease, the foot bridges from its heel to its toes.
      const grade = (tip.point.y - heel.point.y) / (behind + ahead);
      if (Math.abs(grade) < CREASE.grade) {
        this.gradeX = grade * Math.sin(this.yaw);
        this.gradeZ = grade * Math.cos(this.yaw);
        this.point.y = heel.point.y + grade * behind;
        this.fixed = heel.platform === FIXED;
        return true;
      }
    }

    // It takes the tread under its middle, and moves along that until both ends have room.
    this.onEdge = true;
    this.along = toBall.z / 2 - toPrint.z;
    const hasMiddle = this.trace(probe, middle);
    const tread = hasMiddle ? middle : hasHeel ? heel : tip;
    if (!hasMiddle) this.along = hasHeel ? -behind : ahead;
    const on = this.along;
    // A foot may hang over an edge that drops away, but not reach into a riser.
    let least = -Infinity;
    let most = Infinity;
    if (!hasTip || !isOn(tread, tip)) {
      const rises = hasTip && tip.point.y > tread.point.y;
      most = this.findEdge(probe, tread, on, ahead) - GAP - (rises ? ahead : toBall.z - toPrint.z);
    }
    if (!hasHeel || !isOn(tread, heel)) {
      const rises = hasHeel && heel.point.y > tread.point.y;
      least = this.findEdge(probe, tread, on, -behind) + GAP + (rises ? behind : toPrint.z);
    }
    const move = least > most ? (least + most) / 2 : Math.min(most, Math.max(least, 0));
    this.point.x += move * Math.sin(this.yaw);
    this.point.z += move * Math.cos(this.yaw);
    return this.standOn(tread);
  }

  /** Sets `point.y` to the highest surface under the foot, however steep, or to −Infinity. */
  findHighest(probe: Pick<Collider, 'raycast'>): void {
    this.along = -this.sole.behind;
    const hasHeel = this.cast(probe, heel);
    this.along = this.sole.ahead;
    const hasTip = this.cast(probe, tip);
    this.point.y = Math.max(hasHeel ? heel.point.y : -Infinity, hasTip ? tip.point.y : -Infinity);
  }

  /** Metres ahead of the print at which a tread ends, between a place that is on it and one that is off. */
  private findEdge(probe: Pick<Collider, 'raycast'>, tread: Hit, on: number, off: number): number {
    let inside = on;
    let outside = off;
    for (let i = 0; i < HALVINGS; i++) {
      this.along = (inside + outside) / 2;
      if (this.trace(probe, between) && isOn(tread, between)) inside = this.along;
      else outside = this.along;
    }
    return inside;
  }

  /** Looks for ground that can be stood on. */
  private trace(probe: Pick<Collider, 'raycast'>, hit: Hit): boolean {
    return this.cast(probe, hit) && hit.normal.y > MIN_NORMAL_Y;
  }

  private cast(probe: Pick<Collider, 'raycast'>, hit: Hit): boolean {
    from.x = this.point.x + this.along * Math.sin(this.yaw);
    from.y = this.point.y + RANGE.up;
    from.z = this.point.z + this.along * Math.cos(this.yaw);
    down.y = -RANGE.up - RANGE.down;
    return probe.raycast(from, down, hit);
  }

  private standOn({ point, normal, platform }: Hit): true {
    this.fixed = platform === FIXED;
    this.gradeX = -normal.x / normal.y;
    this.gradeZ = -normal.z / normal.y;
    this.point.y = point.y + this.gradeX * (this.point.x - point.x) + this.gradeZ * (this.point.z - point.z);
    return true;
  }
}
