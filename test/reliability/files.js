import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { analyzeTrack } from '../../src/analysis/analyze.ts';
import { readBvhBody } from '../../src/analysis/bvh-body.ts';
import { readCsvTrack } from '../../src/analysis/csv-track.ts';
import { buildBlendSet } from '../../src/animation/blend-set/build.ts';
import { fileKeyOf, parseBlendSet } from '../../src/animation/blend-set/file.ts';
import { loadClipFile } from '../../src/formats/clip-file.ts';
import { GlbBody, unpackGltf } from '../../src/formats/glb.ts';
import { loadAvatar } from '../../src/index.ts';
import { takeOf } from '../support/scenes.js';

export const pathOf = (name) => new URL(`../../${name}`, import.meta.url);
export const bytesOf = (name) => new Uint8Array(readFileSync(pathOf(name)));
export const encode = (data) =>
  new TextEncoder().encode(typeof data === 'string' ? data : JSON.stringify(data));

/** The same GLB with other JSON. `change` edits it, or returns another. */
export function editGlb(bytes, change) {
  const { json, binary } = unpackGltf(bytes);
  const body = new GlbBody();
  body.add(binary);
  return body.pack(change(json) ?? json);
}

const station = { position: [2, 0, 2], yaw: 0, clip: 'wave' };
const circle = { name: 'door', center: [0, 0, 4], radius: 1 };
const role = { ...station, entry: [[1, 0, 1]], exit: [[1, 0, 3]] };

/** A take with every key that there is. */
export const TAKE = takeOf({
  duration: 0.5,
  level: {
    boxes: [{ center: [0, -0.5, 0], size: [90, 1, 90], rotation: [0, 0, 0], color: '#808080' }],
    water: [{ center: [9, 0, 0], size: [4, 2, 4] }],
    platforms: [{ center: [-4, 0, 0], size: [2, 1, 2], travel: [0, 0, 3], period: 4, spin: 20 }],
    terrain: { seed: 1, size: 64, hills: 0, trees: 0, rocks: 0 },
  },
  start: { position: [0, 0, 0], yaw: 10 },
  preset: { movement: { runSpeed: 4 }, history: { lean: { window: 0.3, method: 'history' } } },
  input: [
    { t: 0, move: [0, 1], pitch: 0, sprint: true, glide: false, interact: true, face: 20, camera: 10 },
    { t: 0.2, jump: true, impulse: [1, 0, 0], play: 'wave' },
  ],
  companion: {
    position: [1, 0, 1],
    yaw: 5,
    policy: 'passage',
    stay: false,
    zones: [circle],
    interests: [{ name: 'view', ...station, duration: 2 }],
    arrangements: [{ ...circle, name: 'map', player: role, companion: [role] }],
  },
  events: [{ t: 0.1, companionHealth: 0.8, enemy: [3, 0, 3], engagement: 1 }],
  herd: { count: 3, center: [0, 15], radius: 5, seed: 1, wolves: [{ position: [0, 25], speed: 8 }] },
});

export const PRESET = {
  format: 'forestep-preset',
  version: 1,
  movement: { runSpeed: 4 },
  history: { air: { lean: { window: 0.2 } } },
  animation: { animator: 'blend', footLocking: true, matching: { weights: { path: 2 } } },
  companion: { follow: { leash: 4 } },
  herd: { weights: { company: 2 } },
};

export const BONE_MAP = { format: 'forestep-bone-map', version: 1, bones: { hips: 'hips', leftToes: null } };

export const BLEND_SET = {
  format: 'forestep-blend-set',
  version: 1,
  clips: {
    rest: { file: 'stand.vrma', loop: true, speed: 0 },
    stride: {
      file: 'walk.vrma',
      animation: 0,
      range: [0, 0.9],
      mirror: true,
      loop: true,
      speed: 1.3,
      contacts: [0, 0.5],
    },
    nod: { file: 'react-up.vrma', additive: 'rest', bones: { hips: 'hips' } },
  },
  spaces: {
    locomotion: {
      type: 'polar',
      samples: [
        { clip: 'rest', at: [0, 0] },
        { clip: 'stride', at: [1.3, 0] },
      ],
    },
  },
  layers: {
    nodding: {
      axes: ['speed'],
      samples: [{ clip: 'nod', at: [1] }],
      body: 'upper',
      modes: ['ground'],
      weight: 1,
    },
  },
};

export const CSV = `t,x,y,z,yaw\n${Array.from({ length: 30 }, (_, i) => `${i / 20},0.5,0,${i / 8},5\n`).join('')}`;

const side = (name, x) => [
  [`${name}UpLeg`, [9 * x, 0, 0], [`${name}Leg`, [0, -44, 0], [`${name}Foot`, [0, -42, 0]]]],
  [`${name}Arm`, [18 * x, 40, 0], [`${name}ForeArm`, [28 * x, 0, 0], [`${name}Hand`, [25 * x, 0, 0]]]],
];
const [LEFT, RIGHT] = [side('Left', 1), side('Right', -1)];
const BODY = [
  'Hips',
  [0, 94, 0],
  LEFT[0],
  RIGHT[0],
  ['Spine', [0, 10, 0], ['Head', [0, 50, 0]], LEFT[1], RIGHT[1]],
];

/** A figure that swings its left leg as it travels. `positions` gives every joint channels for its whole position. */
export function bvhOf({ frames = 8, positions = false, rename = (name) => name } = {}) {
  const rows = Array.from({ length: frames }, () => []);
  const write = ([name, offset, ...children], root) => {
    const moves = root || positions;
    for (const [i, row] of rows.entries())
      row.push(...(root ? [0, 94, 4 * i] : moves ? offset : []), 0, name === 'LeftUpLeg' ? 3 * i : 0, 0);
    return [
      `${root ? 'ROOT' : 'JOINT'} ${rename(name)}\n{\nOFFSET ${root && !positions ? '0 0 0' : offset.join(' ')}`,
      `CHANNELS ${moves ? '6 Xposition Yposition Zposition' : 3} Zrotation Xrotation Yrotation`,
      ...(children.length > 0 ? children.map((child) => write(child)) : ['End Site\n{\nOFFSET 0 0 5\n}']),
      '}',
    ].join('\n');
  };
  const hierarchy = write(BODY, true);
  const motion = rows.map((row) => `${row.join(' ')}\n`).join('');
  return `HIERARCHY\n${hierarchy}\nMOTION\nFrames: ${frames}\nFrame Time: 0.0333333\n${motion}`;
}

export const readTrack = (text) => analyzeTrack(readCsvTrack(text));
export const readRecording = (text) => analyzeTrack(readBvhBody(text));
export const readClip = async (bytes) => (await loadClipFile(bytes)).clip();
export const readAvatar = (bytes, bones) => loadAvatar(bytes, { bones });

/** Builds a blend set that lies among Forestep's own clips. `ours` is given, since loading it is most of the work. */
export async function readBlendSet(file, ours) {
  const data = parseBlendSet(file);
  const entries = Object.values(data.clips).filter((entry) => entry.file !== undefined);
  const load = async (entry) => [
    fileKeyOf(entry),
    await loadClipFile(pathOf(`clips/${entry.file}`), { read: readFile, bones: entry.bones }),
  ];
  return buildBlendSet(data, { ours, files: new Map(await Promise.all(entries.map(load))), made: new Map() });
}
