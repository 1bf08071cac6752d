import { formatDatabase } from '../../../src/animation/matching/database-file.ts';
import { gather } from '../../../src/animation/matching/gather.ts';
import { loadClipFile } from '../../../src/formats/clip-file.ts';
import { loadBlendSet } from '../../../src/index.ts';

const chain = (side, x) => ({
  leg: [
    [`${side}UpLeg`, 0.09 * x, -0.05, 0],
    [`${side}Leg`, 0, -0.425, 0],
    [`${side}Foot`, 0, -0.425, 0],
    [`${side}ToeBase`, 0, -0.06, 0.13],
  ],
  arm: [
    [`${side}Arm`, 0.18 * x, 0.2, 0],
    [`${side}ForeArm`, 0.28 * x, 0, 0],
    [`${side}Hand`, 0.26 * x, 0, 0],
  ],
});
const [LEFT, RIGHT] = [chain('Left', 1), chain('Right', -1)];
const TURNS = 'Yrotation Xrotation Zrotation';

function joints([[name, ...offset], ...rest], ...branches) {
  const end = branches.length > 0 ? branches.join('') : 'End Site\n{\nOFFSET 0 0 0.05\n}\n';
  return `JOINT ${name}\n{\nOFFSET ${offset.join(' ')}\nCHANNELS 3 ${TURNS}\n${rest.length > 0 ? joints(rest, ...branches) : end}}\n`;
}

const NECK = [
  ['Neck', 0, 0.25, 0],
  ['Head', 0, 0.1, 0],
];
const BACK = [
  ['Spine', 0, 0.1, 0],
  ['Spine1', 0, 0.15, 0],
];
const SKELETON =
  `HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition ${TURNS}\n` +
  `${joints(LEFT.leg)}${joints(RIGHT.leg)}${joints(BACK, joints(NECK), joints(LEFT.arm), joints(RIGHT.arm))}}\n`;

/**
 * The text of a BVH, at 60 frames a second, of a stick figure that walks at `speed(t)` m/s and turns left at `turn`
 * degrees a second. `edit` may change each frame's channels: the hips' place, and then three angles for each joint.
 */
export function walkBvh({ seconds = 3, speed = () => 1.2, turn = 0, edit } = {}) {
  const degrees = 180 / Math.PI;
  let [x, z, phase] = [0, 0, 0];
  const rows = Array.from({ length: Math.round(60 * seconds) + 1 }, (_, frame) => {
    const t = frame / 60;
    const pace = Math.min(1, speed(t) / 0.4);
    const leg = (own) => {
      // The foot goes back at the ground's speed for 0.6 of a second's cycle, and forward through the air.
      const swing = Math.max(0, (own - 0.6) / 0.4);
      const ahead = 0.3 * speed(t) * (own < 0.6 ? 1 - own / 0.3 : -Math.cos(Math.PI * swing));
      const below = 0.75 - 0.09 * pace * Math.sin(Math.PI * swing);
      const bend = Math.acos(Math.min(1, Math.hypot(ahead, below) / 0.85));
      const thigh = -Math.atan2(ahead, below) - bend;
      return [thigh, 2 * bend, -thigh - 2 * bend, 0].flatMap((angle) => [0, angle * degrees, 0]);
    };
    const arm = (side) => [0, 20 * pace * side * Math.cos(2 * Math.PI * phase), -75 * side, 0, 0, 0, 0, 0, 0];
    const row = [x, 0.87, z, turn * t, 0, 0, ...leg(phase % 1), ...leg((phase + 0.5) % 1)];
    row.push(...Array(12).fill(0), ...arm(1), ...arm(-1));
    x += (speed(t) * Math.sin((turn * t) / degrees)) / 60;
    z += (speed(t) * Math.cos((turn * t) / degrees)) / 60;
    phase += 1 / 60;
    edit?.(row, frame);
    return row.map((value) => Number(value.toFixed(4))).join(' ');
  });
  return `${SKELETON}MOTION\nFrames: ${rows.length}\nFrame Time: ${1 / 60}\n${rows.join('\n')}\n`;
}

/** Gathers a recipe whose entries have their `text` in them. */
export function gatherTexts(clips, more = {}) {
  const open = ({ text, file }) => loadClipFile(new TextEncoder().encode(text), { name: file });
  return gather({ clips, ...more }, { open });
}

/** A blend set that names a database of these clip ranges, and nothing else. */
export function setOf(clipRanges, read) {
  const text = JSON.stringify({ format: 'forestep-blend-set', version: 1, database: 'own.fsdb' });
  return loadBlendSet(new TextEncoder().encode(text), {
    read,
    files: { 'own.fsdb': formatDatabase(clipRanges) },
  });
}
