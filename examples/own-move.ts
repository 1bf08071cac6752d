import { loadCharacter, MeshWorld } from 'forestep';
import { input, level, onFrame, scene } from './scene.js';
import wallSlide from './wall-slide.js';

const hero = await loadCharacter({ world: new MeshWorld(level), moves: [wallSlide] });
scene.add(hero.object);
onFrame(hero.object, (dt) => hero.update(dt, input));
