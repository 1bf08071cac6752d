import { VRMUtils } from '@pixiv/three-vrm';
import {
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import type { Playback } from '../../take/playback.js';
import { type Blow, SparringPlayback } from './sparring-playback.js';

/** How a dummy rocks after a blow: its radians before damping, its radians a second, and its decay a second. */
const ROCKING = { angle: 0.75, rate: 13, decay: 3.5 };
/** Seconds in which the flash of a blow fades. */
const FLASH = 0.25;

const axis = new Vector3();

/** A straw figure, whose origin is the top of its post. */
class Dummy extends Group {
  private readonly straw = new MeshStandardMaterial({ color: '#d9bd72', roughness: 1, emissive: '#ff3b1d' });

  constructor() {
    super();
    const wood = new MeshStandardMaterial({ color: '#7a5230', roughness: 0.9 });
    const parts: [BufferGeometry, MeshStandardMaterial][] = [
      [new CapsuleGeometry(0.19, 0.3, 6, 16).translate(0, 0.26, 0), this.straw],
      [new SphereGeometry(0.13, 16, 12).translate(0, 0.72, 0), this.straw],
      [new CylinderGeometry(0.03, 0.03, 0.9, 10).rotateZ(Math.PI / 2).translate(0, 0.43, 0), wood],
      [new CylinderGeometry(0.195, 0.195, 0.04, 16).translate(0, 0.16, 0), wood],
    ];
    for (const part of parts) this.add(Object.assign(new Mesh(...part), { castShadow: true }));
  }

  /** Its tilt is a function of the time since each blow, so it is the same however the playhead came there. */
  react(blows: readonly Blow[], time: number): void {
    let flash = 0;
    axis.set(0, 0, 0);
    for (const blow of blows) {
      const age = time - blow.time;
      if (age < -1e-9) continue;
      const angle = ROCKING.angle * Math.exp(-ROCKING.decay * age) * Math.sin(ROCKING.rate * age);
      axis.x += angle * Math.cos(blow.yaw);
      axis.z -= angle * Math.sin(blow.yaw);
      flash = Math.max(flash, 1 - age / FLASH);
    }
    const angle = axis.length();
    this.quaternion.setFromAxisAngle(axis.normalize(), angle);
    this.straw.emissiveIntensity = flash;
  }
}

/** Draws a level's training dummies, which rock and flash when they are hit. */
export class Dummies extends Group {
  override name = 'dummies';

  update(playback: Playback): void {
    const { dummies = [], blows = [] } = playback instanceof SparringPlayback ? playback : {};
    while (this.children.length < dummies.length) this.add(new Dummy());
    for (const spare of this.children.slice(dummies.length)) VRMUtils.deepDispose(spare.removeFromParent());
    for (const [i, dummy] of (this.children as Dummy[]).entries()) {
      dummy.position.copy(dummies[i]);
      dummy.react(
        blows.filter((blow) => blow.dummy === i),
        playback.time,
      );
    }
  }
}
