import { Group } from 'three';
import type { BlendSet } from '../animation/blend-set.js';
import type { Character } from '../character/character.js';
import { type Preset, resolvePreset, type Settings } from '../character/settings.js';
import type { Input } from '../movement/controls.js';
import type { Avatar } from '../rig/avatar.js';
import { Playback } from '../take/playback.js';
import type { Take } from '../take/take.js';
import type { Collider } from '../world/world.js';
import { Scenery } from './scenery.js';

/** Metres below the start at which, with nothing under it, a body has fallen out of the level. */
const ABYSS = 150;

/** What is being played: a take on its level, until the player takes over. */
export class Session {
  readonly object = new Group();
  takeName = '';
  /** Whether the player has the controls. */
  live = false;
  time = 0;
  /** For the camera. */
  level!: Collider;
  private playback!: Playback;
  private scenery?: Scenery;
  /** The user's own settings, while a take is playing under those that it brought. */
  private setAside: Settings | null = null;

  constructor(
    private avatar: Avatar,
    private readonly clips: BlendSet,
    name: string,
    take: Take,
  ) {
    this.dress(avatar);
    this.start(name, take, {});
  }

  get character(): Character {
    return this.playback.character;
  }

  get settings(): Settings {
    return this.character.settings;
  }

  configure(preset: Preset): void {
    this.character.configure(preset);
  }

  /** Takes a preset as the whole of the settings: what it leaves out goes back to the default. */
  adopt(preset: Preset): void {
    this.configure(resolvePreset(preset));
    this.setAside = null;
  }

  /** Plays a take under its own settings if it has any, and otherwise under the user's. */
  play(name: string, take: Take): void {
    const own = this.setAside ?? this.settings;
    this.start(name, take, take.preset ? {} : own);
    this.setAside = take.preset ? own : null;
  }

  private start(name: string, take: Take, settings: Preset): void {
    this.playback = new Playback(take, settings);
    this.character.setAvatar(this.avatar, this.clips);
    this.level = this.playback.stage.world.createCollider();
    this.scenery?.dispose();
    this.scenery = new Scenery(this.playback.stage.level);
    this.object.clear().add(this.scenery, this.character.object);
    this.takeName = name;
    this.live = false;
    this.time = 0;
  }

  /** Goes back to the start. The player keeps the controls. */
  restart(): void {
    const { live } = this;
    this.start(this.takeName, this.playback.take, this.settings);
    this.live = live;
  }

  wear(avatar: Avatar): void {
    this.character.setAvatar(avatar);
    this.avatar.dispose();
    this.dress(avatar);
  }

  advance(dt: number, input: Input): void {
    const { take } = this.playback;
    this.time += dt;
    this.playback.playTo(this.time, this.live ? input : undefined);
    this.scenery?.moveTo(this.time);
    const { position, mode, landing } = this.character.signals;
    const lost =
      mode !== 'ground' &&
      mode !== 'swim' &&
      !landing &&
      position.y < (take.start?.position?.[1] ?? 0) - ABYSS;
    if (this.live ? lost : this.time > take.duration) this.restart();
  }

  private dress(avatar: Avatar): void {
    this.avatar = avatar;
    avatar.object.traverse((object) => {
      object.castShadow = true;
    });
  }
}
