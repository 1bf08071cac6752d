import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { fitMovement } from '../../../src/animation/matching/fitted-movement.ts';
import { gather } from '../../../src/animation/matching/gather.ts';
import { RootTether } from '../../../src/animation/stages/root-tether.ts';
import { loadClipFile } from '../../../src/formats/clip-file.ts';
import { figure } from '../../support/figure.js';
import { routes, walk } from '../../support/routes.js';
import { sample } from '../../support/samples.js';
import { between, dressed, FORWARD, largest, mean } from '../../support/scenes.js';
import { withoutStage } from '../../support/without-stage.js';
import { matchWithout, Path } from './left-out.js';
import { setOf } from './recordings.js';
import { MATCHING, matchedShare, median, switchRate, watch } from './watch.js';

/** In each frame, the metres over the ground between the hips and the controller. */
const straysOf = (take, options) =>
  watch(take, options).map(({ joints: { hips }, position }) =>
    Math.hypot(hips[0] - position[0], hips[2] - position[2]),
  );

let built;

/** A database of all the CMU recordings, on a sample avatar. */
function mocap(context) {
  const folder = sample(context, 'mocap/');
  const avatar = sample(context, 'avatars/Crimsom.vrm');
  built ??= (async () => {
    const rows = readFileSync(`${folder}index.tsv`, 'utf8').trim().split('\n').slice(1);
    const about = new Map(
      rows.map((row) => row.split('\t')).map(([file, text]) => [file.slice(0, -4), text]),
    );
    const clips = [...about.keys()].sort().map((name) => ({ file: `${folder}${name}.bvh` }));
    const { clipRanges, leftOut } = await gather(
      { clips },
      { open: ({ file }) => loadClipFile(file, { read: readFile }) },
    );
    const options = { ...(await dressed(avatar)), clips: await setOf(clipRanges, readFile) };
    const movement = fitMovement(options.clips.sources.database, options.avatar.rig.legs[0].length);
    const paths = new Map();
    const pathOf = (name) =>
      paths.get(name) ?? paths.set(name, new Path(readFileSync(`${folder}${name}.bvh`, 'utf8'))).get(name);
    return {
      about,
      clipRanges,
      leftOut,
      options,
      pathOf,
      presets: { default: MATCHING, fitted: { ...MATCHING, movement } },
    };
  })();
  return built;
}

test('the known faults of the recordings are found, and little else is lost', async (context) => {
  const { leftOut, clipRanges, options } = await mocap(context);
  const causes = (clip) => leftOut.filter((one) => one.clip === clip).map(({ cause }) => cause);
  expect(new Set(leftOut.filter(({ cause }) => cause === 'a T-pose').map(({ clip }) => clip)).size).toBe(54);
  for (const clip of ['16_15', '16_23'])
    expect(causes(clip)).toContainEqual(expect.stringMatching(/hand jumps 7\d cm/));
  // 07_12 begins with a leap of 2.4 m.
  const brisk = options.clips.sources.database.ranges.find(({ data }) => data.name === '07_12');
  expect(largest([...brisk.ahead])).toBeLessThan(2.5);
  const lost = leftOut.reduce((sum, { from, to }) => sum + to - from, 0);
  expect(lost / (clipRanges.reduce((sum, { frames }) => sum + frames, 0) / 60)).toBeLessThan(0.02);
});

test.for(['default', 'fitted'])(
  'it walks, runs, turns and stops under %s movement, over planted feet',
  async (movement, context) => {
    const { options, presets, about } = await mocap(context);
    const preset = presets[movement];
    const kinds = {
      'walk and stop': /walk/i,
      'run and stop': /run/i,
      'walking curve': /turn|veer|navigate/,
      curve: /turn|veer/,
    };
    const [drifts, strays] = [[], []];
    for (const [name, kind] of Object.entries(kinds)) {
      const take = routes()[name];
      const frames = watch(take, { ...options, preset });
      const halt = take.input.at(-1).t;
      const going = between(frames, 1.2, halt);
      expect(matchedShare(going), name).toBe(1);
      expect(mean(going.map(({ clip }) => kind.test(about.get(clip)))), name).toBeGreaterThan(0.6);
      const last = frames.findLast(({ velocity }) => Math.hypot(...velocity) > 0.3);
      expect(about.get(last.clip), name).toMatch(/stop|navigate/i);
      drifts.push(...walk(take, { ...options, preset }).plants.map(({ drift }) => drift));
      strays.push(...withoutStage(RootTether, () => straysOf(take, { ...options, preset })));
    }
    expect(figure(`mocap, ${movement}: median drift`, median(drifts))).toBeLessThanOrEqual(0.02);
    expect(figure(`mocap, ${movement}: hips from the controller, untethered`, largest(strays))).toBeLessThan(
      0.15,
    );
  },
);

test("the root tether keeps a recording's hips over the capsule, which they would leave in a turn", async (context) => {
  const { options } = await mocap(context);
  const mannequin = { ...(await dressed()), clips: options.clips, preset: MATCHING };
  const worst = () =>
    largest(['tight curve', 'curve', 'slalom'].flatMap((name) => straysOf(routes()[name], mannequin)));
  expect(worst()).toBeLessThan(0.15);
  expect(figure('mocap: hips in a turn, untethered', withoutStage(RootTether, worst))).toBeGreaterThan(
    1.15 * worst(),
  );
});

test.for(['default', 'fitted'])(
  'steady running under %s movement switches at most twice a second',
  async (movement, context) => {
    const { options, presets } = await mocap(context);
    for (const stick of [0.8, 1]) {
      const take = { duration: 12, input: [{ t: 0, move: [0, stick] }] };
      const frames = between(watch(take, { ...options, preset: presets[movement] }), 2);
      expect(matchedShare(frames)).toBe(1);
      expect(
        figure(`mocap, ${movement}, stick ${stick}: switches a second`, switchRate(frames)),
      ).toBeLessThanOrEqual(2);
    }
  },
);

test('a recorded jump is played so as to come down when the body does', async (context) => {
  const { options, presets, about, clipRanges } = await mocap(context);
  const frames = watch(
    {
      duration: 3.5,
      input: [
        { t: 0, ...FORWARD },
        { t: 2, jump: true },
      ],
    },
    { ...options, preset: presets.fitted },
  );
  const flight = frames.filter(({ mode }) => mode === 'air');
  const { clip, at } = flight.at(-1);
  expect(about.get(clip)).toMatch(/jump/i);
  const range = options.clips.sources.database.ranges.find(
    ({ data }) => data.name === clip && at >= data.from && at < data.from + data.frames / 60,
  );
  const frame = Math.floor((at - range.data.from) * 60);
  expect([range.flies(frame), range.flies(frame + 4)]).toEqual([true, false]);
  expect(clipRanges).toContainEqual(range.data);
});

test('with a recording left out, its turns pick turns to the same side, and its stops pick stops', async (context) => {
  const { about, clipRanges, options, pathOf } = await mocap(context);
  const [turns, stops] = [[], []];
  for (const [name, text] of about) {
    const turning = /turn|veer/.test(text);
    if (!turning && !/stop/i.test(text)) continue;
    const path = pathOf(name);
    for (const pick of matchWithout(name, path, clipRanges, options)) {
      const [asked, picked] = [path.turn(pick.t), pathOf(pick.name)];
      if (turning && Math.abs(asked) > 20)
        turns.push(Math.sign(asked) * pick.side * picked.turn(pick.at) > 10);
      if (!turning && !/jump/i.test(text) && path.toRest(pick.t, 1) > 0)
        stops.push(picked.toRest(pick.at, 1.5) !== null);
    }
  }
  expect(figure('frames of turns', turns.length)).toBeGreaterThan(500);
  expect(figure('frames of stops', stops.length)).toBeGreaterThan(300);
  expect(figure('turns that pick turns', mean(turns))).toBeGreaterThanOrEqual(0.8);
  expect(figure('stops that pick stops', mean(stops))).toBeGreaterThanOrEqual(0.8);
});
