import { Changes } from '../../changes.js';
import { button, field, heading, make, note, numberBox, numberIn, row, setText } from '../../dom.js';
import type { Shell } from '../../shell.js';
import type { ActionClip } from './action-clip.js';
import type { WarpPlace } from './audition.js';
import { type TracedPath, traceRootPath } from './root-path.js';
import { FURTHEST, PATH_COLORS, WarpGizmo } from './warp-gizmo.js';

/** The target of a clip's root motion, in the scene and in boxes, and what the step makes of it. */
export class WarpEditor {
  readonly element: HTMLElement;
  readonly gizmo: WarpGizmo;
  private readonly left = numberBox(0, -FURTHEST, FURTHEST, 0.01);
  private readonly ahead = numberBox(0, -FURTHEST, FURTHEST, 0.01);
  private readonly yaw = numberBox(0, -180, 180, 1);
  private readonly clear: HTMLButtonElement;
  private readonly facts = { plain: note(), warped: note() };
  private readonly plainFor = new Changes();
  private readonly warpedFor = new Changes();
  private plain!: TracedPath;

  /** `aim` gives the clip a target, or with null takes that away. */
  constructor(
    private readonly studio: Shell,
    aim: (target: WarpPlace | null) => void,
  ) {
    const { left, ahead, yaw, facts } = this;
    this.gizmo = new WarpGizmo(studio, aim);
    studio.set.a.add(this.gizmo);
    for (const box of [left, ahead, yaw]) {
      box.onchange = (): void => {
        if (box.value !== '') aim({ x: numberIn(left), z: numberIn(ahead), yaw: numberIn(yaw) });
        this.warpedFor.forget();
      };
    }
    for (const path of ['plain', 'warped'] as const) {
      facts[path].classList.add('swatch');
      facts[path].style.setProperty('--swatch', PATH_COLORS[path]);
    }
    this.clear = button('Clear target', 'Plays the clip with no warp', () => aim(null), 'quiet');
    this.element = make(
      'div',
      { id: 'warp' },
      row(heading('Motion warping'), this.clear),
      facts.plain,
      facts.warped,
      field('Ahead (m)', 'How far ahead of the start the target is. Or drag its ring', ahead),
      field('To the left (m)', 'How far to the left of the start it is. Or drag its ring', left),
      field('Yaw (°)', 'The facing to arrive with, to the left. Or drag its knob', yaw),
    );
  }

  /** With null it is hidden. Without a target, the ring lies where the clip would go by itself. */
  show(clip: ActionClip | null, target: WarpPlace | null = null): void {
    const { session } = this.studio;
    this.gizmo.visible = clip !== null;
    // Their rings and beads would be taken for the target's.
    this.studio.set.a.overlays.visible = clip === null;
    this.element.hidden = clip === null;
    if (!clip) return;
    if (this.plainFor.note([clip.name, session.work.a, session.avatarSet]))
      this.plain = traceRootPath(session, clip, null);
    const { plain } = this;
    if (!this.warpedFor.note([plain, JSON.stringify(target)])) return;
    const warped = target && traceRootPath(session, clip, target);
    const round = (value: number, digits: number): number => Number(value.toFixed(digits)) + 0;
    const { x, z, yaw } = plain.arrival;
    const place = target ?? { x: round(x, 2), z: round(z, 2), yaw: round(yaw, 0) };
    this.gizmo.show(place, plain, warped);
    [this.left.value, this.ahead.value, this.yaw.value] = [`${place.x}`, `${place.z}`, `${place.yaw}`];
    this.clear.disabled = target === null;
    const when = clip.settings.windows?.warp ? 'the close of its warp window' : 'its end';
    setText(this.facts.plain, `Plain: ${Math.hypot(x, z).toFixed(2)} m by ${when}.`);
    const miss = warped && Math.hypot(warped.arrival.x - place.x, warped.arrival.z - place.z);
    setText(
      this.facts.warped,
      miss === null
        ? 'Drag the ring in the scene to warp it, and the knob to turn it.'
        : `Warped: ${Math.hypot(place.x, place.z).toFixed(2)} m, and ${Math.round(1000 * miss)} mm from the target.`,
    );
  }
}
