import { Object3D } from 'three';
import { expect, test, vi } from 'vitest';
import { Character } from '../../src/index.ts';
import { sample } from '../support/samples.js';
import { dressed, worldOf } from '../support/scenes.js';

async function standing(context, preset) {
  const { avatar, clips } = await dressed(sample(context, 'avatars/Godette_vrm_v4.vrm'));
  const hero = new Character({ world: worldOf('flat'), preset });
  hero.setAvatar(avatar, clips);
  const { expressionManager, lookAt } = avatar.vrm;
  const lids = [];
  vi.spyOn(expressionManager, 'update').mockImplementation(() =>
    lids.push(expressionManager.getValue('blink')),
  );
  const wait = (seconds) => {
    for (let frame = 0; frame < 60 * seconds; frame++) hero.update(1 / 60, {});
  };
  return { hero, expressionManager, lookAt, lids, wait };
}

test('a VRM blinks as often as a person, briefly, and at uneven times', async (context) => {
  const { lids, wait } = await standing(context);
  wait(60);
  const shut = lids.flatMap((weight, i) => (weight > 0.5 && lids[i - 1] <= 0.5 ? [i / 60] : []));
  const gaps = shut.slice(1).map((time, i) => time - shut[i]);
  expect(shut.length).toBeGreaterThan(12);
  expect(shut.length).toBeLessThan(20);
  expect(Math.max(...gaps)).toBeGreaterThan(2 * Math.min(...gaps));
  expect(lids.filter((weight) => weight > 0).length / 60 / shut.length).toBeLessThan(0.3);
});

test("the game's own blink weight is kept, and is all there is with the eyes switched off", async (context) => {
  for (const eyes of [true, false]) {
    const { expressionManager, lids, wait } = await standing(context, { animation: { eyes } });
    expressionManager.setValue('blink', 0.4);
    wait(8);
    expect(Math.min(...lids)).toBe(0.4);
    expect(Math.max(...lids) > 0.9).toBe(eyes);
    expect(expressionManager.getValue('blink')).toBe(0.4);
  }
});

test("the eyes get to a target before the head, go back without one, and yield to the game's own", async (context) => {
  const { hero, lookAt, wait } = await standing(context);
  wait(0.5);
  hero.lookAt([10, 1.3, 10]);
  wait(1 / 60);
  expect(lookAt.yaw).toBeGreaterThan(35);
  wait(2);
  expect(Math.abs(lookAt.yaw)).toBeLessThan(8);
  hero.lookAt([-10, 1.3, 10]);
  wait(1 / 60);
  hero.lookAt(null);
  wait(1);
  expect(lookAt.yaw).toBe(0);

  lookAt.target = new Object3D().translateX(-10).translateZ(10);
  hero.lookAt([0, 1.3, 10]);
  wait(2);
  expect(lookAt.yaw).toBeLessThan(-35);
});
