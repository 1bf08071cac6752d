import { VRMUtils } from '@pixiv/three-vrm';
import { Vector3 } from 'three';
import { RATE } from '../../../animation/matching/clip-range.js';
import { RootPath, TIMES } from '../../../animation/matching/features.js';
import type { RangeSampler } from '../../../animation/matching/range-sampler.js';
import { Dots } from '../../../debug/dots.js';
import type { Playback } from '../../../take/playback.js';
import type { SideScene, View } from '../../extension.js';
import { matcherOf } from './readings.js';

export const PATH_COLORS = { asked: '#ff5fd2', matched: '#42e6c0' };
/** Beads between two compared times, and in the tick that shows a facing. */
const BEADS = { between: 10, facing: 6 };

const UP = new Vector3(0, 1, 0);
const routes = new WeakMap<RangeSampler, RootPath>();

/** The path that the last search asked for, and the one that the playing frame has ahead of it, unwarped. */
export class MatchPaths implements View {
  private readonly asked = new Dots(PATH_COLORS.asked, 64);
  private readonly matched = new Dots(PATH_COLORS.matched, 64);
  private readonly seen = new Float64Array(3);
  private readonly point = new Vector3();

  constructor(side: SideScene) {
    side.scenery.add(this.asked, this.matched);
  }

  update(playback: Playback): void {
    const { asked, matched, seen } = this;
    asked.count = matched.count = 0;
    const matcher = matcherOf(playback);
    const cut = matcher?.playing;
    if (!matcher || !cut) return;
    const { query, scale, at } = matcher.state;
    for (let i = 0; i < TIMES.length; i++) this.mark(asked, query, query.path.subarray(3 * i), scale, true);

    if (!routes.has(cut)) routes.set(cut, new RootPath(cut));
    for (let bead = 1; bead <= BEADS.between * TIMES.length; bead++) {
      routes.get(cut)?.offsetAhead(Math.floor(at), (bead * RATE) / (BEADS.between * TIMES.length), seen);
      this.mark(matched, playback.subject.signals, seen, scale, bead % BEADS.between === 0);
    }
  }

  dispose(): void {
    for (const dots of [this.asked, this.matched]) VRMUtils.deepDispose(dots);
  }

  private mark(
    dots: Dots,
    from: { readonly position: Vector3; readonly facing: number },
    [left, ahead, turn]: Float64Array,
    scale: number,
    compared: boolean,
  ): void {
    const { point } = this;
    const lift = dots === this.asked ? 0.16 : 0.06;
    point.set(left, 0, ahead).multiplyScalar(scale).applyAxisAngle(UP, from.facing).add(from.position);
    dots.put(point, compared ? 0.06 : 0.022, lift);
    for (let i = 0; compared && i < BEADS.facing; i++) {
      point.x += 0.05 * Math.sin(from.facing + turn);
      point.z += 0.05 * Math.cos(from.facing + turn);
      dots.put(point, 0.04 - 0.005 * i, lift);
    }
  }
}
