import { readFile } from 'node:fs/promises';
import { AnimationClip, Quaternion, QuaternionKeyframeTrack, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { parseModel } from '../../src/formats/parse-model.ts';
import { Character, Figure, InputError, parseTake, playTake, Tracker } from '../../src/index.ts';
import { actor, blendSetOf, jointOf, PACK, popOf, run } from '../support/actors.js';
import { sample } from '../support/samples.js';
import { box, dressed, FLOOR, FORWARD, takeOf, worldOf } from '../support/scenes.js';

const fromPack = (animation, more) => ({ file: PACK, animation, ...more });
const heightsOf = (hero, bone, seconds, input) => run(hero, seconds, input, () => jointOf(hero, bone).y);

function listen(hero, ...types) {
  const events = [];
  for (const type of types) hero.on(type, (event) => events.push({ type, ...event }));
  return events;
}

describe('playing a clip', () => {
  /** The share of the way down to a held pose that the hips are, after some seconds. */
  async function shareAfter(seconds, options) {
    const hero = await actor({ preset: { animation: { inertialization: false } } });
    const standing = jointOf(hero, 'hips').y;
    hero.play('crouch-tuck', { body: 'whole', ...options });
    return (standing - heightsOf(hero, 'hips', seconds).at(-1)) / (standing - 0.55);
  }

  test('fades in over the seconds that it is given, up to its weight', async () => {
    expect(await shareAfter(0.5, { fadeIn: 1 })).toBeCloseTo(0.5, 1);
    expect(await shareAfter(1 / 60, { fadeIn: 0 })).toBeCloseTo(1, 1);
    expect(await shareAfter(1, { weight: 0.3 })).toBeCloseTo(0.3, 1);
  });

  test('fades out over those that it is stopped with', async () => {
    const hero = await actor();
    const tuck = hero.play('crouch-tuck', { body: 'whole' });
    run(hero, 1);
    tuck.stop(1);
    const heights = heightsOf(hero, 'hips', 1.1);
    expect([heights[29], heights.at(-1)]).toEqual([expect.closeTo(0.76, 1), expect.closeTo(0.97, 1)]);
  });

  test('gives a handle with its time, and whether it finished or was interrupted', async () => {
    const hero = await actor();
    const events = listen(hero, 'clipEnd');
    const first = hero.play('sword-slash', { startTime: 0.25, speed: 2 });
    run(hero, 0.1);
    expect([first.time, first.end, hero.play('sword-slash') === first]).toEqual([
      expect.closeTo(0.45, 9),
      null,
      true,
    ]);
    const second = hero.play('sword-slash', { restart: true });
    run(hero, 2);
    expect(await Promise.all([first.ended, second.ended])).toEqual(['interrupted', 'finished']);
    expect(events.map(({ end }) => end)).toEqual(['interrupted', 'finished']);
    expect([second.time, hero.playing]).toEqual([second.duration, null]);
  });

  test('a death that holds its last frame leaves the corpse lying', async (context) => {
    const clips = await blendSetOf({ clips: { die: fromPack('Death01') } }, context);
    const heads = [];
    for (const hold of [true, false]) {
      const hero = await actor({ clips });
      const death = hero.play('die', { body: 'whole', hold });
      heads.push(heightsOf(hero, 'head', 5).at(-1));
      expect(death.end).toBe('finished');
    }
    expect([heads[0] < 0.3, heads[1] > 1.4]).toEqual([true, true]);
  });

  test("a shot from the upper body doesn't cancel sitting, nor does one clip stand up on the way to the next", async (context) => {
    const entries = {
      sitDown: fromPack('Sitting_Enter', { slot: 'whole', hold: true }),
      sit: fromPack('Sitting_Idle_Loop', { slot: 'whole', loop: true }),
      shoot: fromPack('Pistol_Shoot', { slot: 'upper' }),
    };
    const hero = await actor({ clips: await blendSetOf({ clips: entries }, context) });
    hero.on('clipEnd', ({ clip }) => clip === 'sitDown' && hero.play('sit'));
    hero.play('sitDown');
    run(hero, 1.25);
    expect(Math.max(...heightsOf(hero, 'hips', 1))).toBeLessThan(0.62);
    const rest = jointOf(hero, 'rightHand');
    hero.play('shoot');
    expect(Math.max(...heightsOf(hero, 'hips', 0.35))).toBeLessThan(0.62);
    expect(jointOf(hero, 'rightHand').y - rest.y).toBeGreaterThan(0.2);
    run(hero, 1);
    expect([hero.playing, jointOf(hero, 'rightHand').distanceTo(rest) < 0.05]).toEqual(['sit', true]);
  });

  test("a slot of the blend set's own moves only its bones, and can be stopped alone", async () => {
    const clips = await blendSetOf({ slots: { forearm: ['rightLowerArm'] } });
    const [hero, idle] = [await actor({ clips }), await actor({ clips })];
    hero.play('attack', { slot: 'forearm' });
    hero.play('wave', { slot: 'leftArm', loop: true });
    hero.stopPlaying('leftArm', 0);
    for (const one of [hero, idle]) run(one, 0.9);
    const moved = (bone) => jointOf(hero, bone).distanceTo(jointOf(idle, bone));
    expect(['rightHand', 'rightLowerArm', 'leftHand', 'head'].map((bone) => moved(bone) > 1e-6)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('with no slot named, a clip still replaces the last, whatever their bodies', async () => {
    const hero = await actor();
    const first = hero.play('recover', { body: 'whole' });
    hero.play('wave');
    expect(first.end).toBe('interrupted');
  });

  test('a roll that is cut short upside down gets up with no pop of the trunk', async () => {
    const hero = await actor();
    const roll = hero.play('dodge-roll');
    run(hero, 0.35);
    roll.stop();
    expect(popOf(run(hero, 1, {}, () => jointOf(hero, 'head')))).toBeLessThan(0.05);
  });

  test('with no clips at all, it does nothing, and its handle has ended', async () => {
    const hero = new Character({ world: worldOf({ boxes: [FLOOR] }) });
    const wave = hero.play('wave');
    expect([hero.playing, await wave.ended, wave.isOpen('combo')]).toEqual([null, 'finished', false]);
  });
});

describe('notifies and windows', () => {
  const clips = () =>
    blendSetOf({
      clips: {
        marked: {
          animation: 'attack',
          loop: false,
          notifies: { first: 0, twice: [0.401, 0.402], last: 1.1 },
          windows: { blink: [0.5, 0.501], whole: [0, 1.1] },
        },
      },
    });
  const label = ({ type, name, open, end }) =>
    type === 'window' ? `${name} ${open ? 'opens' : 'closes'}` : (name ?? end);
  const LAP = [
    'whole opens',
    'first',
    'twice',
    'twice',
    'blink opens',
    'blink closes',
    'last',
    'whole closes',
  ];

  test.for([30, 60, 144, 0.2])('each fire once, in order, at %d Hz', async (hz) => {
    const set = await clips();
    const hero = await actor({ clips: set });
    const tracker = new Tracker();
    const body = new Figure(tracker, (await dressed()).avatar, set);
    const step = (dt) => {
      hero.update(dt);
      tracker.update(dt, { position: [0, 0, 0] });
      body.update(dt);
    };
    const heard = [hero, body].map((one) => listen(one, 'notify', 'window', 'clipEnd'));
    for (const one of [hero, body]) one.play('marked');
    for (let frame = 0; frame < Math.max(8, 2 * hz); frame++) step(1 / hz);
    for (const events of heard) expect(events.map(label)).toEqual([...LAP, 'finished']);
    expect(heard[0][2].time).toBeCloseTo(49 / 120, 9);
  });

  test('fire once in each lap of a loop, even when several laps fit in a frame', async () => {
    const hero = await actor({ clips: await clips() });
    const events = listen(hero, 'notify', 'window');
    hero.play('marked', { loop: true, speed: 13 });
    hero.update(0.25);
    expect(events.map(label)).toEqual([...LAP, ...LAP, ...LAP.slice(0, 6)]);
  });

  test('before the start time are passed over; a window opens if it starts inside, and an interruption closes it', async () => {
    const hero = await actor({ clips: await clips() });
    const events = listen(hero, 'notify', 'window', 'clipEnd');
    const handle = hero.play('marked', { startTime: 0.6 });
    run(hero, 0.1);
    expect([handle.isOpen('whole'), handle.isOpen('blink')]).toEqual([true, false]);
    handle.stop();
    run(hero, 1);
    expect(events.map(label)).toEqual(['whole opens', 'whole closes', 'interrupted']);
  });
});

test('jumps, starts, stops, pivots and changes of mode and stance are each told once', async () => {
  const hero = await actor({ boxes: [FLOOR, box([-9, 9], [0, 3], [-9, -6])] });
  const events = listen(hero, 'jump', 'start', 'stop', 'pivot', 'mode', 'stance');
  const inputs = [
    FORWARD,
    { move: [0, -1] },
    {},
    { jump: true },
    { crouch: true },
    { crouch: true, stance: 'sword' },
    {},
  ];
  for (const input of inputs) run(hero, 1.2, input);
  expect(
    events.map(({ type, to, stance, name }) => [type, to, stance, name].filter(Boolean).join(' ')),
  ).toEqual([
    'start',
    'pivot',
    'stop',
    'jump',
    'mode air',
    'mode ground',
    'stance crouch',
    'stance crouch sword',
    'stance stand',
  ]);
});

describe('a clip that is added while the game runs', () => {
  /** The right hand's way through a punch, on a character that gets it by `add`. */
  async function punchOf(add, options) {
    const hero = await actor(options);
    hero.play(await add(hero), { body: 'whole' });
    return run(hero, 0.6, {}, () => jointOf(hero, 'rightHand'));
  }
  const gapOf = (a, b) => Math.max(...a.map((point, i) => point.distanceTo(b[i])));

  test('plays as it would from a blend set, whether it is a file or an AnimationClip with its model', async (context) => {
    const path = sample(context, PACK);
    const { scene, animations } = await parseModel(await readFile(path), {
      withTextures: false,
    });
    const before = JSON.stringify(scene.children.map((child) => child.matrix));
    const declared = await punchOf(() => 'punch', {
      clips: await blendSetOf({ clips: { punch: fromPack('Punch_Cross') } }, context),
    });
    const loaded = await punchOf((hero) =>
      hero.loadClip('punch', path, { read: readFile, animation: 'Punch_Cross' }).then(() => 'punch'),
    );
    const added = await punchOf((hero) =>
      hero.addClip(AnimationClip.findByName(animations, 'Punch_Cross'), { scene }),
    );
    expect(declared[0].distanceTo(declared[20])).toBeGreaterThan(0.4);
    expect(Math.max(gapOf(declared, loaded), gapOf(declared, added))).toBeLessThan(1e-5);
    expect([scene.parent, JSON.stringify(scene.children.map((child) => child.matrix))]).toEqual([
      null,
      before,
    ]);
  });

  test("may be one of the avatar's own, though its rig has been stood in a T-pose since", async (context) => {
    const file = 'avatars/KayKit_Knight.glb';
    const avatar = sample(context, file);
    const { animations } = await parseModel(await readFile(avatar), {
      withTextures: false,
    });
    const clips = await blendSetOf({ clips: { cheer: { file, animation: 'Cheer' } } }, context);
    const direct = await punchOf(() => AnimationClip.findByName(animations, 'Cheer'), { avatar });
    expect(gapOf(direct, await punchOf(() => 'cheer', { avatar, clips }))).toBeLessThan(1e-3);
  });

  test.for([null, 'avatars/Crimsom.vrm'])(
    "may name the normalised bones of %s, as three-vrm's do",
    async (file, context) => {
      const hero = await actor({ avatar: file ? sample(context, file) : undefined });
      const { humanoid, meta } = hero.avatar.vrm;
      // A VRM 0.x faces the other way.
      const up = new Quaternion().setFromAxisAngle(
        new Vector3(0, 0, meta.metaVersion === '0' ? -1 : 1),
        Math.PI / 2,
      );
      const track = new QuaternionKeyframeTrack(
        `${humanoid.getNormalizedBoneNode('leftUpperArm').name}.quaternion`,
        [0, 1],
        [...up, ...up],
      );
      const events = listen(hero, 'notify');
      hero.play(hero.addClip(new AnimationClip('hail', 1, [track]), { notifies: { seen: 0.3 } }));
      run(hero, 0.5);
      expect(jointOf(hero, 'leftHand').sub(jointOf(hero, 'leftUpperArm')).normalize().y).toBeGreaterThan(
        0.97,
      );
      expect(events.map(({ name }) => name)).toEqual(['seen']);
    },
  );

  test('is refused if it moves nothing in the avatar', async () => {
    const hero = await actor();
    const clip = new AnimationClip('other', 1, [
      new QuaternionKeyframeTrack('mixamorigHead.quaternion', [0], [0, 0, 0, 1]),
    ]);
    expect(() => hero.play(clip)).toThrow('give the scene that it was made on');
  });
});

test('a take records slots, options, a stop of one slot and a new target', async () => {
  const input = [
    { t: 0, stance: 'sword', play: { clip: 'wave', slot: 'leftArm', loop: true } },
    { t: 0.5, play: { clip: 'sword-slash', warp: { position: [0, 0, 1], yaw: 20 } } },
    { t: 0.6, play: { warp: { position: [0.5, 0, 0.6], yaw: 45 } } },
    { t: 0.7, play: { clip: null, slot: 'leftArm' } },
  ];
  const take = takeOf({ duration: 1, input });
  expect(parseTake(JSON.stringify(take))).toEqual(take);
  const frame = playTake(take, { ...(await dressed()), hz: 10 })[9];
  expect([frame.position[0], frame.position[2], frame.facing]).toEqual(
    [0.5, 0.6, 45].map((value) => expect.closeTo(value, 5)),
  );
  expect(frame.action.name).toBe('sword-slash');
});

test('a gesture does not raise the dead', async () => {
  const hero = await actor();
  hero.play('death');
  run(hero, 3);
  hero.play('wave');
  expect(Math.max(...run(hero, 2, {}, () => jointOf(hero, 'head').y))).toBeLessThan(0.4);
});

test('a short-legged avatar with a large head rolls on the floor, and crouches over its feet', async (context) => {
  const hero = await actor({ avatar: sample(context, 'avatars/KayKit_Knight.glb') });
  const lowest = (bone, seconds, input) =>
    Math.min(...run(hero, seconds, input, () => jointOf(hero, bone).y));
  hero.play('dodge-roll');
  expect(lowest('head', 1.5)).toBeGreaterThan(-0.02);
  expect(lowest('hips', 1, { crouch: true })).toBeGreaterThan(0.4 * hero.avatar.rig.hips.y);
  expect(jointOf(hero, 'hips').sub(hero.signals.position).setY(0).length()).toBeLessThan(0.25);
});

describe('a name that is unknown', () => {
  test.for([
    [(hero) => hero.play('dodge-rol'), 'unknown clip "dodge-rol"; did you mean "dodge-roll"?'],
    [(hero) => hero.play('wave', { slot: 'uper' }), 'unknown slot "uper"; did you mean "upper"?'],
    [(hero) => hero.stopPlaying('leftarm'), 'unknown slot "leftarm"; did you mean "leftArm"?'],
    [(hero) => hero.update(0.1, { stance: 'swrod' }), 'unknown stance "swrod"; did you mean "sword"?'],
    [(hero) => hero.update(0.1, { stance: 'crouch' }), 'a crouch has an input of its own'],
    [(hero) => hero.onNotify('hti', () => {}), 'unknown notify "hti"; did you mean "hit"?'],
    [
      (hero) => hero.play('sword-slash', { warp: { position: [0, 0, 1], window: 'wrap' } }),
      'unknown window "wrap"; did you mean "warp"?',
    ],
    [
      (hero) => hero.play('dodge-roll', { slot: 'upper', rootMotion: true }),
      'rootMotion: it needs the whole body',
    ],
    [(hero) => hero.play('wave', { startTime: 99 }), 'startTime: expected a number from 0 to'],
    [(hero) => hero.play('wave', { loop: 'false' }), 'loop: expected true or false, got "false"'],
    [(hero) => hero.play('wave', 'whole'), 'play: expected options'],
    [(hero) => hero.play('wave', null), 'play: expected options'],
    [(hero) => hero.play('sword-slash', { warp: [0, 0, 1] }), 'warp: expected { position }'],
    [(hero) => hero.actionTracks('death'), 'actionTracks: expected a list of clips'],
    [(hero) => hero.play('wave', { weight: 2 }), 'weight: expected a number from 0 to 1'],
    [
      (hero) => hero.play('sword-slash', { warp: { position: [0, Number.NaN, 1] } }),
      'warp.position: expected three finite numbers',
    ],
  ])('or a value out of range is refused in code, and changes nothing: %#', async ([act, message]) => {
    const hero = await actor();
    hero.play('listen', { loop: true });
    const before = hero.snapshot();
    expect(() => act(hero)).toThrow(InputError);
    expect(() => act(hero)).toThrow(message);
    expect(hero.snapshot()).toEqual(before);
  });

  test.for([
    [
      { play: { clip: 'wave', slot: 'uper' } },
      'input[0].play: slot: unknown slot "uper"; did you mean "upper"?',
    ],
    [{ play: { clip: 'wave', hlod: true } }, 'input[0].play: unknown key "hlod"; did you mean "hold"?'],
    [{ play: { hold: true } }, 'input[0].play.clip: is missing'],
    [{ play: { clip: 'wave', weight: 'half' } }, 'input[0].play.weight: expected number'],
    [{ play: 3 }, 'input[0].play: expected'],
    [{ stance: 'swrod' }, 'input[0].stance: unknown stance "swrod"; did you mean "sword"?'],
  ])('is refused in a take: %j', async ([entry, message]) => {
    const options = await dressed();
    expect(() => playTake(takeOf({ duration: 0, input: [{ t: 0, ...entry }] }), options)).toThrow(message);
  });

  test.for([
    [{ clips: { wave: { slot: 'uper' } } }, 'clips.wave.slot: unknown slot "uper"; did you mean "upper"?'],
    [{ clips: { wave: { notifies: { hit: 60 } } } }, 'clips.wave.notifies.hit: expected a time within its'],
    [
      { clips: { wave: { windows: { combo: [0.5, 0.2] } } } },
      'clips.wave.windows.combo: expected a start and a later end',
    ],
    [
      { slots: { arm: ['leftSholder'] } },
      'slots.arm: unknown bone "leftSholder"; did you mean "leftShoulder"?',
    ],
    [
      { stances: { armed: { overlay: 'sword-gaurd' } } },
      'stances.armed: overlay: unknown clip "sword-gaurd"; did you mean "sword-guard"?',
    ],
    [{ stances: { armed: { spaces: { locomoton: { samples: [] } } } } }, 'did you mean "locomotion"?'],
  ])('is refused in a blend set: %j', async ([content, message]) => {
    await expect(blendSetOf(content)).rejects.toThrow(message);
  });
});
