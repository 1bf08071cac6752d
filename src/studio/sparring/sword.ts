import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
} from 'three';
import { namedStanceOf } from '../../analysis/signal-probes.js';
import type { Playback } from '../../take/playback.js';

/** The stance in which the sword is drawn. */
export const SWORD_STANCE = 'sword';
/** Metres of the legs that it is sized for: the mannequin's. */
const LEG_LENGTH = 0.84;

/**
 * A sword in the right hand's socket, with its blade along Y and its edge toward the knuckles. It follows the socket
 * and is no child of it, since an avatar is baked and disposed of with all that it holds.
 */
export class Sword extends Group {
  override name = 'sword';

  constructor() {
    super();
    const steel = new MeshStandardMaterial({ color: '#e6edf5', roughness: 0.35, flatShading: true });
    const brass = new MeshStandardMaterial({ color: '#c9a24a', roughness: 0.5 });
    const leather = new MeshStandardMaterial({ color: '#3d2a1c', roughness: 0.9 });
    const parts: [BufferGeometry, MeshStandardMaterial][] = [
      [new CylinderGeometry(0.022, 0.03, 0.64, 4).scale(0.3, 1, 1).translate(0, 0.4, 0), steel],
      [new CylinderGeometry(0, 0.022, 0.08, 4).scale(0.3, 1, 1).translate(0, 0.76, 0), steel],
      [new BoxGeometry(0.024, 0.02, 0.18).translate(0, 0.07, 0), brass],
      [new CylinderGeometry(0.014, 0.014, 0.14, 10).translate(0, -0.005, 0), leather],
      [new SphereGeometry(0.024, 10, 8).translate(0, -0.085, 0), brass],
    ];
    for (const part of parts) this.add(Object.assign(new Mesh(...part), { castShadow: true }));
  }

  /** Its parent must be at the world's origin. */
  update({ character }: Playback, avatarIsShown: boolean): void {
    const { avatar } = character;
    this.visible = avatarIsShown && avatar !== null && namedStanceOf(character) === SWORD_STANCE;
    if (!this.visible || !avatar) return;
    const socket = avatar.socket('rightHand');
    socket.getWorldPosition(this.position);
    socket.getWorldQuaternion(this.quaternion);
    this.scale.setScalar(avatar.rig.legs[0].length / LEG_LENGTH);
  }
}
