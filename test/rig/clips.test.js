import { readFile } from 'node:fs/promises';
import { AnimationMixer, Group, LoopOnce, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { describe, expect, test } from 'vitest';
import { loadClipFile } from '../../src/formats/clip-file.ts';
import { BONES } from '../../src/rig/bones.ts';
import { Keyframe, makeClip } from '../../src/rig/clip.ts';
import { mirrorClip, travelOf, trimClip, turnClip } from '../../src/rig/clip-edits.ts';
import { cycleOf } from '../../src/rig/cycle.ts';
import { footPathsOf } from '../../src/rig/footfalls.ts';
import { Pose } from '../../src/rig/pose.ts';
import { figure } from '../support/figure.js';
import { loadPlain } from '../support/plain-three.js';
import { sample } from '../support/samples.js';
import { degrees, dressed, largest, turnBetween } from '../support/scenes.js';

const read = readFile;
const ours = async (name) =>
  (await loadClipFile(new URL(`../../clips/${name}.vrma`, import.meta.url), { read })).clip();
const LIMB = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'];
const SOURCES = {
  'clips/m2m_human-base-animations.glb': {
    names: 'DEF-upper_arm% DEF-forearm% DEF-hand% DEF-thigh% DEF-shin% DEF-foot%',
    animations:
      'Idle_Loop Walk_Loop Jog_Fwd_Loop Sprint_Loop Jump_Start Jump_Loop Jump_Land Swim_Fwd_Loop Swim_Idle_Loop',
  },
  'avatars/KayKit_Knight.glb': {
    names: 'upperarm~ lowerarm~ wrist~ upperleg~ lowerleg~ foot~',
    animations: 'Running_Strafe_Left Running_Strafe_Right Walking_Backwards',
  },
  'mocap/16_35.bvh': { names: '@Arm @ForeArm @Hand @UpLeg @Leg @Foot', animations: 'animation' },
  'mocap/09_01.bvh': { names: '@Arm @ForeArm @Hand @UpLeg @Leg @Foot', animations: 'animation' },
};

/** The directions of upper arms, forearms, thighs and shins. */
function limbsOf(nodeOf) {
  const at = (side, i) => nodeOf(side, i).getWorldPosition(new Vector3());
  return ['Left', 'Right'].flatMap((side) => [0, 1, 3, 4].map((i) => at(side, i + 1).sub(at(side, i))));
}

function show(avatar, clip, time) {
  const pose = new Pose();
  const key = new Keyframe().sample(clip, time);
  for (const [bone, turn] of key.turns.entries()) pose.write(bone, turn);
  pose.hips.copy(key.hips);
  avatar.rig.apply(pose);
  return limbsOf((side, i) => avatar.bone(side.toLowerCase() + LIMB[i]));
}

describe.for(Object.keys(SOURCES))('%s', (file) => {
  test.for(['the mannequin', 'avatars/Crimsom.vrm', 'avatars/Godette_vrm_v4.vrm'])(
    'plays on %s with its limbs within 5° of what plain three shows',
    async (target, context) => {
      const bytes = await readFile(sample(context, file));
      const { avatar } = await dressed(target.includes('/') ? sample(context, target) : undefined);
      const bvh = file.endsWith('bvh') && new BVHLoader().parse(bytes.toString());
      const { scene, animations } = bvh
        ? { scene: new Group().add(bvh.skeleton.bones[0]), animations: [bvh.clip] }
        : await loadPlain(bytes);
      const names = SOURCES[file].names.split(' ');
      const nodeOf = (side, i) =>
        scene.getObjectByName(
          names[i].replace('@', side).replace('%', side[0]).replace('~', side[0].toLowerCase()),
        );
      const clips = await loadClipFile(bytes);
      const errors = SOURCES[file].animations.split(' ').flatMap((name) => {
        const [clip, source] = [clips.clip(name), animations.find((one) => one.name === name)];
        const mixer = new AnimationMixer(scene);
        mixer.clipAction(source).setLoop(LoopOnce).play();
        const angles = Array.from({ length: 37 }, (_, i) => {
          const time = (i / 37) * clip.duration;
          // The T-pose that a recording begins with is dropped.
          mixer.setTime(time + source.duration - clip.duration);
          const wanted = limbsOf(nodeOf);
          return show(avatar, clip, time).map((limb, k) => degrees(limb.angleTo(wanted[k])));
        });
        mixer.stopAllAction();
        return angles.flat();
      });
      expect(figure(`limbs of ${file} on ${target}, degrees`, largest(errors))).toBeLessThan(5);
    },
  );
});

test('the stride that is cut from a CMU run keeps its limbs within 5° of the recording', async (context) => {
  const source = (await loadClipFile(sample(context, 'mocap/16_35.bvh'), { read })).clip();
  const { clip, range } = cycleOf(source);
  const { x, z } = travelOf(trimClip(source, ...range));
  const ahead = turnClip(source, -Math.atan2(x, z));
  const { avatar } = await dressed();
  const errors = Array.from({ length: 41 }, (_, i) => (i / 40) * clip.duration).flatMap((time) => {
    const recorded = show(avatar, ahead, range[0] + time);
    return show(avatar, clip, time).map((limb, k) => degrees(limb.angleTo(recorded[k])));
  });
  expect(figure('limbs of the stride of 16_35, degrees', largest(errors))).toBeLessThan(5);
});

test('retargeting a clip twenty times, between others, gives the same', async (context) => {
  const bytes = await readFile(sample(context, 'clips/m2m_human-base-animations.glb'));
  const first = (await loadClipFile(bytes)).clip('Walk_Loop');
  const file = await loadClipFile(bytes);
  for (const name of file.names.slice(0, 20)) file.clip(name);
  expect(file.clip('Walk_Loop')).toEqual(first);
});

test('a mirrored step to the left is a step to the right', async () => {
  const left = await ours('walk-left-90');
  const [own, mirrored] = [left, mirrorClip(left)].map((clip) => footPathsOf(clip).feet);
  const flipped = ({ x, y, z }) => new Vector3(-x, y, z);
  expect(largest(own[0].map(({ toe }, i) => flipped(toe).distanceTo(mirrored[1][i].toe)))).toBeLessThan(1e-5);
  expect(degrees(cycleOf(mirrorClip(left)).angle)).toBeCloseTo(-90, 0);
});

describe('a gait is measured', async () => {
  const set = JSON.parse(await readFile(new URL('../../clips/blend-set.json', import.meta.url), 'utf8'));
  const apart = (a, b, duration) =>
    Math.abs((turnBetween((360 * a) / duration, (360 * b) / duration) * duration) / 360);

  test('in place: each of ours has the speed, direction and footfalls that it was made with', async () => {
    for (const { clip: name, at } of set.spaces.locomotion.samples) {
      const cycle = cycleOf(await ours(name));
      if (at[0] === 0) {
        expect(cycle).toBeNull();
        continue;
      }
      expect(cycle.speed / at[0], name).toBeCloseTo(1, 1.7);
      expect(Math.abs(turnBetween(at[1], degrees(cycle.angle))), name).toBeLessThan(1);
      for (const side of [0, 1])
        expect(
          apart(cycle.contacts[side], set.clips[name].contacts[side], cycle.clip.duration),
          name,
        ).toBeLessThan(0.035);
    }
  });

  test('with root motion: one stride, facing ahead, comes out of several that go off at 140°', async () => {
    const jog = await ours('jog');
    const duration = 3.4 * jog.duration;
    const long = makeClip(jog, duration, 301, (frame, key) => {
      const time = (frame / 300) * duration;
      key.sample(jog, (time + 0.2) % jog.duration).hips.z += set.clips.jog.speed * time;
    });
    const { clip, speed, angle } = cycleOf(turnClip(long, 2.44));
    expect(clip.duration).toBeCloseTo(jog.duration, 1.7);
    expect(speed).toBeCloseTo(set.clips.jog.speed, 1);
    expect(Math.abs(degrees(angle))).toBeLessThan(1);
    expect(travelOf(clip).length()).toBeLessThan(1e-4);
  });

  test('a loop that was saved without its last frame gets it back', async () => {
    const walk = await ours('walk');
    const interval = walk.duration / (walk.frames - 1);
    const short = makeClip(walk, walk.duration - interval, walk.frames - 1, (frame, key) =>
      key.sample(walk, frame * interval),
    );
    expect(cycleOf(short).clip.duration).toBeCloseTo(walk.duration, 5);
  });

  test.for(['16_35', '09_01', '02_01', '07_12', '09_12'])(
    'CMU %s gives a seamless stride on the ground',
    async (name, context) => {
      const source = (await loadClipFile(sample(context, `mocap/${name}.bvh`), { read })).clip();
      const { clip, speed, range, contacts } = cycleOf(source);
      const [first, last] = [0, clip.duration].map((time) => new Keyframe().sample(clip, time));
      expect(
        largest(BONES.map((_, bone) => degrees(first.turns[bone].angleTo(last.turns[bone])))),
      ).toBeLessThan(0.1);
      expect(first.hips.distanceTo(last.hips)).toBeLessThan(1e-4);
      // Feet that are planted go back as fast as the body would go ahead.
      const { feet, interval } = footPathsOf(clip);
      const [early, late] = [0.1, 0.22].map(
        (share) => feet[0][Math.round(((contacts[0] + share * clip.duration) % clip.duration) / interval)],
      );
      expect((early.toe.z - late.toe.z) / (0.12 * clip.duration) / speed).toBeCloseTo(1, 0.4);
      expect(Math.abs(late.height)).toBeLessThan(0.03);
      expect(range[1] - range[0]).toBeCloseTo(clip.duration, 6);
    },
  );

  test('a jump on the spot has no stride', async (context) => {
    expect(cycleOf((await loadClipFile(sample(context, 'mocap/16_01.bvh'), { read })).clip())).toBeNull();
  });
});
