import { CapsuleGeometry, Group, Mesh, MeshStandardMaterial, type Object3D } from 'three';
import type { TrackPlayback } from '../analysis/track-playback.js';
import { Overlays } from '../debug/overlays.js';
import type { Playback } from '../take/playback.js';
import { Changes } from './changes.js';
import { Ladders } from './climbing/ladders.js';
import { ObstacleOverlay } from './climbing/obstacle-overlay.js';
import type { Extension, SideScene, View } from './extension.js';
import { PALETTE } from './palette.js';
import { Scenery } from './scenery.js';
import type { Session } from './session.js';
import { Dummies } from './sparring/dummies.js';
import { Sword } from './sparring/sword.js';
import { StickFigure } from './stick-figure.js';

const CAPSULE = new MeshStandardMaterial({ color: PALETTE.a, roughness: 0.6 });

/** What is drawn of one side. */
class SideGroup extends Group implements SideScene {
  readonly scenery = new Group();
  readonly actors = new Group();
  readonly overlays = new Overlays();
  readonly obstacle = new ObstacleOverlay();
  private readonly bodies = new Group();
  private readonly capsule = new Mesh(new CapsuleGeometry(), CAPSULE);
  private readonly sword = new Sword();
  private readonly dummies = new Dummies();
  private views: View[] = [];
  private playback: Playback | null = null;

  constructor(override readonly name: 'A' | 'B') {
    super();
    this.capsule.castShadow = true;
    this.add(this.scenery, this.actors, this.overlays.add(this.obstacle));
  }

  build(session: Session | null, extensions: readonly Extension[]): void {
    for (const view of this.views) view.dispose?.();
    this.scenery.clear();
    this.actors.clear().add(this.bodies.clear(), this.capsule, this.sword, this.dummies);
    this.playback = null;
    this.views = session ? extensions.flatMap((extension) => extension.view?.(this) ?? []) : [];
  }

  update(playback: Playback, avatars: boolean): void {
    const { capsule, bodies } = this;
    if (playback !== this.playback) bodies.clear();
    this.playback = playback;
    for (const { object } of [playback, ...playback.participants])
      if (object && object.parent !== bodies) bodies.add(object);
    const { signals, settings } = playback.subject;
    const { radius } = settings.movement;
    const { height, crouchHeight } = settings.movement;
    const between = Math.max(
      0,
      (signals.stance === 'crouch' ? Math.min(height, crouchHeight) : height) - 2 * radius,
    );
    const { parameters } = capsule.geometry;
    if (parameters.radius !== radius || parameters.height !== between) {
      capsule.geometry.dispose();
      capsule.geometry = new CapsuleGeometry(radius, between, 6, 20);
    }
    capsule.position.copy(signals.position).y += radius + between / 2;
    capsule.visible = !avatars;
    bodies.visible = avatars;
    this.sword.update(playback, avatars);
    this.dummies.update(playback);
    this.overlays.update(playback.subject);
    this.obstacle.update(playback);
    for (const view of this.views) view.update(playback);
  }
}

/** The level, and on it both sides. */
export class StudioScene extends Group {
  readonly a = new SideGroup('A');
  readonly b = new SideGroup('B');
  /** Whether avatars are drawn, or the player's capsule. */
  avatars = true;
  private readonly recorded = new StickFigure();
  private boxes?: Scenery;
  private ladders?: Ladders;
  private ownLevel: Object3D | null = null;
  private readonly builtFor = new Changes();

  constructor() {
    super();
    this.add(this.a, this.b, this.recorded);
  }

  update(session: Session, extensions: readonly Extension[]): void {
    const { level, scenery, take, a, b } = session;
    const { ladders } = a.shown.levelInstance.world;
    // Recording and scripting make a new take with the same participants, which keeps its views.
    const { input: _, duration: __, events: ___, ...script } = take;
    const needs = [level, scenery, extensions, b === null, ...Object.values(script)];
    if (this.builtFor.differ(needs)) {
      if (level !== this.builtFor.last[0]) {
        this.boxes?.dispose();
        this.boxes = new Scenery(level);
        this.add(this.boxes);
      }
      this.ladders?.dispose();
      this.ladders = new Ladders(ladders, scenery);
      this.add(this.ladders);
      this.ownLevel?.removeFromParent();
      this.ownLevel = scenery;
      if (scenery) this.add(scenery);
      this.a.build(session, extensions);
      this.b.build(b && session, extensions);
      this.builtFor.note(needs);
    }
    const body = session.track?.body;
    this.recorded.visible = body !== undefined;
    if (body) this.recorded.pose(body, (a.shown as TrackPlayback).point);
    this.boxes?.moveTo(a.shown.time);
    this.ladders?.place(ladders);
    this.a.update(a.shown, this.avatars);
    Object.assign(this.b.overlays.show, this.a.overlays.show);
    this.b.obstacle.enabled = this.a.obstacle.enabled;
    if (b) this.b.update(b.shown, this.avatars);
  }
}
