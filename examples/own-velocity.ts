import { Figure, loadAvatar, loadBlendSet, MeshWorld, Tracker } from 'forestep';
import { Vector3 } from 'three';
import { accelerate, inSteps, STEP } from './own-game.js';
import { input, level, onFrame, scene } from './scene.js';

// Depth 2: Forestep also runs the game's velocity function ahead, so stops, starts and pivots are exact.
const tracker = new Tracker({
  world: new MeshWorld(level.children[0]),
  controller: { step: STEP, accelerate },
});
const figure = new Figure(tracker, await loadAvatar(), await loadBlendSet());
scene.add(figure.object);

const position = new Vector3();
const velocity = new Vector3();
onFrame(
  figure.object,
  inSteps(() => {
    accelerate(velocity, input, STEP, position.y === 0);
    position.addScaledVector(velocity, STEP).y = Math.max(0, position.y);

    tracker.update(STEP, { position, velocity, input, mode: position.y === 0 ? 'ground' : 'air' });
    figure.update(STEP);
  }),
);
