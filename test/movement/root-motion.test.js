import { readFile } from 'node:fs/promises';
import { AnimationClip, AnimationMixer, LoopOnce, Quaternion, QuaternionKeyframeTrack, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { plantsOf } from '../../src/analysis/foot-drift.ts';
import { parseModel } from '../../src/formats/parse-model.ts';
import { Character, defineMove, Figure, playTake, Tracker } from '../../src/index.ts';
import { actor, blendSetOf, jointOf, run } from '../support/actors.js';
import { figure } from '../support/figure.js';
import { glitchesIn } from '../support/glitches.js';
import { sample } from '../support/samples.js';
import {
  box,
  degrees,
  distance,
  dressed,
  FLOOR,
  FORWARD,
  play,
  radians,
  slope,
  takeOf,
  toward,
  turnBetween,
  worldOf,
} from '../support/scenes.js';

const ROLL = { clip: 'dodge-roll' };
const LEVELS = {
  'in the open': [FLOOR],
  'at a wall': [FLOOR, { ...box([-9, 9], [0, 3], [1.5, 2]), rotation: [0, 25, 0] }],
  'up a slope': [slope(25)],
  'off a ledge': [box([-9, 9], [-1, 0], [-9, 1]), box([-9, 9], [-2, -1], [-9, 30])],
  'into a pit': [box([-9, 9], [-1, 0], [-9, 1])],
};

/** Runs until the action is over, tick by tick. */
function finish(hero, input = {}, each = () => {}) {
  for (let ticks = 0; hero.signals.action && ticks < 2400; ticks++) {
    each();
    hero.update(1 / 120, input);
  }
  return hero.signals.position.clone();
}

describe('the end of an action', () => {
  test.for(Object.keys(LEVELS))('is foreseen from its first moment, %s', (name) => {
    const frames = play({
      duration: 2.5,
      level: { boxes: LEVELS[name] },
      start: { position: [0, 0.05, 0] },
      input: [{ t: 0.5, play: ROLL }],
    });
    const acting = frames.filter(({ action }) => action);
    const last = frames[frames.indexOf(acting.at(-1)) + 1];
    expect(acting[0].t).toBe(0.5);
    expect(last.position[2]).toBeGreaterThan(1);
    for (const { t, action } of acting) {
      expect(distance(action.end, last.position)).toBeLessThan(1e-9);
      expect(t + action.time).toBeCloseTo(last.t, 9);
      expect(action.progress).toBeCloseTo((t - 0.5) / 1.1, 6);
    }
  });

  test('is elsewhere in each of those, since the level has its say', () => {
    const ends = Object.values(LEVELS).map(
      (boxes) =>
        play({
          duration: 0.5,
          level: { boxes },
          start: { position: [0, 0.05, 0] },
          input: [{ t: 0.5, play: ROLL }],
        }).at(-1).action.end,
    );
    const [open, wall, up, ledge, pit] = ends;
    expect(open[2]).toBeCloseTo(2.96, 6);
    expect(wall[2]).toBeLessThan(1.8);
    expect(up[1]).toBeCloseTo(up[2] * Math.tan(radians(25)) + 0.3 * (1 / Math.cos(radians(25)) - 1), 4);
    expect(ledge[1]).toBeCloseTo(-1, 6);
    expect(pit[1]).toBeLessThan(-2);
  });

  test('is the same at any frame rate, and on a platform', () => {
    const platforms = [{ ...box([-9, 9], [-0.2, 0], [-9, 9]), spin: 30 }];
    const take = { duration: 2, level: { platforms }, input: [{ t: 0.5, play: ROLL }] };
    const [slow, fast] = [30, 144].map((hz) => play(take, { hz }));
    expect(distance(slow.at(-1).position, fast.at(-1).position)).toBeLessThan(1e-9);
    expect(distance(slow[20].action.end, slow[48].position)).toBeLessThan(1e-6);
  });
});

/** Metres that the hips of a file's animation cover under three's own mixer, in lengths of its leg. */
async function travelInLegs(path, animation, [hips, thigh, shin, foot]) {
  const bytes = await readFile(path);
  const { scene, animations } = await parseModel(bytes, { read: readFile, withTextures: false });
  const clip = animations.find(({ name }) => name === animation) ?? animations[0];
  const mixer = new AnimationMixer(scene);
  Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
  const at = (name) => scene.getObjectByName(name).getWorldPosition(new Vector3());
  mixer.setTime(0);
  const [from, leg] = [at(hips), at(thigh).distanceTo(at(shin)) + at(shin).distanceTo(at(foot))];
  mixer.setTime(clip.duration);
  return at(hips).sub(from).setY(0).length() / leg;
}

const KNIGHT = ['hips', 'upperlegl', 'lowerlegl', 'footl'];

test.for([
  ['clips/m2m_human-addon-animations.glb', 'Crawl RM', ['pelvis', 'thigh_l', 'calf_l', 'foot_l'], 0],
  ['avatars/KayKit_Knight.glb', 'Dodge_Forward', KNIGHT, 0],
  ['avatars/KayKit_Knight.glb', 'Dodge_Backward', KNIGHT, 180],
  ['avatars/KayKit_Knight.glb', 'Dodge_Left', KNIGHT, 90],
  ['avatars/KayKit_Knight.glb', 'Dodge_Right', KNIGHT, -90],
  ['mocap-accad/B22_SideStepLeft.bvh', undefined, ['Hips', 'LeftUpLeg', 'LeftLeg', 'LeftFoot'], 90],
])(
  '%s %s travels as far as its source, for the length of the legs, with its planted feet still',
  async ([file, animation, bones, way], context) => {
    const source = await travelInLegs(sample(context, file), animation, bones);
    const clips = await blendSetOf({ clips: { step: { file, animation, rootMotion: true } } }, context);
    for (const avatar of [undefined, sample(context, 'avatars/Godette_vrm_v4.vrm')]) {
      const hero = await actor({ avatar, clips });
      const [leg] = hero.avatar.rig.legs;
      const toes = ['left', 'right'].map((side) =>
        hero.avatar.bone(`${side}Toes`) ? `${side}Toes` : `${side}Foot`,
      );
      const paths = [[], []];
      run(hero, 0.5);
      hero.play('step');
      let tick = 0;
      const end = finish(hero, {}, () => {
        if (tick++ % 2) return;
        for (const [side, toe] of toes.entries()) {
          const { x, y, z } = jointOf(hero, toe);
          paths[side].push({ x, z, height: y - leg.ankleHeight - (leg.toe?.y ?? 0), resting: false });
        }
      });
      expect(
        figure(`travel error, ${animation}`, Math.abs(end.length() / leg.length / source - 1)),
      ).toBeLessThan(0.05);
      expect(Math.abs(turnBetween(way, degrees(Math.atan2(end.x, end.z))))).toBeLessThan(15);
      const drift = Math.max(0, ...paths.flatMap(plantsOf).map((plant) => plant.drift));
      expect(figure(`planted drift, ${animation}`, drift)).toBeLessThan(0.02);
      // It doesn't turn to follow a step to the side.
      const { facing } = hero.signals;
      run(hero, 1);
      expect(hero.signals.facing).toBeCloseTo(facing, 3);
    }
  },
);

test('a clip that turns leaves the character turned, with no delay', async () => {
  const hero = await actor();
  const hips = hero.avatar.bone('hips');
  const turned = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), radians(100));
  const turn = new AnimationClip('turn', 1, [
    new QuaternionKeyframeTrack(`${hips.name}.quaternion`, [0, 1], [0, 0, 0, 1, ...turned]),
  ]);
  hero.play(turn, { rootMotion: true });
  run(hero, 0.5);
  const across = jointOf(hero, 'leftUpperLeg').sub(jointOf(hero, 'rightUpperLeg'));
  expect(degrees(hero.signals.facing)).toBeCloseTo(50, 3);
  // The turn is made once: by the root, and no longer by the hips too.
  expect(Math.abs(degrees(Math.atan2(-across.z, across.x)) - 50)).toBeLessThan(10);
  run(hero, 1.5);
  expect(degrees(hero.signals.facing)).toBeCloseTo(100, 2);
});

describe('a warped attack', () => {
  /** Where the blow's window closes, from a stand. */
  function strike(hero, warp, each = () => {}) {
    const blow = hero.play('sword-slash', warp && { warp });
    while (blow.time < 0.4 - 1e-9) {
      each(blow);
      hero.update(1 / 120);
    }
    return hero.signals.position.clone();
  }

  test.for([0.5, 1, 2].flatMap((times) => [-60, 0, 60].map((yaw) => [times, yaw])))(
    'arrives at %d times its reach and %d°, with no glitch',
    async ([times, yaw]) => {
      const reach = strike(await actor()).length();
      const [x, z] = toward(yaw, times * reach);
      const hero = await actor();
      expect(
        strike(hero, { position: [x, 0, z], yaw: radians(yaw) }).distanceTo(new Vector3(x, 0, z)),
      ).toBeLessThan(1e-6);
      expect(Math.abs(degrees(hero.signals.facing) - yaw)).toBeLessThan(0.01);
      const input = [{ t: 0.5, play: { clip: 'sword-slash', warp: { position: [x, 0, z], yaw } } }];
      expect(glitchesIn({ duration: 2.5, input }, await dressed())).toEqual([]);
    },
  );

  test('turns to its target if it is given no yaw, and a wall still stops it', async () => {
    const hero = await actor();
    strike(hero, { position: [1, 0, 0] });
    expect(Math.abs(degrees(hero.signals.facing) - 90)).toBeLessThan(4);
    const walled = await actor({ boxes: [FLOOR, box([-9, 9], [0, 3], [1, 2])] });
    expect(strike(walled, { position: [0, 0, 3] }).z).toBeCloseTo(0.7, 6);
  });

  test('meets a target that moves, whether it is told the velocity or each new place', async () => {
    const at = (time) => new Vector3(0.2 + 1.5 * time, 0, 0.9);
    const told = await actor();
    told.play('sword-slash', { warp: { position: at(0), velocity: [1.5, 0, 0] } });
    const end = told.signals.action.end.clone();
    expect(strike(told).distanceTo(at(0.4))).toBeLessThan(1e-6);
    expect(finish(told).distanceTo(end)).toBeLessThan(1e-9);
    const following = strike(await actor(), { position: at(0) }, (blow) =>
      blow.warpTo({ position: at(blow.time + 1 / 120) }),
    );
    expect(following.distanceTo(at(0.4))).toBeLessThan(1e-6);
  });

  test('may be made in place', async () => {
    const hero = await actor();
    hero.play('attack', { loop: false, warp: { position: [0.3, 0, 0.6], yaw: 1, window: [0.1, 0.4] } });
    run(hero, 0.4);
    expect(hero.signals.position.distanceTo(new Vector3(0.3, 0, 0.6))).toBeLessThan(1e-6);
  });
});

test('it takes the place of the stick and the jump, unless it is given a turn rate', async () => {
  const ends = [];
  for (const turnRate of [0, 1]) {
    const hero = await actor();
    hero.play('dodge-roll', { turnRate });
    ends.push(finish(hero, { move: [1, 0], jump: true }, () => expect(hero.signals.mode).toBe('ground')));
  }
  expect([ends[0].x, ends[1].x > 1]).toEqual([0, true]);
});

test('a push is added to it, and a held clip keeps the body until it is stopped', async () => {
  const [plain, pushed] = [await actor(), await actor()];
  for (const hero of [plain, pushed]) hero.play('death');
  pushed.impulse([3, 0, 0]);
  run(pushed, 4, FORWARD);
  expect(pushed.signals.position.x - finish(plain).x).toBeGreaterThan(0.3);
  expect([pushed.signals.action, pushed.playing, pushed.signals.velocity.length()]).toEqual([
    null,
    'death',
    0,
  ]);
  expect(jointOf(pushed, 'head').y).toBeLessThan(0.25);
  pushed.stopPlaying();
  run(pushed, 1.5, FORWARD);
  expect([pushed.signals.velocity.z, jointOf(pushed, 'head').y > 1.4]).toEqual([5, true]);
});

test("a game's own move interrupts it", async () => {
  const stun = defineMove({
    name: 'stun',
    inputs: { stunned: 'hold' },
    canStart: ({ input }) => input.stunned,
    step: ({ body }) => void body.velocity.set(0, 0, 0),
  });
  const hero = await actor({ moves: [stun] });
  const roll = hero.play('dodge-roll');
  run(hero, 0.3);
  run(hero, 0.1, { stunned: true });
  const { z } = hero.signals.position;
  run(hero, 1);
  expect([roll.end, hero.signals.action, hero.signals.position.z]).toEqual(['interrupted', null, z]);
});

test('it rolls back: a snapshot in mid-action gives the same poses and events again, even through JSON', async () => {
  const hero = await actor({ boxes: LEVELS['at a wall'] });
  let events = [];
  for (const type of ['notify', 'window', 'clipEnd']) hero.on(type, (event) => events.push({ ...event }));
  const blow = hero.play('sword-slash', { warp: { position: [0.4, 0, 0.8] } });
  run(hero, 0.2);
  const saved = JSON.parse(JSON.stringify(hero.snapshot()));
  const [first, again] = [0, 1].map(() => {
    hero.restore(saved);
    events = [];
    expect([blow.end, blow.isOpen('warp')]).toEqual([null, true]);
    return [run(hero, 0.86, {}, () => jointOf(hero, 'rightHand').toArray()), events, blow.end];
  });
  expect(first[2]).toBe('finished');
  expect(again).toEqual(first);
});

test("a server with only the tracks, and no avatar, takes a client's course and hears its notifies", async (context) => {
  const client = await actor({ avatar: sample(context, 'avatars/Godette_vrm_v4.vrm') });
  const actions = JSON.parse(JSON.stringify(client.actionTracks(['sword-slash', 'dodge-roll'])));
  const server = new Character({ world: worldOf({ boxes: [FLOOR] }), actions });
  const [mine, theirs] = [client, server].map((hero) => {
    const hits = [];
    hero.onNotify('hit', ({ time }) => hits.push(time));
    return ['sword-slash', 'dodge-roll'].map((clip) => hero.play(clip) && [finish(hero), hits]);
  });
  expect(theirs).toEqual(mine);
  expect([mine[0][1].length, mine[1][0].z > 1.5, mine[1][0].z < 2.5]).toEqual([1, true, true]);
});

test('a take with root motion has one course with the clips, with their tracks, and for our roll with neither', async () => {
  const { avatar, clips } = await dressed();
  const endOf = (clip, options) =>
    playTake(
      takeOf({ duration: 2, input: [{ t: 0.1, play: { clip, rootMotion: true, yaw: 90 } }] }),
      options,
    ).at(-1).position;
  const actions = (await actor()).actionTracks();
  for (const options of [{ clips }, { actions }])
    expect(endOf('sword-slash', options)).toEqual(endOf('sword-slash', { avatar, clips }));
  expect(endOf('dodge-roll', {})).toEqual(endOf('dodge-roll', { avatar, clips }));
  expect(endOf('dodge-roll', {})[0]).toBeGreaterThan(2.9);
  expect(() => endOf('sword-slash', {})).toThrow(
    'input[0].play: the root motion of "sword-slash" needs the clips',
  );
});

describe('a landing', () => {
  const drop = (landingRoll, height, move = [0, 1]) => ({
    duration: 3,
    preset: { movement: { landingRoll } },
    level: { boxes: [FLOOR, box([-2, 2], [0, height], [-2, 2])] },
    start: { position: [0, height, 0] },
    input: [{ t: 0, move }],
  });
  const rolls = (take) => play(take).some(({ action }) => action?.name === 'dodge-roll');

  test('becomes a roll only if the game asks, and it is hard and at speed', () => {
    expect([drop(7, 4), drop(0, 4), drop(7, 1), drop(7, 4, [0, 0.3])].map(rolls)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('that does keeps its speed into the roll, is foreseen from the air, and has no glitch', async () => {
    const take = drop(7, 4);
    const hero = await actor({ boxes: take.level.boxes, position: [0, 4, 0], preset: take.preset });
    run(hero, 1, FORWARD);
    const [{ position }] = hero.trajectory([1]);
    const frames = run(hero, 1, FORWARD, () => ({
      playing: hero.playing,
      speed: hero.signals.velocity.z,
      head: jointOf(hero, 'head').y,
    }));
    expect(hero.signals.position.distanceTo(position)).toBeLessThan(1e-6);
    expect(frames.find(({ playing }) => playing).speed).toBeGreaterThan(4.2);
    expect(Math.min(...frames.map(({ head }) => head))).toBeLessThan(0.4);
    expect(glitchesIn(take, await dressed())).toEqual([]);
  });
});

test("a figure's clip is in place, and gives its root motion to the game's own controller", async () => {
  const { avatar, clips } = await dressed();
  const tracker = new Tracker();
  const body = new Figure(tracker, avatar, clips);
  const position = new Vector3();
  body.play('sword-slash');
  for (let frame = 0; frame < 90; frame++) {
    tracker.update(1 / 60, { position, yaw: radians(90), input: { face: radians(90) } });
    body.update(1 / 60);
    position.add(body.rootMotion.displacement);
    expect(jointOf(body, 'hips').sub(position).setY(0).length()).toBeLessThan(0.15);
  }
  expect(position.distanceTo(new Vector3(0.7, 0, 0))).toBeLessThan(0.005);
  expect(() => body.play('sword-slash', { warp: { position } })).toThrow("can't be warped");
});
