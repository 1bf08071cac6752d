import { readBvhBody } from '../../analysis/bvh-body.js';
import { readCsvTrack } from '../../analysis/csv-track.js';
import { takeFor } from '../../analysis/track-playback.js';
import { load } from '../../formats/source.js';
import type { OwnMoves } from '../../movement/move-set.js';
import { descendantsOf } from '../../rig/t-pose.js';
import { startIn } from '../../take/start-in.js';
import { parseTake, TAKE_FORMAT } from '../../take/take.js';
import { MeshWorld } from '../../world/mesh-world.js';
import type { Piece } from '../session.js';
import { type Entry, type Files, modelOf, textOf } from './kinds.js';

export function takePiece({ name, bytes }: Entry, own: OwnMoves): Promise<Piece> {
  return load(bytes, { name }, () => ({ name, watch: '', take: parseTake(textOf(bytes), own) }));
}

export function trackPiece({ name, bytes }: Entry): Promise<Piece> {
  return load(bytes, { name }, () => {
    const track = (/\.bvh$/i.test(name) ? readBvhBody : readCsvTrack)(textOf(bytes));
    const notes = track.notes.map((note) => `It ${note.replace(/; pass --scale.*/, '')}.`);
    const watch = ['Its signals come from its history alone.', ...notes].join(' ');
    return { name, watch, take: parseTake(takeFor(track)), track, plot: 'Lean' };
  });
}

/** An empty take on the user's own level, to be played live. */
export async function levelPiece(entry: Entry, files: Files): Promise<Piece> {
  const { name } = entry;
  const { scene: object } = await modelOf(entry, files, true);
  for (const node of descendantsOf(object)) {
    if ('isLight' in node) node.visible = false;
    node.castShadow = node.receiveShadow = true;
  }
  return {
    name,
    watch: 'Your level. It starts at a node named “start” or “spawn”, or else near the origin.',
    take: {
      format: TAKE_FORMAT,
      version: 1,
      duration: 0,
      level: {},
      start: { position: startIn(new MeshWorld(object), object).toArray() },
    },
    scenery: { name, object },
    live: true,
  };
}
