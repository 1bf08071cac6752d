import { Euler } from 'three';
import { seeded } from './random.js';
import { degrees, radians } from './scenes.js';

/** A box's `rotation`, for a pitch and then a yaw. */
function eulerOf(yaw, pitch) {
  const { x, y, z } = new Euler(radians(pitch), radians(yaw), 0, 'YXZ').reorder('XYZ');
  return [x, y, z].map(degrees);
}

/** A level such as a game might have: rocks, kerbs, ledges, stairs, ramps, corners, slabs and platforms, perhaps on hills. */
export function wildLevel(seed) {
  const random = seeded(9000 + seed);
  const between = (least, most) => least + (most - least) * random();
  const [boxes, platforms] = [[], []];
  const hilly = seed % 3 === 0;
  const floor = between(0.2, 2);
  if (!hilly) boxes.push({ center: [0, -floor / 2, 0], size: [200, floor, 200] });

  const features = {
    ledge(put) {
      const height = between(0.1, 0.7);
      put([0, height / 2, 0], [between(2, 6), height, between(2, 6)]);
    },
    kerb(put) {
      const height = between(0.1, 0.3);
      put([0, height / 2, 0], [7, height, between(0.2, 1.5)]);
    },
    rocks(put) {
      for (let i = 0; i < 5; i++) {
        const size = [between(0.4, 1.6), between(0.3, 0.9), between(0.4, 1.6)];
        put([between(-3, 3), 0, between(-3, 3)], size, between(-30, 30), between(0, 90));
      }
    },
    stairs(put) {
      const [rise, tread] = [between(0.1, 0.25), between(0.24, 0.45)];
      for (let i = 0; i < 7; i++)
        put([0, (rise * (i + 1)) / 2, 0], [5, rise * (i + 1), 1.5 + 2 * tread * (6 - i)]);
    },
    ramp(put) {
      const [angle, thick] = [between(10, 60), between(0.1, 1)];
      const [sin, cos] = [Math.sin(radians(angle)), Math.cos(radians(angle))];
      put([0, 1.8 * sin - (thick / 2) * cos, 0], [5, thick, 4], -angle);
    },
    corner(put) {
      const [height, thick] = [between(1, 3), between(0.1, 0.6)];
      put([0, height / 2, 2], [4, height, thick]);
      put([2, height / 2, 0], [thick, height, 4]);
    },
    slab(put) {
      put([0, between(0.1, 0.6), 0], [between(2, 5), 0.06, between(2, 5)]);
    },
    platform(_, [x, z]) {
      const motion =
        random() < 0.5 ? { spin: between(-50, 50) } : { travel: [2, between(0, 0.6), 0], period: 7 };
      platforms.push({ center: [x, 0.1, z], size: [4, 0.2, 4], ...motion });
    },
  };

  const kinds = Object.values(features);
  for (let cell = 0; cell < 36; cell++) {
    const place = [cell % 6, Math.floor(cell / 6)].map((index) => 8.5 * (index - 2.5));
    const yaw = between(0, 360);
    const [sin, cos] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))];
    const put = ([x, y, z], size, pitch = 0, turn = 0) =>
      boxes.push({
        center: [place[0] + x * cos + z * sin, y, place[1] + z * cos - x * sin],
        size,
        rotation: eulerOf(yaw + turn, pitch),
      });
    kinds[Math.floor(random() * kinds.length)](put, place);
  }
  return { boxes, platforms, ...(hilly && { terrain: { seed, size: 200, hills: 3, trees: 0, rocks: 20 } }) };
}
