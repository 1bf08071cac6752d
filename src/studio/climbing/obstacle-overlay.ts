import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import { Dots } from '../../debug/dots.js';
import { ring } from '../../debug/marks.js';
import type { Playback } from '../../take/playback.js';
import { PALETTE } from '../palette.js';
import { foreseeTraversal } from './foresee-traversal.js';

/** Metres: the length and the radius of the bar on the edge. */
const BAR = { length: 0.9, radius: 0.014 };
/** Steps between the beads of the path. */
const BEAD_STEPS = 3;
const MOST_BEADS = 160;

const along = new Vector3();
const UP = new Vector3(0, 1, 0);

/** Draws the edge that would be climbed, the handholds on it, and the path that is warped to it. */
export class ObstacleOverlay extends Group {
  /** Whether it is switched on. It is visible only while there is an obstacle too. */
  enabled = true;
  readonly edge = new Mesh(
    new CylinderGeometry(BAR.radius, BAR.radius, BAR.length, 8),
    new MeshBasicMaterial({ color: PALETTE.obstacle, toneMapped: false, fog: false }),
  );
  readonly hands = new Dots(PALETTE.obstacle, 2);
  readonly path = new Dots(PALETTE.obstacle, MOST_BEADS);
  readonly end = ring(PALETTE.obstacle);

  constructor() {
    super();
    // Inside the rings of the stop and of the action, which lie in the same place.
    this.end.scale.set(0.6, 1, 0.6);
    this.add(this.edge, this.hands, this.path, this.end);
  }

  update({ character, subject }: Playback): void {
    const found = this.enabled && subject === character ? foreseeTraversal(character) : null;
    this.visible = found !== null;
    if (!found) return;
    const { edge, hands, yaw, path } = found;
    this.edge.position.copy(edge);
    // A vault may cross at a slant, so it is the hands that tell how the edge runs.
    if (hands.length > 0) along.subVectors(hands[0], hands[1]);
    if (hands.length === 0 || along.length() < BAR.radius) along.set(Math.cos(yaw), 0, -Math.sin(yaw));
    this.edge.quaternion.setFromUnitVectors(UP, along.normalize());
    this.hands.count = this.path.count = 0;
    for (const hand of hands) this.hands.put(hand, 0.032);
    // Counted back from the end, so the beads stand still.
    for (let i = path.length - 1; i >= 0; i -= BEAD_STEPS) this.path.put(path[i], 0.016, 0.03);
    this.end.lay(path.at(-1) ?? edge);
  }
}
