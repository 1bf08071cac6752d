import { Matrix4, Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Overlays, SettingsPanel } from '../../src/debug/index.ts';
import { Character, Tracker } from '../../src/index.ts';
import { FORWARD, worldOf } from '../support/scenes.js';

/** The trail's beads, newest first. */
function beadsOf(overlays) {
  const [trail] = overlays.children;
  return Array.from({ length: trail.count }, (_, i) => {
    const matrix = new Matrix4();
    trail.getMatrixAt(i, matrix);
    return { z: new Vector3().setFromMatrixPosition(matrix).z, size: matrix.getMaxScaleOnAxis() };
  });
}

test.each([
  ['a character', (preset) => new Character({ world: worldOf('flat'), preset }), () => FORWARD],
  ['a tracker', (preset) => new Tracker({ preset }), (frame) => ({ position: [0, 0, (5 * frame) / 60] })],
])(
  "in a game's scene, the trail of %s spans the lean's window, and is heaviest where the bias says",
  (_, make, inputAt) => {
    const subject = make({ history: { lean: { window: 1, bias: 0.5 } } });
    const overlays = new Overlays();
    const scene = new Scene().add(overlays);
    for (let frame = 0; frame < 120; frame++) subject.update(1 / 60, inputAt(frame));
    overlays.update(subject);
    const beads = beadsOf(overlays);
    const behind = ({ z }) => subject.signals.position.z - z;
    expect(behind(beads.at(-1))).toBeCloseTo(5, 0);
    expect(behind(beads.reduce((a, b) => (b.size > a.size ? b : a)))).toBeCloseTo(5 * 0.25, 0);
    overlays.dispose();
    expect(scene.children).toEqual([]);
  },
);

test('a panel for a setting that there is none of says what was meant', () => {
  expect(() => new SettingsPanel(new Tracker(), { only: ['history.leen'] })).toThrow('did you mean "lean"?');
});

test('a ring lies where a roll will end, until it has', () => {
  const hero = new Character({ world: worldOf('flat') });
  const overlays = new Overlays();
  const ring = overlays.children.at(-1);
  hero.play('dodge-roll', { yaw: 1 });
  hero.update(0.1);
  overlays.update(hero);
  const foreseen = ring.position.clone();
  expect(ring.visible).toBe(true);
  expect(foreseen.distanceTo(hero.signals.position)).toBeGreaterThan(2);
  overlays.show.action = false;
  overlays.update(hero);
  expect(ring.visible).toBe(false);

  overlays.show.action = true;
  for (let tick = 0; tick < 120; tick++) hero.update(1 / 120);
  expect(foreseen.distanceTo(hero.signals.position)).toBeLessThan(0.001);
  hero.update(0.1);
  overlays.update(hero);
  expect(ring.visible).toBe(false);
});
