import { describe, expect, test } from 'vitest';
import { formatBlendSet } from '../../src/animation/blend-set/file.ts';
import { Keyframe } from '../../src/rig/clip.ts';
import { actor, blendSetOf, jointOf, PACK, popOf, run } from '../support/actors.js';
import { figure } from '../support/figure.js';
import { glitchesIn } from '../support/glitches.js';
import { dressed, FORWARD } from '../support/scenes.js';

const NAMES = [
  'Sword_Idle',
  'Walk_Formal_Loop',
  'Jog_Fwd_Loop',
  'Walk_Loop',
  'Pistol_Idle_Loop',
  'Crouch_Idle_Loop',
  'Crouch_Fwd_Loop',
  'Jump_Start',
];
const spaceOf = (...names) => ({ samples: names.map((clip) => ({ clip })) });
const ARMED = {
  clips: Object.fromEntries(NAMES.map((animation) => [animation, { file: PACK, animation }])),
  stances: {
    armed: { spaces: { locomotion: spaceOf('Sword_Idle', 'Walk_Formal_Loop', 'Jog_Fwd_Loop') } },
    pistol: { overlay: 'Pistol_Idle_Loop' },
  },
};

function footstepsOf(hero) {
  const steps = [];
  hero.on('footstep', ({ foot }) => steps.push(foot));
  return steps;
}

describe.for(['blend', 'matching'])('under the %s animator, a change of stance', (animator) => {
  const preset = { animation: { animator } };

  test.for([0, 0.28, 1])(
    'at %d of full speed has no glitch, and its feet keep their turns',
    async (pace, context) => {
      const clips = await blendSetOf(ARMED, context);
      const stances = ['armed', 'pistol', null, 'armed', null];
      const input = [
        { t: 0, move: [0, pace] },
        ...stances.map((stance, i) => ({ t: 1.13 * (i + 1), stance })),
      ];
      expect(glitchesIn({ duration: 7, preset, input }, { ...(await dressed()), clips })).toEqual([]);
      const hero = await actor({ clips, preset });
      run(hero, 1, { move: [0, pace] });
      const steps = footstepsOf(hero);
      const head = stances.flatMap((stance) =>
        run(hero, 1.13, { move: [0, pace], stance }, () => jointOf(hero, 'head')),
      );
      expect(figure('pop of the head in a change of stance', popOf(head))).toBeLessThan(0.03);
      if (pace > 0) expect(steps.filter((foot, i) => foot === steps[i - 1])).toEqual([]);
    },
  );

  test("shows the stance's own spaces or overlay, and leaves a clip playing", async (context) => {
    const clips = await blendSetOf(ARMED, context);
    const poseIn = async (stance) => {
      const hero = await actor({ clips, preset });
      const wave = hero.play('wave', { slot: 'leftArm', loop: true });
      run(hero, 0.2);
      run(hero, 1.5, { stance });
      expect(wave.end).toBe(null);
      return ['rightHand', 'leftFoot'].map((bone) => jointOf(hero, bone));
    };
    const [plain, armed, pistol] = [await poseIn(null), await poseIn('armed'), await poseIn('pistol')];
    expect(armed[1].distanceTo(plain[1])).toBeGreaterThan(0.1);
    expect([pistol[0].distanceTo(plain[0]) > 0.4, pistol[1].distanceTo(plain[1]) < 0.01]).toEqual([
      true,
      true,
    ]);
  });
});

test('an overlay keeps both hands on its aim through a start, a turn, a stop and a crouch', async (context) => {
  const hero = await actor({ clips: await blendSetOf(ARMED, context) });
  run(hero, 1, { stance: 'pistol' });
  const apart = () => jointOf(hero, 'leftHand').distanceTo(jointOf(hero, 'rightHand'));
  const rest = apart();
  const inputs = [FORWARD, { move: [1, 0] }, {}];
  const spans = inputs.flatMap((input) => run(hero, 0.8, { ...input, stance: 'pistol' }, apart));
  expect(Math.max(...spans) - rest).toBeLessThan(0.03);
  run(hero, 1, { stance: 'pistol', crouch: true });
  expect(Math.abs(jointOf(hero, 'rightHand').sub(jointOf(hero, 'rightUpperArm')).normalize().y)).toBeLessThan(
    0.35,
  );
});

test("a user's own crouch takes the place of ours, which fills in what it lacks", async (context) => {
  const stances = { crouch: { spaces: { locomotion: spaceOf('Crouch_Idle_Loop', 'Crouch_Fwd_Loop') } } };
  const clips = await blendSetOf({ ...ARMED, stances }, context);
  const { spaces } = clips.stances.find(({ name }) => name === 'crouch');
  expect([spaces.locomotion, spaces.fall].map(({ motions }) => motions.map(({ name }) => name))).toEqual([
    ['Crouch_Idle_Loop', 'Crouch_Fwd_Loop'],
    ['crouch-tuck'],
  ]);
  expect(clips.stanceNames).toEqual(['sword']);
  const hero = await actor({ clips });
  run(hero, 1, { crouch: true });
  const heads = run(hero, 2, { crouch: true, ...FORWARD }, () => jointOf(hero, 'head').y);
  expect(Math.max(...heads)).toBeLessThan(1.05);
});

test('stances, slots and notifies are saved with a blend set', async (context) => {
  const content = {
    ...ARMED,
    clips: { ...ARMED.clips, wave: { notifies: { hello: [0.2, 0.4] }, slot: 'hand' } },
    slots: { hand: ['rightHand'] },
  };
  expect(JSON.parse(formatBlendSet((await blendSetOf(content, context)).data))).toMatchObject(content);
});

test.for([
  [0.28, ['walk']],
  [1, ['run']],
  [0.6, ['idle', 'walk', 'run']],
  [0.28, ['Walk_Loop']],
  [1, ['Jog_Fwd_Loop']],
])(
  'at %d of full speed, %j as a whole-body layer takes as many footsteps as in locomotion',
  async ([pace, names], context) => {
    const clips = names[0] in ARMED.clips ? { [names[0]]: ARMED.clips[names[0]] } : {};
    const samples = names.map((clip, i) => ({ clip, at: [[0, 1.4, 5][i]] }));
    const spaces = names[0] in clips ? { locomotion: spaceOf(names[0]) } : {};
    const counts = [];
    for (const layers of [{}, { gait: { axes: ['speed'], body: 'whole', samples } }]) {
      const hero = await actor({ clips: await blendSetOf({ clips, spaces, layers }, context) });
      run(hero, 1, { move: [0, pace] });
      const steps = footstepsOf(hero);
      run(hero, 10, { move: [0, pace] });
      counts.push(steps.length);
    }
    expect(counts[0]).toBeGreaterThan(15);
    expect(Math.abs(counts[1] - counts[0])).toBeLessThanOrEqual(1);
  },
);

test("a user's jump keeps its push-off: it begins on bent legs, which straighten", async (context) => {
  const { spaces } = await blendSetOf(
    { clips: ARMED.clips, spaces: { jump: spaceOf('Jump_Start') } },
    context,
  );
  const { clip } = spaces.jump.motions[0];
  const heightAt = (time) => new Keyframe().sample(clip, time).hips.y;
  expect(heightAt(0.15) - heightAt(0)).toBeGreaterThan(0.15);
});
