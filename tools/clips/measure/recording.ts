import { readFileSync } from 'node:fs';
import { AnimationMixer, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';

/** Joint positions in metres, by CMU joint name, turned so that the recording travels along +Z. */
export type Frame = Record<string, Vector3>;

export const FRAME_RATE = 120;
const METRES_PER_UNIT = 0.056444;
/** The first frame is an added T-pose, and some recordings jump just after it. */
const SKIPPED_FRAMES = 4;

/** Reads a CMU BVH file of a straight walk or run. */
export function readRecording(file: string): Frame[] {
  const frames = readFrames(file, METRES_PER_UNIT);
  const travel = frames[frames.length - 1].Hips.clone().sub(frames[0].Hips);
  return turnedFrom(Math.atan2(travel.x, travel.z), frames);
}

/** Reads an ACCAD BVH file of standing, turned so that the pelvis faces +Z on the whole. */
export function readStanding(file: string): Frame[] {
  const frames = readFrames(file, 0.01);
  const across = frames.reduce((sum, frame) => sum.add(frame.LeftUpLeg).sub(frame.RightUpLeg), new Vector3());
  return turnedFrom(Math.atan2(-across.z, across.x), frames);
}

function readFrames(file: string, metresPerUnit: number): Frame[] {
  const { skeleton, clip } = new BVHLoader().parse(readFileSync(file, 'utf8'));
  const root = skeleton.bones[0];
  const mixer = new AnimationMixer(root);
  mixer.clipAction(clip).play();
  return Array.from(clip.tracks[0].times.slice(SKIPPED_FRAMES, -1), (time: number): Frame => {
    mixer.setTime(time);
    const frame: Frame = {};
    for (const bone of skeleton.bones) {
      frame[bone.name] = bone.getWorldPosition(new Vector3()).multiplyScalar(metresPerUnit);
    }
    return frame;
  });
}

function turnedFrom(heading: number, frames: Frame[]): Frame[] {
  const up = new Vector3(0, 1, 0);
  for (const frame of frames) for (const joint of Object.values(frame)) joint.applyAxisAngle(up, -heading);
  return frames;
}

/** The same motion with left and right exchanged. */
export function mirrorRecording(frames: Frame[]): Frame[] {
  const other = (name: string): string =>
    name.startsWith('Left') ? name.replace('Left', 'Right') : name.replace('Right', 'Left');
  return frames.map((frame) =>
    Object.fromEntries(Object.entries(frame).map(([name, p]) => [other(name), new Vector3(-p.x, p.y, p.z)])),
  );
}
