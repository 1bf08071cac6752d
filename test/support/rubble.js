import { Euler, Quaternion, Vector3 } from 'three';
import { box, FLOOR, radians, toward } from './scenes.js';

/** A walled yard of boxes of all sizes, half of them tilted. */
export function rubble(random) {
  const boxes = Array.from({ length: 30 }, (_, i) => ({
    center: [random(-10, 10), random(-0.5, 1), random(-10, 10)],
    size: [random(0.2, 5), random(0.1, 2), random(0.2, 5)],
    rotation: i % 2 ? [0, random(0, 180), 0] : [random(-60, 60), random(0, 180), random(-60, 60)],
  }));
  const walls = [-13, 12].flatMap((at) => [
    box([at, at + 1], [0, 30], [-13, 13]),
    box([-13, 13], [0, 30], [at, at + 1]),
  ]);
  return [FLOOR, ...walls, ...boxes];
}

/** Runs, sprints, jumps and pauses, changing on ticks about every second. */
export function wander(random, duration) {
  const input = [];
  for (let tick = 0; tick < duration * 120; tick += Math.ceil(random(20, 200))) {
    const stick = random() < 0.25 ? 0 : random(0.2, 1);
    input.push({
      t: tick / 120,
      move: toward(random(0, 360), stick),
      jump: random() < 0.4,
      sprint: random() < 0.3,
    });
  }
  return input;
}

/** Metres that the default capsule reaches into the boxes, by a search along its axis. */
export function depthIn(boxes) {
  const frames = boxes.map(({ center, size, rotation = [0, 0, 0] }) => ({
    center: new Vector3(...center),
    half: new Vector3(...size).divideScalar(2),
    undo: new Quaternion().setFromEuler(new Euler(...rotation.map(radians))).invert(),
  }));
  const point = new Vector3();
  return ([x, y, z]) => {
    let nearest = Infinity;
    for (const { center, half, undo } of frames) {
      const gapAt = (height) => {
        point
          .set(x, y + height, z)
          .sub(center)
          .applyQuaternion(undo);
        return Math.hypot(...['x', 'y', 'z'].map((axis) => Math.max(0, Math.abs(point[axis]) - half[axis])));
      };
      if (gapAt(0.875) > 0.9) continue;
      let [low, high] = [0.3, 1.45];
      while (high - low > 1e-4) {
        const third = (high - low) / 3;
        if (gapAt(low + third) < gapAt(high - third)) high -= third;
        else low += third;
      }
      nearest = Math.min(nearest, gapAt(low));
    }
    return 0.3 - nearest;
  };
}
