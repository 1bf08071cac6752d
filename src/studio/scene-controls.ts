import { Raycaster, Vector2 } from 'three';
import { wordsOf } from '../debug/setting-paths.js';
import { createHit } from '../world/collider.js';
import { element, make } from './dom.js';
import type { Shell } from './shell.js';

/** Pixels that the pointer may wander in a click. */
const SLACK = 4;

const HELP = {
  trail: 'The history, each bead as large as it counts in the lean',
  facing: 'The stabilised facing, and the direction of travel',
  landing: 'The flight and its landing, if the input holds',
  stop: 'Where it would stop if the stick were released now',
  wall: 'The next wall',
  action: 'Where the root motion of an action will end',
  trajectory: 'The next second: with the input held, and with the turn carried on',
};

/** The ray through a pixel of the scene. */
export function casterAt({ layout, camera }: Shell, x: number, y: number): Raycaster {
  const { clientWidth, clientHeight } = element('view');
  const pane = clientWidth / (layout === 'split' ? 2 : 1);
  const across = layout === 'split' ? x % pane : x;
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * across) / pane - 1, 1 - (2 * y) / clientHeight), camera);
  return caster;
}

/** The buttons over the scene, and clicks in it. */
export function addSceneControls(studio: Shell): void {
  const { set, camera } = studio;
  element('above').onclick = (): void => camera.flip();
  const box = (name: string, title: string, checked: boolean, change: (on: boolean) => void): HTMLElement => {
    const input = make('input', { type: 'checkbox', checked, onchange: () => change(input.checked) });
    return make('label', { title }, input, name);
  };
  const { show } = set.a.overlays;
  element('overlays').addEventListener('beforetoggle', () =>
    element('overlays').replaceChildren(
      ...(Object.keys(HELP) as (keyof typeof HELP)[]).map((name) =>
        box(wordsOf(name), HELP[name], show[name], (on) => Object.assign(show, { [name]: on })),
      ),
      box(
        'Obstacle',
        'The edge that it would climb, the handholds, and the path over it',
        set.a.obstacle.enabled,
        (enabled) => Object.assign(set.a.obstacle, { enabled }),
      ),
      box('Avatars', 'Without them, the capsule that collides', set.avatars, (avatars) =>
        Object.assign(set, { avatars }),
      ),
    ),
  );

  const canvas = element('view');
  let pressed = new Vector2();
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
    pressed = new Vector2(offsetX, offsetY);
  });
  canvas.addEventListener('click', ({ offsetX: x, offsetY: y }) => {
    if (pressed.distanceTo(new Vector2(x, y)) > SLACK) return;
    const caster = casterAt(studio, x, y);
    const { origin, direction } = caster.ray;
    const hit = createHit();
    const met = studio.session.a.shown.ground.raycast(
      origin,
      direction.clone().multiplyScalar(camera.far),
      hit,
    );
    for (const extension of studio.extensions.relevant)
      extension.click?.(met ? hit.point.clone() : null, caster);
  });
}
