import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Vector3 } from 'three';
import { Character, loadBlendSet } from '../../src/index.ts';
import { sample } from './samples.js';
import { dressed, FLOOR, worldOf } from './scenes.js';

export const PACK = 'clips/m2m_human-base-animations.glb';

/** A character on some boxes, with an avatar on. */
export async function actor({ boxes = [FLOOR], avatar: path, clips: set, ...options } = {}) {
  const { avatar, clips } = await dressed(path);
  const hero = new Character({ world: worldOf({ boxes }), ...options });
  hero.setAvatar(avatar, set ?? clips);
  return hero;
}

/** Runs for some seconds, and returns what `read` gives after each frame. */
export function run(hero, seconds, input = {}, read = () => {}, hz = 60) {
  return Array.from({ length: Math.round(seconds * hz) }, (_, frame) => {
    hero.update(1 / hz, input);
    return read(frame);
  });
}

export const jointOf = ({ avatar }, bone) => avatar.bone(bone).getWorldPosition(new Vector3());

/** A blend set from its content. A clip's `file` names a sample. */
export async function blendSetOf(content, context) {
  const names = new Set(Object.values(content.clips ?? {}).flatMap(({ file }) => file ?? []));
  const files = {};
  for (const name of names) files[basename(name)] = files[name] = await readFile(sample(context, name));
  const text = JSON.stringify({ format: 'forestep-blend-set', version: 1, ...content });
  return loadBlendSet(new TextEncoder().encode(text), { read: readFile, files });
}

/** The largest second difference along a list of points. */
export const popOf = (points) =>
  Math.max(
    ...points.slice(2).map((point, i) =>
      point
        .clone()
        .add(points[i])
        .addScaledVector(points[i + 1], -2)
        .length(),
    ),
  );
