import { BoxGeometry, ExtrudeGeometry, Group, Mesh, Shape } from 'three';
import { seeded } from './random.js';
import { radians, toward } from './scenes.js';

export const SHAPES = ['plain', 'bevelled', 'sloping', 'rocky'];
const WIDTH = 30;

/** A long wall of some profile, as [z, y] from its near foot. */
function wallOf(profile) {
  const shape = new Shape(
    profile.map(([x, y]) => ({ x, y, equals: (other) => other.x === x && other.y === y })),
  );
  return new ExtrudeGeometry(shape, { depth: WIDTH, bevelEnabled: false })
    .translate(0, 0, -WIDTH / 2)
    .rotateY(-Math.PI / 2);
}

function rockOf(height, depth, random) {
  const spans = [WIDTH, height, depth].map((size) => Math.max(1, Math.round(size / 0.4)));
  const geometry = new BoxGeometry(WIDTH, height, depth, ...spans).translate(0, height / 2, depth / 2);
  const { position } = geometry.attributes;
  const moved = new Map();
  for (let i = 0; i < position.count; i++) {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
    const key = [x, y, z].map((value) => Math.round(100 * value)).join();
    if (!moved.has(key))
      moved.set(
        key,
        [0.1, 0.07, 0.12].map((size) => size * (random() - 0.5)),
      );
    const [dx, dy, dz] = moved.get(key);
    position.setXYZ(i, x + dx, y < 0.01 ? 0 : y + dy - 0.035, z + dz);
  }
  return geometry;
}

/** A ledge or a wall across the way at z = 0, and a run at it. */
export function ledgeTrial(seed) {
  const random = seeded(5000 + seed);
  const between = (least, most) => least + (most - least) * random();
  const shape = SHAPES[seed % SHAPES.length];
  const height = between(shape === 'rocky' ? 0.45 : 0.4, 2.2);
  const depth = random() < 0.45 ? between(0.2, 0.55) : between(1, 5);
  const bevel = Math.min(depth / 3, between(0.03, 0.15));
  const recess = height * Math.tan(radians(between(5, 25)));
  const profiles = {
    plain: [
      [0, 0],
      [0, height],
      [depth, height],
      [depth, 0],
    ],
    bevelled: [
      [0, 0],
      [0, height - bevel],
      [bevel, height],
      [depth - bevel, height],
      [depth, height - bevel],
      [depth, 0],
    ],
    sloping: [
      [0, 0],
      [recess, height],
      [recess + depth, height + Math.min(1, depth) * between(-0.2, 0)],
      [recess + depth, 0],
    ],
  };
  const geometry = shape === 'rocky' ? rockOf(height, depth, random) : wallOf(profiles[shape]);
  const level = new Group().add(
    new Mesh(geometry),
    new Mesh(new BoxGeometry(99, 1, 99).translate(0, -0.5, 0)),
  );
  const yaw = between(-45, 45);
  const pace = [0, 0.15, 0.28, 0.6, 1, 1.6][Math.floor(between(0, 6))];
  const run = pace === 0 ? 0.55 : 1.2 + 3.5 * pace + between(0, 0.5);
  const input = { move: toward(yaw, Math.min(1, pace)), sprint: pace > 1 };
  const start = { position: [between(-1, 1), 0, -run], yaw: radians(yaw) };
  return {
    shape,
    height,
    depth,
    far: depth + (shape === 'sloping' ? recess : 0),
    yaw,
    pace,
    level,
    start,
    input,
  };
}
