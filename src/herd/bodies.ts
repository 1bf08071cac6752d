import { Window } from '../history/window.js';
import { DEGREE } from '../math/angles.js';
import { Animals, PAST, STEP, Store } from './animals.js';
import { type AnimalGait, GAITS, type Species } from './gaits.js';
import type { HerdSettings } from './settings.js';
import { GroundQuery, type HerdTerrain } from './terrain.js';

const GRAVITY = 9.81;
/** Seconds in which an animal means to close the gap to the heading and to the speed that it wishes. */
const RESPONSE = { turn: 0.22, speed: 0.25 };
/** A plain boid's greatest acceleration, in any direction. */
const BOID_FORCE = 30;
/** Metres short of an obstacle at which it means to have stopped: the reach of its head. */
const NOSE = 0.9;
/** m/s of stepping for each radian a second of turning on the spot. */
const SHUFFLE = 0.3;
/** Radians by which a blocked move is turned, try after try, to slide along what blocks it. */
const SLIDES = [0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.5, -1.5];

export type Agility = Pick<HerdSettings, 'style' | 'acceleration' | 'braking' | 'grip' | 'turnRate' | 'lean'>;

/** Animals of one kind as masses: they gain speed, brake and turn toward the velocities that they wish. */
export class AnimalBodies {
  /** At the end of the last step. */
  readonly now: Animals;
  /** At the start of the last step. */
  readonly before: Animals;
  readonly store: Store;
  readonly speed: Float64Array;
  /** The sine of the yaw. */
  readonly headX: Float64Array;
  /** The cosine of the yaw. */
  readonly headZ: Float64Array;
  /** The velocity that each wishes, before it looks where it is going. */
  readonly wishX: Float64Array;
  readonly wishZ: Float64Array;
  /** The part of that wish that keeps it clear of its neighbours. */
  readonly roomX: Float64Array;
  readonly roomZ: Float64Array;
  /** The yaw that it makes for: that of its wish, unless an obstacle is in the way. */
  readonly aim: Float64Array;
  /** The speed that it makes for, likewise. */
  readonly pace: Float64Array;
  /** Metres that are free straight ahead. */
  readonly clear: Float64Array;
  /** A ring of steps, each with everyone's acceleration across their path. */
  private readonly past: Float32Array;
  private readonly gaits: readonly AnimalGait[];
  /** The weight in the lean of each step of the past, newest first. */
  private readonly weights = new Float64Array(PAST);
  private span = 0;
  private readonly limits = { massless: false, gain: 0.5, loss: 0.5, grip: 0.5, turnRate: 0.5 };
  private readonly footing = new GroundQuery();

  constructor(
    readonly count: number,
    species: Species,
    private readonly terrain: HerdTerrain,
  ) {
    this.now = new Animals(count);
    this.before = new Animals(count);
    this.gaits = GAITS[species];
    this.store = new Store(count, 8 * 10 + 4 * PAST);
    this.speed = this.store.cut(Float64Array);
    this.headX = this.store.cut(Float64Array);
    this.headZ = this.store.cut(Float64Array);
    this.wishX = this.store.cut(Float64Array);
    this.wishZ = this.store.cut(Float64Array);
    this.roomX = this.store.cut(Float64Array);
    this.roomZ = this.store.cut(Float64Array);
    this.pace = this.store.cut(Float64Array);
    this.aim = this.store.cut(Float64Array);
    this.clear = this.store.cut(Float64Array).fill(Infinity);
    this.past = this.store.cut(Float32Array, PAST);
  }

  configure({ style, acceleration, braking, grip, turnRate, lean }: Agility): void {
    const massless = style === 'boids';
    Object.assign(this.limits, { massless, gain: acceleration, loss: braking, grip, turnRate });
    const window = new Window(lean);
    const { cumulative } = window;
    const covered = (steps: number): number => {
      const slice = Math.min(1, (steps * STEP) / window.length) * (cumulative.length - 2);
      const whole = Math.floor(slice);
      return cumulative[whole] + (cumulative[whole + 1] - cumulative[whole]) * (slice - whole);
    };
    this.span = Math.min(PAST, Math.ceil(lean.window / STEP));
    for (let k = 0; k < PAST; k++) this.weights[k] = covered(k + 1) - covered(k);
  }

  /** Stands an animal still on a measured spot. */
  place(i: number, spot: GroundQuery, yaw: number, size: number): void {
    const { now } = this;
    now.x[i] = spot.x;
    now.y[i] = spot.y;
    now.z[i] = spot.z;
    now.slopeX[i] = spot.slopeX;
    now.slopeZ[i] = spot.slopeZ;
    now.yaw[i] = yaw;
    now.size[i] = size;
    this.aim[i] = yaw;
    this.headX[i] = Math.sin(yaw);
    this.headZ[i] = Math.cos(yaw);
  }

  /** Moves them all through the step with this number. `before` must hold a copy of `now`. */
  move(step: number): void {
    for (let i = 0; i < this.count; i++) {
      if (this.limits.massless) this.push(i);
      else this.drive(i);
      this.travel(i);
      this.animate(i, (step % PAST) * this.count);
    }
    this.bank(step);
  }

  /** The lean is the angle that balances a weighted mean of the past, as a character's is. */
  private bank(step: number): void {
    const { past, count } = this;
    const { lean } = this.now;
    lean.fill(0);
    for (let age = 0; age < this.span; age++) {
      const weight = this.weights[age] / GRAVITY;
      const first = ((step + PAST - age) % PAST) * count;
      for (let i = 0; i < count; i++) lean[i] += weight * past[first + i];
    }
    for (let i = 0; i < count; i++) lean[i] = Math.atan(lean[i]);
  }

  /** An animal runs the way it faces. Its grip limits the turn, so the radius grows with the speed squared. */
  private drive(i: number): void {
    const { now, limits, headX, headZ } = this;
    const speed = this.speed[i];
    const wished = this.pace[i];
    const error = this.aim[i] - now.yaw[i];
    // It turns before it sets off, and eases for a sharp turn on the run.
    const facing = Math.max(Math.min(0.5, speed * 0.07), 1 - 0.6 * error * error);
    const safe = Math.sqrt(2 * limits.loss * Math.max(0, this.clear[i] - NOSE));
    const change = (Math.min(wished * facing, safe) - speed) / RESPONSE.speed;
    let next = speed + STEP * Math.max(-limits.loss, Math.min(limits.gain, change));
    if (next < 0.02 && change < 0) next = 0;
    const eager = Math.min(1, 0.15 + 0.15 * wished);
    const most = Math.min(limits.turnRate * DEGREE * eager, limits.grip / Math.max(speed, next, 1e-3));
    const turn = STEP * Math.max(-most, Math.min(most, error / RESPONSE.turn));
    // A step's turn is small, and for that these series are as good as the sine and cosine, and far cheaper.
    const squared = turn * turn;
    const sin = turn * (1 - squared * (1 / 6 - squared * (1 / 120 - squared * (1 / 5040))));
    const cos = Math.sqrt(1 - sin * sin);
    const wasX = headX[i];
    headX[i] = wasX * cos + headZ[i] * sin;
    headZ[i] = headZ[i] * cos - wasX * sin;
    now.yaw[i] += turn;
    this.speed[i] = next;
  }

  /** The baseline: a point that is pushed straight toward its wish, and faces wherever it then goes. */
  private push(i: number): void {
    const { now, headX, headZ } = this;
    const wished = this.pace[i];
    const dx = wished * Math.sin(this.aim[i]) - now.vx[i];
    const dz = wished * Math.cos(this.aim[i]) - now.vz[i];
    const share = STEP * Math.min(1 / RESPONSE.speed, BOID_FORCE / (Math.sqrt(dx * dx + dz * dz) + 1e-9));
    const x = now.vx[i] + dx * share;
    const z = now.vz[i] + dz * share;
    const speed = Math.sqrt(x * x + z * z);
    this.speed[i] = speed < 0.02 ? 0 : speed;
    if (speed < 0.02) return;
    now.yaw[i] += Math.atan2(x * headZ[i] - z * headX[i], x * headX[i] + z * headZ[i]);
    headX[i] = x / speed;
    headZ[i] = z / speed;
  }

  /** Takes the step over the ground. Whatever an animal wishes, it never enters an obstacle. */
  private travel(i: number): void {
    const { now, before, footing, terrain } = this;
    now.vx[i] = this.speed[i] * this.headX[i];
    now.vz[i] = this.speed[i] * this.headZ[i];
    const dx = (before.vx[i] + now.vx[i]) * 0.5 * STEP;
    const dz = (before.vz[i] + now.vz[i]) * 0.5 * STEP;
    if (dx === 0 && dz === 0) return;
    footing.leave(now, i);
    footing.stride = Math.sqrt(dx * dx + dz * dz);
    terrain.gather(footing);
    footing.x += dx;
    footing.z += dz;
    let free = terrain.stand(footing);
    for (let k = 0; !free && k < SLIDES.length; k++) {
      const cos = Math.cos(SLIDES[k]);
      const sin = Math.sin(SLIDES[k]);
      footing.leave(now, i);
      footing.x += (dx * cos + dz * sin) * cos;
      footing.z += (dz * cos - dx * sin) * cos;
      free = terrain.stand(footing);
      if (free) this.speed[i] *= cos;
    }
    if (!free) this.speed[i] = 0;
    now.vx[i] = this.speed[i] * this.headX[i];
    now.vz[i] = this.speed[i] * this.headZ[i];
    if (!free) return;
    terrain.settle(footing);
    now.x[i] = footing.x;
    now.y[i] = footing.y;
    now.z[i] = footing.z;
    // The body spans a change of slope, and tips over it in about its own length.
    const share = Math.min(1, footing.stride * 1.5);
    now.slopeX[i] += (footing.slopeX - now.slopeX[i]) * share;
    now.slopeZ[i] += (footing.slopeZ - now.slopeZ[i]) * share;
    this.clear[i] -= footing.stride;
  }

  /** Adds the step to the history, and finds the gait and its phase from the ground covered. */
  private animate(i: number, newest: number): void {
    const { now, before, gaits } = this;
    const dx = now.x[i] - before.x[i];
    const dz = now.z[i] - before.z[i];
    const covered = Math.sqrt(dx * dx + dz * dz) / STEP;
    const yawRate = (now.yaw[i] - before.yaw[i]) / STEP;
    this.past[newest + i] = covered * yawRate;

    const pace = Math.max(covered, Math.min(1.1, SHUFFLE * Math.abs(yawRate))) / now.size[i];
    let slower = Math.min(before.gait[i] | 0, gaits.length - 2);
    while (slower > 0 && pace < gaits[slower].speed) slower--;
    while (slower < gaits.length - 2 && pace > gaits[slower + 1].speed) slower++;
    const from = gaits[slower];
    const to = gaits[slower + 1];
    const share = Math.min(1, (pace - from.speed) / (to.speed - from.speed));
    now.gait[i] = slower + share;
    if (pace > 0) now.strides[i] += (pace * STEP) / (from.stride + (to.stride - from.stride) * share);
  }
}
