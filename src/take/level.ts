import { BoxGeometry, Group, Mesh } from 'three';
import * as z from 'zod';
import { DEGREE } from '../math/angles.js';
import { InputError, unknownName } from '../settings/input-error.js';
import { check, record } from '../settings/json-file.js';
import { MeshWorld } from '../world/mesh-world.js';
import { PLAYGROUND } from './playground.js';

/** Metres from the origin, beyond which a take's numbers are taken for a mistake. */
const FAR = 1e6;

const coordinate = z.number().min(-FAR).max(FAR);
const length = z.number().min(0).max(FAR);
export const triple = z.tuple([coordinate, coordinate, coordinate]);
const extent = { center: triple, size: z.tuple([length, length, length]) };

const schema = record({
  boxes: z
    .array(
      record({
        ...extent,
        rotation: triple.optional(),
        color: z
          .string()
          .refine((text) => /^#[\da-f]{6}$/i.test(text), 'expected a colour such as "#ff8800"')
          .optional(),
      }),
    )
    .max(100_000)
    .default([]),
  water: z.array(record(extent)).max(1000).default([]),
});

export interface Box {
  center: readonly number[];
  size: readonly number[];
  /** Euler XYZ, in degrees. */
  rotation?: readonly number[];
  /** Only the studio reads it. */
  color?: string;
}

export interface Level {
  boxes?: readonly Box[];
  water?: readonly Pick<Box, 'center' | 'size'>[];
}

const BUILT_IN: Readonly<Record<string, Level>> = {
  flat: { boxes: [{ center: [0, -0.5, 0], size: [20_000, 1, 20_000] }] },
  playground: PLAYGROUND,
};

/** Checks a level, or finds a built-in one by its name. */
export function readLevel(level: unknown = 'flat'): Required<Level> {
  if (typeof level !== 'string') return check(schema, level, ['level']);
  if (Object.hasOwn(BUILT_IN, level)) return readLevel(BUILT_IN[level]);
  throw new InputError(`level: ${unknownName('level', level, Object.keys(BUILT_IN))}`);
}

const UNIT_BOX = new BoxGeometry();

export function meshOf({ center, size, rotation = [0, 0, 0] }: Box): Mesh {
  const mesh = new Mesh(UNIT_BOX);
  mesh.position.fromArray(center);
  mesh.scale.fromArray(size);
  mesh.rotation.set(rotation[0] * DEGREE, rotation[1] * DEGREE, rotation[2] * DEGREE);
  return mesh;
}

export function worldOf({ boxes }: Required<Level>): MeshWorld {
  const group = new Group();
  for (const box of boxes) group.add(meshOf(box));
  return new MeshWorld(group);
}
