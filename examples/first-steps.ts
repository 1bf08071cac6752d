import { loadCharacter, MeshWorld } from 'forestep';
import { input, level, onFrame, scene } from './scene.js';

const hero = await loadCharacter({ world: new MeshWorld(level) });
scene.add(hero.object);
onFrame(hero.object, (dt) => hero.update(dt, input));
