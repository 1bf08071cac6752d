import * as z from 'zod';
import type { Bytes } from '../../formats/source.js';
import { BONES, boneIndex } from '../../rig/bones.js';
import { contentOf } from '../../settings/envelope.js';
import { InputError, unknownName } from '../../settings/input-error.js';
import { check, list, parseJson, record } from '../../settings/json-file.js';
import { type ClipRange, RATE, ROW, UNIT, widthOf } from './clip-range.js';
import { Database } from './database.js';

/** How far a stored quaternion's length may be from 1. */
const UNIT_TOLERANCE = 0.01;
export const DATABASE_FORMAT = 'forestep-database';
export const DATABASE_FILE = /\.fsdb$/i;
/** Before mirroring: four and a half hours. */
export const MAX_FRAMES = 1_000_000;
/** The file begins with these four letters, and the length of the JSON that follows. */
const MAGIC = 'FSDB';
const PREFIX = 8;

const seconds = z.number().min(0);
const schema = record({
  rate: z.literal(RATE),
  bones: list(z.string(), BONES.length),
  // The clip ranges.
  reels: list(
    record({
      name: z.string(),
      from: seconds,
      loop: z.boolean(),
      mirror: z.boolean(),
      tags: list(record({ name: z.string(), from: seconds, to: seconds }), 1000),
      frames: z.number().int().min(2),
      moving: list(z.number().int().min(0), BONES.length),
    }),
    100_000,
  ),
});

/** The file holds the motion alone. Mirror images, features and boxes are made as it is opened. */
export function formatDatabase(clipRanges: readonly ClipRange[]): Bytes {
  const entries = clipRanges.map(({ name, from, loop, mirror, tags, frames, bones }) => {
    return { name, from, loop, mirror, tags, frames, moving: bones };
  });
  const text = JSON.stringify({
    format: DATABASE_FORMAT,
    version: 1,
    rate: RATE,
    bones: BONES,
    reels: entries,
  });
  const header = new TextEncoder().encode(text);
  const start = PREFIX + header.length + (header.length % 2);
  const parts = clipRanges.flatMap(({ still, rows }) => [still, rows]);
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, start));
  bytes.fill(0x20, PREFIX, start).set(header, PREFIX);
  bytes.set(new TextEncoder().encode(MAGIC));
  new DataView(bytes.buffer).setUint32(4, start - PREFIX, true);
  const numbers = new Int16Array(bytes.buffer, start);
  let at = 0;
  for (const part of parts) {
    numbers.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function parseDatabase(bytes: Uint8Array): Database {
  if (bytes.length === 0) throw new InputError('it is empty; build one with "forestep database"');
  if (!MAGIC.startsWith(new TextDecoder().decode(bytes.subarray(0, 4))))
    throw new InputError('it is not a Forestep database; build one with "forestep database"');
  const cutOff = (wanted: string): InputError =>
    new InputError(`it is cut off: it has ${bytes.length} bytes of ${wanted}`);
  if (bytes.length < PREFIX) throw cutOff('its header');
  const start = PREFIX + new DataView(bytes.buffer, bytes.byteOffset).getUint32(4, true);
  if (bytes.length < start) throw cutOff(`a header of ${start}`);
  const header = parseJson(new TextDecoder().decode(bytes.subarray(PREFIX, start)));
  const { bones, reels: clipRanges } = check(schema, contentOf(header, DATABASE_FORMAT, 1));
  const stray = bones.find((bone) => boneIndex(bone) < 0);
  if (stray !== undefined) throw new InputError(`bones: ${unknownName('bone', stray, BONES)}`);
  if (clipRanges.reduce((sum, { frames }) => sum + frames, 0) > MAX_FRAMES)
    throw new InputError(`reels: they have over ${MAX_FRAMES} frames, which is the most`);
  const sizes = clipRanges.map(
    ({ frames, moving }) => 4 * bones.length + frames * widthOf({ bones: moving }),
  );
  const end = sizes.reduce((sum, size) => sum + 2 * size, start);
  if (bytes.length < end) throw cutOff(`${end}`);
  if (bytes.length > end)
    throw new InputError(
      `its header doesn't match its frames: it has ${bytes.length} bytes, and should have ${end}`,
    );

  const numbers = new Int16Array(Uint8Array.prototype.slice.call(bytes, start).buffer);
  let at = 0;
  return new Database(
    clipRanges.map(({ name, from, loop, mirror, tags, frames, moving }, i) => {
      if (moving.some((bone) => bone >= bones.length))
        throw new InputError(`reels[${i}].moving: names a bone beyond the ${bones.length} that the file has`);
      const still = new Int16Array(4 * BONES.length).map((_, k) => (k % 4 === 3 ? 1 / UNIT.rotation : 0));
      for (const [n, bone] of bones.entries())
        still.set(numbers.subarray(at + 4 * n, at + 4 * n + 4), 4 * boneIndex(bone));
      const rows = numbers.subarray(at + 4 * bones.length, at + sizes[i]);
      at += sizes[i];
      const clipRange = {
        name,
        from,
        loop,
        mirror,
        tags,
        frames,
        bones: moving.map((n) => boneIndex(bones[n])),
        still,
        rows,
      };
      if (!areRotations(still, 0, still.length) || !areRotations(rows, ROW.rotations, widthOf(clipRange)))
        throw new InputError(`reels[${i}]: the frames of "${name}" are damaged, or don't match the header`);
      return clipRange;
    }),
  );
}

/** Whether each row is unit quaternions from a column on. */
function areRotations(rows: Int16Array, column: number, width: number): boolean {
  for (let row = 0; row < rows.length; row += width) {
    for (let i = row + column; i < row + width; i += 4) {
      const length =
        (rows[i] ** 2 + rows[i + 1] ** 2 + rows[i + 2] ** 2 + rows[i + 3] ** 2) * UNIT.rotation ** 2;
      if (Math.abs(length - 1) > UNIT_TOLERANCE) return false;
    }
  }
  return true;
}
