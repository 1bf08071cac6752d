import { VRMUtils } from '@pixiv/three-vrm';
import { CapsuleGeometry, DoubleSide, Mesh, MeshStandardMaterial, PlaneGeometry, Vector3 } from 'three';
import type { Companion } from '../../../companion/companion.js';
import { type CompanionParticipant, companionParticipantOf } from '../../../take/companion-participant.js';
import type { Playback } from '../../../take/playback.js';
import type { SideScene, View } from '../../extension.js';
import { Caption } from './caption.js';
import { COLORS, GroundMarks } from './ground-marks.js';

/** Seconds for which a line stays up, and in which the enemy rocks back from a blow. */
const SPOKEN = 1.5;
const ROCK = 0.45;

const hand = new Vector3();

function solid(geometry: Mesh['geometry'], color: string): Mesh<Mesh['geometry'], MeshStandardMaterial> {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.6, side: DoubleSide }));
  mesh.castShadow = true;
  return mesh;
}

function capsule(radius: number, height: number): CapsuleGeometry {
  const between = Math.max(0, height - 2 * radius);
  return new CapsuleGeometry(radius, between, 6, 20).translate(0, radius + between / 2, 0);
}

/** Whether the studio is drawing capsules in place of avatars. */
export function showsCapsules({ object }: CompanionParticipant): boolean {
  return object.parent?.visible === false;
}

/** What the studio adds to the companion: its marks, a caption, its capsule, the enemy and the player's map. */
export class CompanionView implements View {
  private marks?: GroundMarks;
  private readonly caption = new Caption();
  private readonly body = solid(capsule(0.3, 1.75), COLORS.companion);
  private readonly enemy = solid(capsule(0.28, 1.7), COLORS.enemy);
  private readonly map = solid(new PlaneGeometry(1, 0.32), '#eadfbe');

  constructor(
    private readonly side: SideScene,
    private readonly show: { readonly marks: boolean },
  ) {
    side.scenery.add(this.caption, this.enemy);
    side.actors.add(this.body, this.map);
  }

  update(playback: Playback): void {
    const participant = companionParticipantOf(playback);
    if (!participant) return;
    const { companion } = participant;
    const { signals, settings, avatar } = companion.character;
    const { radius, height } = settings.movement;
    this.marks ??= new GroundMarks(companion);
    if (!this.marks.parent) this.side.scenery.add(this.marks);
    this.marks.visible = this.show.marks;
    this.marks.update(companion);
    this.body.visible = !avatar || showsCapsules(participant);
    this.body.position.copy(signals.position);
    this.body.scale.set(radius / 0.3, height / 1.75, radius / 0.3);

    const since = (type: string): number =>
      playback.time - (participant.state.events.findLast((event) => event.type === type)?.t ?? -Infinity);
    const refusal = participant.state.events.findLast(({ type }) => type === 'refuse');
    this.caption.position.copy(signals.position).y += height + 0.3;
    if (since('dodge') < SPOKEN) this.caption.say('“Watch it!”', '#ffffff');
    else if (refusal && since('refuse') < 2 * SPOKEN) this.caption.say(refusal.detail, COLORS.enemy);
    else this.caption.say((this.show.marks && companion.reason) || '', COLORS.retreat);
    this.placeEnemy(companion, Math.max(0, since('strike')) / ROCK);
    this.placeMap(companion, showsCapsules(participant));
  }

  dispose(): void {
    this.marks?.dispose();
    this.caption.dispose();
    for (const mesh of [this.body, this.enemy, this.map]) VRMUtils.deepDispose(mesh);
  }

  private placeEnemy({ enemy: position, character }: Companion, rocked: number): void {
    const { enemy } = this;
    enemy.visible = position !== null;
    if (!position) return;
    const { x, z } = character.signals.position;
    const tilt = rocked < 1 ? 0.22 * Math.sin(Math.PI * rocked ** 0.6) : 0;
    enemy.position.copy(position);
    enemy.rotation.set(tilt, Math.atan2(position.x - x, position.z - z), 0, 'YXZ');
  }

  private placeMap({ clips, player }: Companion, hidden: boolean): void {
    const { map } = this;
    const [left, right] = (['leftHand', 'rightHand'] as const).map((name) => player.avatar?.bone(name));
    map.visible = clips[1] === 'map' && !hidden && Boolean(left && right);
    if (!map.visible || !left || !right) return;
    map.scale.x = left.getWorldPosition(map.position).distanceTo(right.getWorldPosition(hand)) - 0.02;
    map.position.lerp(hand, 0.5);
    map.rotation.set(1.05, player.signals.facing, 0, 'YXZ');
    map.translateY(0.12).translateZ(0.035);
    // It is still folded away while the hands are on their way up.
    map.visible = map.position.y - player.signals.position.y > 0.6 * player.settings.movement.height;
  }
}
