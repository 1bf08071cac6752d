import { readFile } from 'node:fs/promises';
import {
  createVRMAnimationClip,
  VRMAnimationLoaderPlugin,
  VRMLookAtQuaternionProxy,
} from '@pixiv/three-vrm-animation';
import { AnimationMixer, BoxGeometry, Mesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { loadAvatar, loadBlendSet, loadCharacter, MeshWorld } from '../dist/index.js';
import { Observation } from '../dist/prediction/observation.js';
import { PathReader } from '../dist/prediction/path-reader.js';

const DT = 1 / 60;
const clips = await loadBlendSet(undefined, { read: readFile });
const floor = new Mesh(new BoxGeometry(20_000, 1, 20_000));
floor.position.y = -0.5;
const world = new MeshWorld(floor);

/** Inputs are made beforehand, so that the garbage counted is Forestep's own. */
async function character(inputAt) {
  const hero = await loadCharacter({ world, clips, read: readFile });
  const inputs = Array.from({ length: 480 }, (_, frame) => inputAt(frame));
  let frame = 0;
  const job = () => {
    hero.update(DT, inputs[frame++ % inputs.length]);
    hero.object.updateMatrixWorld();
  };
  return Object.assign(job, { hero });
}

function weave(frame) {
  const yaw = 0.6 * Math.sin((Math.PI * frame) / 60);
  return { move: [Math.sin(yaw), Math.cos(yaw)], jump: false };
}

/** Two ticks of history and of every signal that is read from it. */
function history({ settings }) {
  const reader = new PathReader(settings.history, 120);
  const seen = new Observation();
  reader.reset(seen, true);
  seen.dt = DT / 2;
  return () => {
    for (let tick = 0; tick < 2; tick++) {
      seen.time += seen.dt;
      seen.position.x = 5 * Math.sin(seen.time);
      seen.position.z = 5 * Math.cos(seen.time);
      reader.observe(seen);
    }
  };
}

/** Two ticks of the animator, from the signals of a character in mid-turn, and the pose put onto the bones. */
async function blending() {
  const run = await character(weave);
  for (let frame = 0; frame < 100; frame++) run();
  const { performer, cue, frame, object } = run.hero;
  return () => {
    performer.animator.advance(cue);
    performer.animator.advance(cue);
    performer.show(frame);
    object.updateMatrixWorld();
  };
}

/** The usual way to play such a blend: three's mixer onto three-vrm's normalised rig. It moves nothing. */
async function mixer() {
  const { vrm } = await loadAvatar(undefined, { read: readFile });
  vrm.humanoid.autoUpdateHumanBones = true;
  if (vrm.lookAt) vrm.scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: 'lookAt' }));
  const loader = new GLTFLoader().register((parser) => new VRMAnimationLoaderPlugin(parser));
  const player = new AnimationMixer(vrm.scene);
  for (const name of ['run', 'run-left-45', 'lean-left-20', 'lean-left-45']) {
    const bytes = await readFile(new URL(`../clips/${name}.vrma`, import.meta.url));
    const { userData } = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
    player.clipAction(createVRMAnimationClip(userData.vrmAnimations[0], vrm)).setEffectiveWeight(0.25).play();
  }
  return () => {
    player.update(DT);
    vrm.update(DT);
    vrm.scene.updateMatrixWorld();
  };
}

const running = await character(() => ({ move: [0, 1], jump: false }));

export const PEER = 'AnimationMixer, 4 clips (the peer)';

export const jobs = {
  running,
  steering: await character(weave),
  'steering and jumping': await character((frame) => ({ ...weave(frame), jump: frame % 120 === 0 })),
  'history alone': history(running.hero),
  'blending and feet alone': await blending(),
  [PEER]: await mixer(),
};
