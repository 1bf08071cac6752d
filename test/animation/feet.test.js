import { readFile } from 'node:fs/promises';
import { BoxGeometry, Mesh, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { plantsOf } from '../../src/analysis/foot-drift.ts';
import { AccelerationLimiter } from '../../src/animation/stages/acceleration-limiter.ts';
import { Inertializer } from '../../src/animation/stages/inertializer.ts';
import { Figure, loadBlendSet, MeshWorld, Tracker } from '../../src/index.ts';
import { figure } from '../support/figure.js';
import { aroundBody } from '../support/posture.js';
import { climbs, MAX_HAND_POP, ramp, routes, soleErrors, stairs, walk } from '../support/routes.js';
import { SKINNED_AVATARS, sample } from '../support/samples.js';
import { between, box, degrees, distance, dressed, FLOOR, largest, play, steer } from '../support/scenes.js';
import { withoutStage } from '../support/without-stage.js';

let mannequin;
beforeAll(async () => {
  mannequin = await dressed();
});

const wearing = (context, name) => (name === 'the mannequin' ? mannequin : dressed(sample(context, name)));
/** A test on the mannequin, and a long one on each sample avatar. */
function testOnEveryone(title, check) {
  test.for(['the mannequin'])(title, check);
  test.for(SKINNED_AVATARS)(title, { tags: 'long' }, check);
}
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const without = (name) => ({ ...mannequin, preset: { animation: { [name]: false } } });
const driftsOf = (take, options) => walk(take, options).plants.map(({ drift }) => drift);

function kneeOf({ joints }, side) {
  const [hip, knee, ankle] = ['UpperLeg', 'LowerLeg', 'Foot'].map(
    (bone) => new Vector3(...joints[side + bone]),
  );
  const [thigh, shin] = [knee.clone().sub(hip), ankle.sub(knee)];
  return { bend: degrees(thigh.angleTo(shin)), hinge: thigh.cross(shin).normalize() };
}

test('the drift measure finds a slide of 10 cm over the middle of a plant, and no plant in a brush', () => {
  const frames = (count, height, x) =>
    Array.from({ length: count }, (_, i) => ({ x: x(i), z: 0, height, resting: false }));
  const plants = plantsOf([
    ...frames(11, 0.01, (i) => i / 60),
    ...frames(3, 0.1, () => 0),
    ...frames(4, 0, (i) => i),
  ]);
  expect(plants).toEqual([{ from: 0, to: 10, drift: expect.closeTo(0.1, 9) }]);
});

describe('on level ground', () => {
  testOnEveryone('%s keeps planted feet still, and nothing pops', async (name, context) => {
    const options = await wearing(context, name);
    const walks = Object.values(routes(0.07)).map((take) => walk(take, options));
    const drifts = walks.flatMap(({ plants }) => plants.map(({ drift }) => drift));
    expect(drifts.length).toBeGreaterThan(180);
    expect(figure(`median drift, ${name}`, median(drifts))).toBeLessThan(0.01);
    expect(figure(`worst drift, ${name}`, largest(drifts))).toBeLessThan(0.05);
    expect(figure(`worst pop, ${name}`, largest(walks.map(({ worldPop }) => worldPop)))).toBeLessThan(0.03);
    // Wider arms swing further in a spin.
    const most = name === 'the mannequin' ? MAX_HAND_POP : 0.25;
    expect(figure(`worst hand pop, ${name}`, largest(walks.map(({ handPop }) => handPop)))).toBeLessThan(
      most,
    );

    for (const { frames } of walks) {
      for (const side of ['left', 'right']) {
        const knees = frames.map((frame) => kneeOf(frame, side));
        expect(Math.min(...knees.map(({ bend }) => bend))).toBeGreaterThan(3);
        expect(Math.min(...knees.slice(1).map(({ hinge }, i) => hinge.dot(knees[i].hinge)))).toBeGreaterThan(
          0.5,
        );
      }
    }
  });

  test('without locking, the feet slide in a reversal', () => {
    expect(largest(driftsOf(routes()['walking reversal'], without('footLocking')))).toBeGreaterThan(0.1);
  });

  test('without inertialization, a stop is a cut', () => {
    expect(walk(routes()['run and stop'], without('inertialization')).pop.size).toBeGreaterThan(0.06);
  });

  test.for(['blend', 'matching'])('nothing pops by %s before the acceleration limiter either', (animator) => {
    const options = { ...mannequin, preset: { animation: { animator } } };
    const pops = withoutStage(AccelerationLimiter, () =>
      Object.values(routes(0.11)).map((take) => walk(take, options).pop.size),
    );
    expect(figure(`worst pop with no limiter, ${animator}`, largest(pops))).toBeLessThan(0.03);
  });

  test('without the inertializer a hand pops', () => {
    expect(withoutStage(Inertializer, () => walk(routes(0.07).reversal, mannequin)).handPop).toBeGreaterThan(
      2 * MAX_HAND_POP,
    );
  });

  test('the acceleration limiter holds a head that its settings would jolt', () => {
    const options = { ...mannequin, preset: { animation: { gaitHalfLife: 0.005, distanceMatching: false } } };
    const popOf = () => walk(routes()['sprinting reversal'], options).pop.size;
    expect(popOf()).toBeLessThan(0.75 * withoutStage(AccelerationLimiter, popOf));
  });

  test.each([0, 0.08, 0.16, 0.24])(
    'a run that is released %d s later ends with both feet by the stop marker',
    (shift) => {
      const { frames, plants } = walk(routes(shift)['run and stop'], mannequin);
      const { stop } = frames.find(({ t }) => t >= 2 + shift + 0.02);
      const [braking, closing] = ['left', 'right']
        .map(
          (side) => frames[plants.findLast((plant) => plant.side === side).from].t - (2 + shift + stop.time),
        )
        .sort((a, b) => a - b);
      // The foot that brakes is down by the time that it has stopped, and the other comes up to it in one step.
      expect(braking).toBeLessThan(0.15);
      expect(closing).toBeLessThan(0.5);
      expect(plants.filter(({ from }) => frames[from].t > 2 + shift + stop.time + 0.15)).toHaveLength(1);
      for (const side of ['left', 'right']) {
        const standing = frames[0].joints[`${side}Toes`].map((value, i) => value + stop.point[i]);
        expect(distance(frames.at(-1).joints[`${side}Toes`], standing)).toBeLessThan(0.01);
      }
    },
  );

  test('without distance matching, no start or stop clip plays', () => {
    const frames = play(routes()['run and stop'], without('distanceMatching'));
    expect(frames.some(({ blend }) => blend.start || blend.stop)).toBe(false);
  });

  test('turning on the spot takes steps, one foot at a time, and ends square', () => {
    const take = { duration: 2, input: [{ t: 0.2, face: 120 }] };
    const frames = play(take, mannequin);
    const lifts = ['leftToes', 'rightToes'].map((toe) => frames.map(({ joints }) => joints[toe][1] > 0.05));
    expect(lifts.map((lifted) => lifted.includes(true))).toEqual([true, true]);
    expect(lifts[0].some((lifted, i) => lifted && lifts[1][i])).toBe(false);
    expect(distance(aroundBody(frames.at(-1), 'leftToes'), aroundBody(frames[0], 'leftToes'))).toBeLessThan(
      0.02,
    );
    expect(largest(play(take, without('turnSteps')).map(({ joints }) => joints.leftToes[1]))).toBeLessThan(
      0.03,
    );
  });

  test('past the fastest clip the stride grows, unless stride warping is off', () => {
    const strideOf = (options) => {
      const take = { duration: 4, preset: { movement: { runSpeed: 10 } }, input: [{ t: 0, move: [0, 1] }] };
      const heights = between(play(take, options), 1).map(({ joints }) => joints.leftFoot[1]);
      const kicks = heights.flatMap((height, i) => (height > 0.4 && heights[i - 1] <= 0.4 ? i : []));
      return (10 * (kicks.at(-1) - kicks[0])) / 120 / (kicks.length - 1);
    };
    expect(strideOf(mannequin) / strideOf(without('strideWarping'))).toBeCloseTo(Math.sqrt(10 / 8), 1);
  });

  test.each([60, 90, -120, 180])(
    'with only forward clips, the legs still go %d° from the facing',
    async (angle) => {
      const samples = ['idle', 'walk', 'run'].map((clip) => ({ clip }));
      const set = JSON.stringify({
        format: 'forestep-blend-set',
        version: 1,
        spaces: { locomotion: { samples } },
      });
      const clips = await loadBlendSet(new TextEncoder().encode(set), { read: readFile });
      const take = { duration: 4, start: { yaw: -angle }, input: [{ t: 0, move: [0, 0.28], face: -angle }] };
      // With the feet unlocked, only the warp can keep them still.
      const slide = (orientationWarping) =>
        median(
          driftsOf(take, {
            ...mannequin,
            clips,
            preset: { animation: { footLocking: false, orientationWarping } },
          }),
        );
      expect(slide(true)).toBeLessThan(0.05);
      expect(slide(false)).toBeGreaterThan(0.2);
    },
  );
});

describe('on uneven ground', () => {
  testOnEveryone('%s stands on stairs and on a ramp of 25°', async (name, context) => {
    const options = await wearing(context, name);
    for (const [place, ground] of Object.entries({ stairs: stairs(), ramp: ramp() })) {
      const takes = [0.28, 0.8].flatMap((share) => Object.values(climbs(ground, share, 0.04)));
      const errors = takes.flatMap((take) =>
        soleErrors(take, ground.heightAt, options).map(({ error }) => error),
      );
      expect(errors.length).toBeGreaterThan(1500);
      expect(figure(`worst sole on the ${place}, ${name}`, largest(errors))).toBeLessThan(0.02);
    }
  });

  test('without ground IK, the soles miss the ramp', () => {
    const ground = ramp();
    const errors = soleErrors(climbs(ground, 0.28)['halt going up'], ground.heightAt, without('groundIk'));
    expect(largest(errors.map(({ error }) => error))).toBeGreaterThan(0.025);
  });

  test('across a kerb, one foot stands on it and the other beside it', () => {
    const level = { boxes: [FLOOR, box([0.02, 3], [0, 0.15], [-3, 3])] };
    const { joints } = play({ duration: 1.5, level, start: { position: [0, 0.16, 0] } }, mannequin).at(-1);
    expect([joints.leftToes[1], joints.rightToes[1]]).toEqual([
      expect.closeTo(0.175, 2),
      expect.closeTo(0.025, 2),
    ]);
  });

  test('on a platform that travels and turns, walking feet keep their places on it', () => {
    const platforms = [{ center: [0, -0.5, 0], size: [30, 1, 30], travel: [8, 2, 0], period: 16, spin: 45 }];
    const frames = play(
      { duration: 5, level: { platforms }, input: [{ t: 1, move: [0, 0.25] }] },
      { ...mannequin, hz: 60 },
    );
    const samples = frames.map(({ t, joints }) => {
      const toe = new Vector3(...joints.leftToes)
        .sub(new Vector3(t, t / 4, 0))
        .applyAxisAngle(new Vector3(0, 1, 0), (-Math.PI / 4) * t);
      return { x: toe.x, z: toe.z, height: toe.y - 0.025, resting: false };
    });
    const plants = plantsOf(samples);
    expect(plants.length).toBeGreaterThan(3);
    expect(largest(plants.map(({ drift }) => drift))).toBeLessThan(0.02);
  });
});

test.each([30, 60, 144])('a figure on a tracker keeps its feet planted at %d Hz', (hz) => {
  const floor = new Mesh(new BoxGeometry(200, 1, 200)).translateY(-0.5);
  const tracker = new Tracker({ world: new MeshWorld(floor) });
  const path = play(
    { duration: 6, input: [...steer(4, (t) => 50 * t, 0.3), { t: 4, move: [0, 0] }] },
    { hz },
  );
  tracker.update(0, { position: path[0].position });
  const body = new Figure(tracker, mannequin.avatar, mannequin.clips);
  const samples = path.map(({ position }) => {
    tracker.update(1 / hz, { position });
    body.update(1 / hz);
    const { x, y, z } = mannequin.avatar.bone('leftToes').getWorldPosition(new Vector3());
    return { x, z, height: y - 0.025, resting: false };
  });
  const plants = plantsOf(samples);
  expect(plants.length).toBeGreaterThan(3);
  expect(largest(plants.map(({ drift }) => drift))).toBeLessThan(0.02);
});

test("between a pack's slow walk and its long jog, a swinging foot doesn't fly out ahead", async (context) => {
  const file = 'm2m_human-base-animations.glb';
  const files = { [file]: await readFile(sample(context, `clips/${file}`)) };
  const names = ['Idle_Loop', 'Walk_Loop', 'Jog_Fwd_Loop'];
  const set = {
    format: 'forestep-blend-set',
    version: 1,
    clips: Object.fromEntries(names.map((animation) => [animation, { file, animation }])),
    spaces: { locomotion: { samples: names.map((clip) => ({ clip })) } },
  };
  const clips = await loadBlendSet(new TextEncoder().encode(JSON.stringify(set)), { read: readFile, files });
  const frames = play({ duration: 4, input: [{ t: 0, move: [0, 0.5] }] }, { ...mannequin, clips });
  expect(Math.max(...between(frames, 1).map((frame) => aroundBody(frame, 'leftFoot')[2]))).toBeLessThan(0.5);
});
