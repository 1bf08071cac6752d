import { Vector3 } from 'three';
import { type Collider, createHit, type Hit } from '../../world/world.js';
import type { Sole } from './sole.js';

/** Metres by which the ground under a sole may be out of true and still count as one surface. */
const TRUE = 0.012;
/** Metres kept between a foot and a riser, and between its ankle or ball and an edge that drops away. */
const GAP = 0.02;
const HALVINGS = 5;

const heel = createHit();
const tip = createHit();
const middle = createHit();
const from = new Vector3();
const down = new Vector3();
const span = new Vector3();

/** Finds a place where a whole foot can stand. On a stair it moves the print along the foot, onto one tread. */
export class Foothold {
  /** Give it the print, with y as a guess at the ground; `survey` moves it to where it can stand. */
  readonly point = new Vector3();
  yaw = 0;
  /** The rise of the surface for each metre along world x and z. */
  gradeX = 0;
  gradeZ = 0;
  /** Whether there was an edge under the foot. */
  stepped = false;
  /** Metres ahead of the print that the next ray comes down. */
  private along = 0;

  constructor(
    private readonly sole: Sole,
    /** Metres above and below the guess that a foot will go to. */
    private readonly range: number,
  ) {}

  /** False if there is nothing to stand on. Unless it may `shift`, it stands on the higher side of an edge. */
  survey(probe: Pick<Collider, 'raycast'>, shift: boolean): boolean {
    const { behind, ahead, mark, ball } = this.sole;
    this.stepped = false;
    this.along = -behind;
    const hasHeel = this.feel(probe, heel);
    this.along = ahead;
    const hasTip = this.feel(probe, tip);
    if (!hasHeel && !hasTip) return false;
    span.subVectors(tip.point, heel.point);
    if (hasHeel && hasTip && Math.abs(span.dot(heel.normal)) < TRUE) return this.standOn(heel);
    if (hasHeel && hasTip && Math.abs(span.dot(tip.normal)) < TRUE) return this.standOn(tip);
    if (hasHeel && hasTip && heel.normal.dot(tip.normal) < 0.999) {
      // Across a crease or rough ground, the foot bridges from its heel to its toes.
      const grade = span.y / (behind + ahead);
      if (Math.abs(grade) < 0.6) {
        this.gradeX = grade * Math.sin(this.yaw);
        this.gradeZ = grade * Math.cos(this.yaw);
        this.point.y = heel.point.y + grade * behind;
        return true;
      }
    }

    this.stepped = true;
    const rises = !hasHeel || (hasTip && span.y > 0);
    if (!shift) return this.standOn(rises ? tip : heel);
    let back = -behind;
    let front = ahead;
    const known = hasHeel ? heel : tip;
    for (let i = 0; i < HALVINGS; i++) {
      this.along = (back + front) / 2;
      const same =
        this.feel(probe, middle) &&
        Math.abs(span.subVectors(middle.point, known.point).dot(known.normal)) < TRUE;
      if (same === hasHeel) back = this.along;
      else front = this.along;
    }
    // A foot may hang over an edge that drops away, but not reach into a riser.
    const retreat = hasHeel ? Math.min(0, back - GAP - (rises ? ahead : ball.z - mark.z)) : -Infinity;
    const advance = hasTip ? Math.max(0, front + GAP + (rises ? mark.z : behind)) : Infinity;
    const move = advance < -retreat ? advance : retreat;
    this.point.x += move * Math.sin(this.yaw);
    this.point.z += move * Math.cos(this.yaw);
    return this.standOn(advance < -retreat ? tip : heel);
  }

  /** Sets `point.y` to the highest ground under the foot, or to −Infinity. */
  findHighest(probe: Pick<Collider, 'raycast'>): void {
    this.along = -this.sole.behind;
    const hasHeel = this.feel(probe, heel);
    this.along = this.sole.ahead;
    const hasTip = this.feel(probe, tip);
    this.point.y = Math.max(hasHeel ? heel.point.y : -Infinity, hasTip ? tip.point.y : -Infinity);
  }

  private feel(probe: Pick<Collider, 'raycast'>, hit: Hit): boolean {
    from.x = this.point.x + this.along * Math.sin(this.yaw);
    from.y = this.point.y + this.range;
    from.z = this.point.z + this.along * Math.cos(this.yaw);
    down.y = -2 * this.range;
    return probe.raycast(from, down, hit) && hit.normal.y > 0.55;
  }

  private standOn({ point, normal }: Hit): true {
    this.gradeX = -normal.x / normal.y;
    this.gradeZ = -normal.z / normal.y;
    this.point.y = point.y + this.gradeX * (this.point.x - point.x) + this.gradeZ * (this.point.z - point.z);
    return true;
  }
}
