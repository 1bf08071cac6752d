import { DEGREE } from '../../../math/angles.js';
import { type InputEntry, TAKE_FORMAT } from '../../../take/take.js';
import type { Extension, Host, Scenario } from '../../extension.js';
import { DatabaseStore } from './database-store.js';
import { BLEND_SPACES, fillPanel } from './panel.js';
import { clipLane, FIGURES, SERIES } from './readings.js';
import { MatchPaths } from './view.js';

const go = (t: number, yaw: number, stick: number): InputEntry => ({
  t,
  move: [stick * Math.sin(yaw * DEGREE), stick * Math.cos(yaw * DEGREE)],
});
/** The stick swept steadily from one yaw to another. */
const sweep = (t: number, seconds: number, from: number, to: number, stick: number): InputEntry[] =>
  Array.from({ length: 30 * seconds + 1 }, (_, i) =>
    go(t + i / 30, from + ((to - from) * i) / (30 * seconds), stick),
  );

const TOUR: Scenario = {
  name: 'Motion matching',
  watch:
    'The asked path and the matched one, through a walk, a run, turns and stops. Drop a folder of BVH to match your own.',
  take: {
    format: TAKE_FORMAT,
    version: 1,
    duration: 15,
    input: [
      go(0.5, 0, 0.28),
      ...sweep(2, 1, 0, 80, 0.28),
      go(4, 80, 0.7),
      ...sweep(5.5, 2, 80, -40, 0.7),
      go(8.5, 0, 0),
      go(10.5, -40, 1),
      ...sweep(11.5, 1, -40, 20, 1),
      go(13, 0, 0),
    ],
  },
  preset: { animation: { animator: 'matching' } },
  framing: { distance: 6.5, tilt: 28, offset: 35 },
};

export default function matchingExtension(host: Host): Extension {
  const shelf = new DatabaseStore(host, TOUR);
  return {
    title: 'Matching',
    isRelevant: (_, settings) => settings.animation.animator === 'matching',
    scenarios: [TOUR],
    series: SERIES,
    lanes: [clipLane(shelf)],
    figures: FIGURES,
    comparisons: [BLEND_SPACES],
    panel: (element) => fillPanel(host, shelf, element),
    view: (side) => new MatchPaths(side),
    open: (files) => shelf.open(files),
  };
}
