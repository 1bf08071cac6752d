import { DEGREE } from '../../math/angles.js';
import type { Cut } from './cut.js';
import { isEndless, type Route } from './features.js';
import { RATE } from './reel.js';

/** Ways to travel, from the facing: 0 is ahead, and each is 45° to the left of the one before. */
const WAYS = 8;
/** Frames for which a speed must hold to count as a gait, and over which a turn is measured. */
const STEADY = 24;
const TURNING = 40;
/** The least that counts as a turn, and as turning round. */
const TURN = 25 * DEGREE;
const TURN_ROUND = 135 * DEGREE;
/** Seconds of standing that make an idle. */
const IDLE = 2;
/** m/s below which it doesn't count as travelling. */
const MOVING = 0.1;

/** Bands of speed from there up, each so many times the one before. */
const BANDS = { count: 128, step: 1.05 };

function bandOf(speed: number): number {
  return Math.min(BANDS.count - 1, Math.round(Math.log(speed / MOVING) / Math.log(BANDS.step)));
}

export function wayOf(left: number, ahead: number): number {
  return (Math.round((Math.atan2(left, ahead) * WAYS) / (2 * Math.PI)) + WAYS) % WAYS;
}

/** What the motion in a database can do. Speeds are m/s on the reels' performer. */
export class Repertoire {
  /** For each way, the fastest gait; and for each band of speed, whether there is one. */
  readonly fastest = new Float64Array(WAYS);
  private readonly bands = new Uint8Array(WAYS * BANDS.count);
  /** The speed of each frame that holds its pace straight ahead. */
  readonly paces: number[] = [];
  /** To the left and to the right: the fastest turn, and the most radians turned in two thirds of a second. */
  readonly turns = [0, 0];
  readonly sharpest = [0, 0];
  /** Each start's and each stop's top speed, and its m/s². */
  readonly starts: { speed: number; rate: number }[] = [];
  readonly stops: { speed: number; rate: number }[] = [];
  /** Seconds: the longest jump, and the longest stand. */
  flight = 0;
  stand = 0;

  get idles(): boolean {
    return this.stand >= IDLE;
  }

  /** Whether it has a gait between two speeds, in a way or in one next to it, to which the legs can be turned. */
  hasGait(way: number, least: number, most: number): boolean {
    const last = bandOf(most);
    for (let band = Math.max(0, bandOf(least)); band <= last; band++) {
      for (let i = way + WAYS - 1; i <= way + WAYS + 1; i++)
        if (this.bands[(i % WAYS) * BANDS.count + band]) return true;
    }
    return false;
  }

  add(cut: Cut, { speed, yaw }: Route): void {
    let standing = 0;
    for (let frame = 0; frame < cut.frames; frame++) {
      const left = isEndless(cut, frame) ? Infinity : cut.last[frame] - frame;
      standing = left >= 0 && cut.arrival[frame] === 0 ? standing + 1 : 0;
      this.stand = Math.max(
        this.stand,
        standing === cut.frames && cut.reel.loop ? Infinity : standing / RATE,
      );
      if (cut.flies(frame)) this.flight = Math.max(this.flight, cut.arrival[frame]);
      if (cut.flies(frame) || left < STEADY) continue;

      const turn = yaw[frame + TURNING] - yaw[frame];
      const side = turn > 0 ? 0 : 1;
      this.sharpest[side] = Math.max(this.sharpest[side], Math.abs(turn));
      if (Math.abs(turn) > TURN) this.turns[side] = Math.max(this.turns[side], speed[frame + TURNING / 2]);
      const pace = speed[frame + STEADY / 2];
      const change = Math.max(Math.abs(speed[frame] - pace), Math.abs(speed[frame + STEADY] - pace));
      if (pace < MOVING || change > 0.12 * pace || cut.arrival[frame] < Infinity) continue;
      const way = wayOf(cut.left[frame], cut.ahead[frame]);
      this.bands[way * BANDS.count + bandOf(pace)] = 1;
      this.fastest[way] = Math.max(this.fastest[way], pace);
      if (way === 0) this.paces.push(pace);
    }
    if (!cut.reel.loop) this.addChanges(cut, speed);
  }

  /** What it doesn't cover, up to the speed that the game asks for. */
  gaps(topSpeed: number): string[] {
    const gaps: string[] = [];
    const upTo = (what: string, speed: number, wanted: number): void => {
      if (speed === 0) gaps.push(`no ${what}`);
      else if (speed < 0.9 * wanted) gaps.push(`no ${what} above ${speed.toFixed(1)} m/s`);
    };
    const fastestOf = (changes: { speed: number }[]): number =>
      changes.reduce((most, { speed }) => Math.max(most, speed), 0);
    upTo('forward travel', this.fastest[0], topSpeed);
    const paces = this.paces.toSorted((a, b) => a - b);
    if (paces[0] > 0.7) gaps.push(`no forward travel below ${paces[0].toFixed(1)} m/s`);
    for (let i = 1; i < paces.length; i++) {
      if (paces[i] > 1.5 * paces[i - 1] && paces[i] > 0.7)
        gaps.push(`no forward travel between ${paces[i - 1].toFixed(1)} and ${paces[i].toFixed(1)} m/s`);
    }
    upTo('left turns', this.turns[0], topSpeed);
    upTo('right turns', this.turns[1], topSpeed);
    upTo('starts to speeds', fastestOf(this.starts), topSpeed);
    upTo('stops from speeds', fastestOf(this.stops), topSpeed);
    upTo('strafes to the left', this.fastest[2], topSpeed / 2);
    upTo('strafes to the right', this.fastest[6], topSpeed / 2);
    upTo('backward travel', this.fastest[4], topSpeed / 2);
    if (Math.max(...this.sharpest) < TURN_ROUND) gaps.push('no quick turns right round');
    if (this.flight === 0) gaps.push('no jumps');
    if (!this.idles) gaps.push(`no idle: it never stands for ${IDLE} s`);
    return gaps.map((gap) => gap.replace(/ (to|from) speeds$/, ''));
  }

  /** Follows the speed up from each moment of rest, forward for a start and backward for a stop. */
  private addChanges(cut: Cut, speed: Float64Array): void {
    const rests = (frame: number): boolean => speed[frame] < 0.3;
    for (let frame = 0; frame < cut.frames; frame++) {
      for (const step of [1, -1]) {
        const goesOn = (at: number): boolean =>
          at >= 0 && at < cut.frames && cut.last[at] >= 0 && !cut.flies(at);
        if (!rests(frame) || !goesOn(frame + step) || rests(frame + step)) continue;
        let [top, metres] = [frame, 0];
        // Until it gains less than 0.6 m/s².
        for (; goesOn(top + step) && speed[top + step] > speed[top] + 0.6 / RATE; top += step)
          metres += speed[top + step] / RATE;
        if (speed[top] > 0.7)
          (step > 0 ? this.starts : this.stops).push({
            speed: speed[top],
            rate: speed[top] ** 2 / (2 * metres),
          });
      }
    }
  }
}
