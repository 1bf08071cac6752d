/** Where a clip takes the character: its root over the ground, from where it begins and facing +Z. */
export interface RootTrack {
  /** Seconds. */
  readonly duration: number;
  /** For each of some evenly spaced instants from the start to the end: x and z in metres, and the yaw in radians. */
  readonly root: readonly number[];
}

/** A place and a yaw on the ground, or a change of them. */
export class RootTransform {
  /** Metres. */
  x = 0;
  /** Metres. */
  z = 0;
  /** Radians to the left. */
  yaw = 0;

  /** Turns x and z to the left, about the origin. */
  rotate(angle: number): this {
    const { x, z } = this;
    this.x = x * Math.cos(angle) + z * Math.sin(angle);
    this.z = z * Math.cos(angle) - x * Math.sin(angle);
    return this;
  }
}

const start = new RootTransform();
const onward = new RootTransform();

/** The root at some seconds into the clip. */
export function sampleRoot(
  { duration, root }: RootTrack,
  time: number,
  target: RootTransform,
): RootTransform {
  const last = root.length / 3 - 1;
  const position = duration > 0 ? Math.min(1, Math.max(0, time / duration)) * last : 0;
  const at = 3 * Math.floor(position);
  const next = Math.min(at + 3, 3 * last);
  const share = position - at / 3;
  target.x = root[at] + (root[next] - root[at]) * share;
  target.z = root[at + 1] + (root[next + 1] - root[at + 1]) * share;
  target.yaw = root[at + 2] + (root[next + 2] - root[at + 2]) * share;
  return target;
}

/** How the root moves between two times, in its own axes at the first. Past the end, the clip begins again. */
export function rootMotionBetween(
  track: RootTrack,
  from: number,
  to: number,
  target: RootTransform,
): RootTransform {
  const { duration } = track;
  target.x = target.z = target.yaw = 0;
  for (let lap = 0; duration > 0 && lap < to; lap += duration) {
    sampleRoot(track, from - lap, start);
    sampleRoot(track, to - lap, onward);
    onward.x -= start.x;
    onward.z -= start.z;
    onward.rotate(target.yaw - start.yaw);
    target.x += onward.x;
    target.z += onward.z;
    target.yaw += onward.yaw - start.yaw;
  }
  return target;
}

/** Metres along the root's path between two times. */
export function pathLengthBetween({ duration, root }: RootTrack, from: number, to: number): number {
  const spans = root.length / 3 - 1;
  const first = (from / duration) * spans;
  const last = Math.min(spans, (to / duration) * spans);
  let length = 0;
  for (let span = Math.floor(first); span < last; span++) {
    const x = root[3 * span + 3] - root[3 * span];
    const z = root[3 * span + 4] - root[3 * span + 1];
    length += Math.sqrt(x * x + z * z) * (Math.min(last, span + 1) - Math.max(first, span));
  }
  return length;
}

/** The same motion for a body that is so many times as large. */
export function scaleTrack({ duration, root }: RootTrack, scale: number): RootTrack {
  return { duration, root: root.map((value, i) => (i % 3 === 2 ? value : value * scale)) };
}
