import { Figure, loadAvatar, loadBlendSet, MeshWorld, Tracker } from 'forestep';
import { Vector3 } from 'three';
import { accelerate } from './own-game.js';
import { input, level, onFrame, scene } from './scene.js';

// Depth 1: Forestep is shown a position each frame, and nothing else. This game's only collision is its floor.
const tracker = new Tracker({ world: new MeshWorld(level.children[0]) });
const figure = new Figure(tracker, await loadAvatar(), await loadBlendSet());
scene.add(figure.object);

const position = new Vector3();
const velocity = new Vector3();
onFrame(figure.object, (dt) => {
  accelerate(velocity, input, dt, position.y === 0);
  position.addScaledVector(velocity, dt).y = Math.max(0, position.y);

  tracker.update(dt, { position });
  figure.update(dt);
});
