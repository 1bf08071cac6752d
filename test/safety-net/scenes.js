import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { BoxGeometry, Mesh, Vector3 } from 'three';

const TAKES = new URL('../../takes/', import.meta.url);
const textOf = (name) => readFileSync(new URL(name, TAKES), 'utf8');

/** Each is played at 60 Hz, and every so many frames are kept. A difference in between carries on into those. */
const EVERY = 15;
const JOINTS = [
  'hips',
  'chest',
  'head',
  ...['left', 'right'].flatMap((side) =>
    ['LowerArm', 'Hand', 'LowerLeg', 'Foot', 'Toes'].map((bone) => side + bone),
  ),
];
const SIGNALS = ['facing', 'moveAngle', 'lean', 'forwardLean', 'pitch', 'pitchRate', 'yawRate', 'fallen'];
const PREDICTIONS = ['landing', 'stop', 'wall', 'start', 'pivot'];

function rowOf(signals, placeOf) {
  return {
    mode: signals.mode,
    position: [...signals.position],
    velocity: [...signals.velocity],
    ...Object.fromEntries(SIGNALS.map((name) => [name, signals[name]])),
    ...Object.fromEntries(
      PREDICTIONS.map((name) => [name, signals[name] && [signals[name].time, ...signals[name].point]]),
    ),
    ...Object.fromEntries(JOINTS.map((name) => [name, placeOf(name)])),
  };
}

const dress = async ({ loadAvatar, loadBlendSet }) => ({
  avatar: await loadAvatar(undefined, { read: readFile }),
  clips: await loadBlendSet(undefined, { read: readFile }),
});

async function played(forestep, name, animator) {
  const options = { ...(await dress(forestep)), joints: true, preset: { animation: { animator } } };
  return forestep
    .playTake(textOf(name), options)
    .filter((_, i) => i % EVERY === 0)
    .map((frame) => rowOf(frame, (joint) => frame.joints[joint]));
}

/** A tracker that is shown only the positions of a take, and a figure on it. */
async function tracked(forestep, name) {
  const { avatar, clips } = await dress(forestep);
  const floor = new Mesh(new BoxGeometry(400, 1, 400)).translateY(-0.5);
  const tracker = new forestep.Tracker({ world: new forestep.MeshWorld(floor) });
  const figure = new forestep.Figure(tracker, avatar, clips);
  const placeOf = (joint) => avatar.bone(joint).getWorldPosition(new Vector3()).toArray();
  return forestep.playTake(textOf(name)).flatMap(({ position }, i) => {
    tracker.update(i === 0 ? 0 : 1 / 60, { position });
    figure.update(i === 0 ? 0 : 1 / 60);
    return i % EVERY === 0 ? [rowOf(tracker.signals, placeOf)] : [];
  });
}

/** By name, a function that is given the library and returns the rows of a scene. */
export const SCENES = Object.fromEntries([
  ...readdirSync(TAKES).flatMap((name) =>
    ['blend', 'matching'].map((animator) => [
      `${name}, ${animator}`,
      (forestep) => played(forestep, name, animator),
    ]),
  ),
  ...['slalom.json', 'stops.json', 'air-control.json'].map((name) => [
    `${name}, tracked`,
    (forestep) => tracked(forestep, name),
  ]),
]);

export const RECORDING = new URL('frames.json.gz', import.meta.url);
