import { Quaternion, Vector3 } from 'three';
import { DEGREE, wrapAngle } from '../math/angles.js';
import type { QuaternionFields } from '../math/quaternions.js';
import { advanceSpring, createSpring } from '../math/smoothing.js';
import { BONES } from '../rig/bones.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from '../rig/rig.js';
import type { Cue } from './cue.js';

const CHAIN = (['chest', 'upperChest', 'neck', 'head'] as const).map((bone) => BONES.indexOf(bone));
/** Each bone's share of a look: to the side, and up or down. */
const TURNS = [0.1, 0.15, 0.3, 0.45];
const NODS = [0.05, 0.05, 0.35, 0.55];
const MOST = { path: 50 * DEGREE, target: 85 * DEGREE, pitch: 45 * DEGREE };
/** Something further round than this is given up on, so that the head doesn't whip from one shoulder to the other. */
const BEHIND = 150 * DEGREE;

const turn = new Quaternion() as Quaternion & QuaternionFields;
const own = new Quaternion();

/** Turns the head along the path ahead, or toward something that the game points out. */
export class Gaze {
  readonly state = {
    /** Radians to the left of the facing, and up. */
    yaw: createSpring(0.07),
    pitch: createSpring(0.12),
    watching: false,
    target: new Vector3(),
  };

  constructor(private readonly build: Build) {}

  advance(cue: Cue): void {
    const { yaw, pitch, watching, target } = this.state;
    const { position, facing, mode } = cue.signals;
    yaw.goal = pitch.goal = 0;
    yaw.halfLife = watching ? 0.12 : 0.06;
    if (watching) {
      const x = target.x - position.x;
      const z = target.z - position.z;
      const angle = wrapAngle(Math.atan2(x, z) - facing);
      const seen = Math.min(1, Math.max(0, (BEHIND - Math.abs(angle)) / (30 * DEGREE)));
      const up = Math.atan2(target.y - position.y - 1.1 * this.build.neck, Math.sqrt(x * x + z * z));
      yaw.goal = seen * Math.min(MOST.target, Math.max(-MOST.target, angle));
      pitch.goal = seen * Math.min(MOST.pitch, Math.max(-MOST.pitch, up));
    } else if (cue.settings.headLook && (mode === 'ground' || mode === 'air')) {
      yaw.goal = MOST.path * Math.tanh(cue.outlook.turn / MOST.path);
    }
    advanceSpring(yaw, cue);
    advanceSpring(pitch, cue);
  }

  layOver(pose: Pose): void {
    const { yaw, pitch } = this.state;
    if (Math.abs(yaw.value) + Math.abs(pitch.value) < 1e-5) return;
    for (let i = 0; i < CHAIN.length; i++) {
      const left = (TURNS[i] * yaw.value) / 2;
      const down = (-NODS[i] * pitch.value) / 2;
      turn._x = Math.cos(left) * Math.sin(down);
      turn._y = Math.sin(left) * Math.cos(down);
      turn._z = -Math.sin(left) * Math.sin(down);
      turn._w = Math.cos(left) * Math.cos(down);
      pose.write(CHAIN[i], pose.read(CHAIN[i], own).multiply(turn));
    }
  }
}
