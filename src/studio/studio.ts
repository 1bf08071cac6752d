import type GUI from 'lil-gui';
import { MAX_CATCH_UP } from '../character/performer.js';
import { Overlays } from '../debug/overlays.js';
import { floatDepthOf } from '../movement/rules.js';
import { acceptFiles } from './files.js';
import { FollowCamera } from './follow-camera.js';
import { element, Hud } from './hud.js';
import { type Action, Keyboard } from './keyboard.js';
import { type Clock, createPanel, refresh } from './panel.js';
import { readPlayer } from './player.js';
import type { Session } from './session.js';
import { Viewport } from './viewport.js';

/** Radians from straight behind at which a take is watched, so that both the lean and the stride show. */
const WATCHING = -0.45;

/** The page: it ties the session to the player, the camera and the panels. */
export class Studio {
  readonly clock: Clock = { paused: new URLSearchParams(location.search).has('paused'), speed: 1 };
  readonly camera = new FollowCamera(element('view'));
  readonly overlays = new Overlays();
  private readonly viewport = new Viewport(element('view'));
  private readonly keyboard = new Keyboard((action) => this.press(action));
  private readonly hud = new Hud();
  private readonly gui: GUI;
  /** While it is paused, it is drawn only when the user does something. */
  private stale = true;

  constructor(readonly session: Session) {
    this.viewport.scene.add(session.object, this.overlays);
    this.camera.yaw = session.character.signals.facing + WATCHING;
    this.gui = createPanel(session, this.overlays, this.clock);
    const touch = (): void => {
      this.stale = true;
    };
    acceptFiles(session, () => {
      refresh(this.gui);
      touch();
    });
    for (const type of ['pointermove', 'click', 'wheel', 'keydown', 'input', 'resize'])
      addEventListener(type, touch, true);
  }

  run(): void {
    let last = performance.now();
    const frame = (now: number): void => {
      requestAnimationFrame(frame);
      const dt = Math.min(MAX_CATCH_UP, Math.max(0, now - last) / 1000);
      last = now;
      if (!this.clock.paused) this.advance(dt * this.clock.speed);
      if (this.stale) this.draw();
    };
    requestAnimationFrame(frame);
  }

  advance(dt: number): void {
    const { session, camera } = this;
    const { input, active } = readPlayer(this.keyboard.poll(), camera, dt);
    session.live ||= active;
    session.advance(dt, input);
    const { signals } = session.character;
    if (!session.live) camera.trail(signals, WATCHING, dt);
    else if (signals.mode === 'glide') camera.trail(signals, 0, dt);
    this.follow(dt);
    this.stale = true;
  }

  draw(): void {
    const { session, camera, clock } = this;
    const { character } = session;
    if (clock.paused) this.follow(0);
    this.overlays.update(character);
    const status = session.live
      ? 'You have the controls.'
      : `Playing “${session.takeName}”. Move to take over.`;
    this.hud.update(character.signals, clock.paused ? `Paused. ${status}` : status);
    this.viewport.draw(camera, character.signals.position, camera.isUnderWater(session.level));
    this.stale = false;
  }

  private follow(dt: number): void {
    const { character, level } = this.session;
    const { signals, settings, avatar } = character;
    // A swimmer of any size floats at the capsule's waterline.
    this.camera.aimHeight =
      signals.mode === 'swim' ? floatDepthOf(settings.movement) : Math.max(0.5, avatar?.rig.hips.y ?? 1);
    this.camera.follow(signals, level, dt);
  }

  private press(action: Action): void {
    if (action === 'restart') this.session.restart();
    else if (action === 'pause') this.clock.paused = !this.clock.paused;
    // Shift may be on its way to Shift+Tab.
    else if (action !== 'sprint') this.session.live = true;
    refresh(this.gui);
  }
}
