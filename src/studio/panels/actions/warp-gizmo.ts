import { CircleGeometry, Group, Plane, RingGeometry, Vector3 } from 'three';
import { Dots } from '../../../debug/dots.js';
import { arrow, GroundMarker } from '../../../debug/marks.js';
import { DEGREE } from '../../../math/angles.js';
import { element } from '../../dom.js';
import { PALETTE } from '../../palette.js';
import { casterAt } from '../../scene-controls.js';
import type { Shell } from '../../shell.js';
import type { WarpPlace } from './audition.js';
import { PATH_POINTS, type TracedPath } from './root-path.js';

export const PATH_COLORS = { plain: '#ffffff', warped: PALETTE.good };
/** Metres from the start within which a target stays, along each axis. */
export const FURTHEST = 50;
/** Metres. */
const RING_RADIUS = 0.24;
/** The knob that turns the target: its metres ahead of that, and its radius. */
const KNOB = { ahead: 0.8, radius: 0.09 };
/** Metres outside the ring or the knob at which a press still takes hold. */
const SLACK = 0.1;

const GROUND = new Plane(new Vector3(0, 1, 0), 0);

/** A warp's target on the ground, with a clip's plain and warped paths. Its ring moves it, and its knob turns it. */
export class WarpGizmo extends Group {
  override name = 'warp';
  /** What is being dragged. `offset` is from the pointer to the target, in metres. */
  drag: { part: 'ring' | 'knob'; offset: Vector3 } | null = null;
  private readonly plain = new Dots(PATH_COLORS.plain, PATH_POINTS);
  private readonly warped = new Dots(PATH_COLORS.warped, PATH_POINTS);
  private readonly handle = new Group();
  private target: WarpPlace = { x: 0, z: 0, yaw: 0 };

  constructor(
    private readonly studio: Shell,
    private readonly onMove: (target: WarpPlace) => void,
  ) {
    super();
    const color = PATH_COLORS.warped;
    const parts = [
      new GroundMarker(new RingGeometry(RING_RADIUS - 0.07, RING_RADIUS, 40), color),
      new GroundMarker(new CircleGeometry(KNOB.radius, 24).translate(0, KNOB.ahead, 0), color),
      arrow(color, KNOB.ahead - KNOB.radius, 0.015),
    ];
    // The character stands on it, and it must still be seen to be taken hold of.
    for (const part of parts) Object.assign(part, { renderOrder: 1 }).material.depthTest = false;
    this.add(this.plain, this.warped, this.handle.add(...parts));
    this.visible = false;
    this.takePointer();
  }

  show(target: WarpPlace, plain: TracedPath, warped: TracedPath | null): void {
    this.target = target;
    this.handle.position.set(target.x, 0, target.z);
    this.handle.rotation.y = target.yaw * DEGREE;
    this.plain.count = this.warped.count = 0;
    for (const point of plain.points) this.plain.put(point, 0.016, 0.02);
    for (const point of warped?.points ?? []) this.warped.put(point, 0.022, 0.02);
  }

  /** The events are caught above the canvas, so that a drag of the target doesn't orbit the camera too. */
  private takePointer(): void {
    const canvas = element('view');
    const catcher = canvas.parentElement as HTMLElement;
    const press = (event: PointerEvent): void => {
      const point = event.target === canvas && event.button === 0 ? this.groundAt(event) : null;
      const part = point && this.partAt(point);
      if (!part) return;
      event.stopPropagation();
      canvas.setPointerCapture(event.pointerId);
      this.drag = { part, offset: this.handle.position.clone().sub(point) };
    };
    const move = (event: PointerEvent): void => {
      const point = this.groundAt(event);
      canvas.style.cursor = this.drag || (point && this.partAt(point)) ? 'move' : '';
      if (!this.drag) return;
      event.stopPropagation();
      if (point) this.onMove(this.draggedTo(point, this.drag));
    };
    catcher.addEventListener('pointerdown', press, true);
    catcher.addEventListener('pointermove', move, true);
    canvas.addEventListener('lostpointercapture', () => {
      this.drag = null;
    });
  }

  private draggedTo(point: Vector3, { part, offset }: NonNullable<WarpGizmo['drag']>): WarpPlace {
    const { target } = this;
    if (part === 'knob')
      return { ...target, yaw: Math.round(Math.atan2(point.x - target.x, point.z - target.z) / DEGREE) + 0 };
    const { x, z } = point.add(offset).clampScalar(-FURTHEST, FURTHEST);
    return { ...target, x: Number(x.toFixed(2)) + 0, z: Number(z.toFixed(2)) + 0 };
  }

  private groundAt({ clientX, clientY }: PointerEvent): Vector3 | null {
    if (!this.visible) return null;
    const { left, top } = element('view').getBoundingClientRect();
    return casterAt(this.studio, clientX - left, clientY - top).ray.intersectPlane(GROUND, new Vector3());
  }

  private partAt(point: Vector3): 'ring' | 'knob' | null {
    const knob = this.handle.localToWorld(new Vector3(0, 0, KNOB.ahead));
    if (point.distanceTo(knob) < KNOB.radius + SLACK) return 'knob';
    return point.distanceTo(this.handle.position) < RING_RADIUS + SLACK ? 'ring' : null;
  }
}
