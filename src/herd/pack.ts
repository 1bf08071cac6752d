import { LOOK_EVERY } from './animals.js';
import type { Agility, AnimalBodies } from './bodies.js';
import { Grid, NEIGHBOURS } from './grid.js';

/** A wolf is lighter than an elk. */
export const WOLF_AGILITY: Omit<Agility, 'lean'> = {
  style: 'stream',
  acceleration: 10,
  braking: 12,
  grip: 11,
  turnRate: 360,
};

/** Metres that a wolf keeps from its quarry, which it never brings down, and from other wolves. */
const HEEL = 2;
const ROOM = 2;

/** Wolves, each of which runs at the elk nearest to it. */
export class Pack {
  private readonly grid: Grid;
  private readonly near: Uint16Array;

  constructor(
    private readonly wolves: AnimalBodies,
    private readonly speeds: readonly number[],
    private readonly elk: AnimalBodies,
  ) {
    this.grid = new Grid(wolves.now);
    this.near = new Uint16Array(wolves.count * NEIGHBOURS);
  }

  update(step: number): void {
    const { wolves, near } = this;
    const { x, z } = wolves.now;
    const prey = this.elk.now;
    if (wolves.count === 0 || prey.count === 0) return;
    this.grid.rebuild();
    for (let i = step % LOOK_EVERY; i < wolves.count; i += LOOK_EVERY) {
      const j = this.nearestElk(i);
      const dx = prey.x[j] - x[i];
      const dz = prey.z[j] - z[i];
      const distance = Math.sqrt(dx * dx + dz * dz) + 1e-9;
      const fleeing = (prey.vx[j] * dx + prey.vz[j] * dz) / distance;
      const speed = Math.max(0, Math.min(this.speeds[i], Math.max(0, fleeing) + 3 * (distance - HEEL)));
      let wayX = dx / distance;
      let wayZ = dz / distance;
      for (let k = i * NEIGHBOURS, end = k + this.grid.findNeighbours(i, near, 0); k < end; k++) {
        const fromX = x[i] - x[near[k]] + (near[k] > i ? 1e-3 : -1e-3);
        const fromZ = z[i] - z[near[k]];
        const push = Math.max(0, 1 / Math.sqrt(fromX * fromX + fromZ * fromZ + 1e-12) - 1 / ROOM);
        wayX += fromX * push;
        wayZ += fromZ * push;
      }
      const scale = speed / Math.max(1, Math.sqrt(wayX * wayX + wayZ * wayZ));
      wolves.wishX[i] = wayX * scale;
      wolves.wishZ[i] = wayZ * scale;
    }
  }

  nearestElk(i: number): number {
    const { x, z } = this.wolves.now;
    const prey = this.elk.now;
    let least = Infinity;
    let nearest = 0;
    for (let j = 0; j < prey.count; j++) {
      const distance = (prey.x[j] - x[i]) ** 2 + (prey.z[j] - z[i]) ** 2;
      if (distance >= least) continue;
      least = distance;
      nearest = j;
    }
    return nearest;
  }
}
