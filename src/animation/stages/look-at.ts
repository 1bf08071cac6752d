import { Quaternion } from 'three';
import { DEGREE, wrapAngle } from '../../math/angles.js';
import { advanceSpring, createSpring } from '../../math/smoothing.js';
import { BONES } from '../../rig/bones.js';
import type { Proportions } from '../../rig/rig.js';
import type { MotionFrame } from '../motion-frame.js';
import type { PoseContext } from '../pose-context.js';
import type { PoseStage } from '../pose-stage.js';
import type { AnimationRequests } from '../requests.js';
import { IdleGlances } from './idle-glances.js';

const CHAIN = (['chest', 'upperChest', 'neck', 'head'] as const).map((bone) => BONES.indexOf(bone));
/** Each bone's share of a look to the side. */
const YAW_SHARES = [0.1, 0.15, 0.3, 0.45];
/** Each bone's share of a look up or down. */
const PITCH_SHARES = [0.05, 0.05, 0.35, 0.55];
/** The furthest that it looks aside along the path, aside at a target, and up or down. */
const MOST = { path: 50 * DEGREE, target: 85 * DEGREE, pitch: 45 * DEGREE };
/** A target further round than this is given up on, so that the head doesn't whip from one shoulder to the other. */
const BEHIND = 150 * DEGREE;
/** The angle before that over which the look fades. */
const BEHIND_FADE = 30 * DEGREE;
/** The height of the eyes, as a share of the neck's. */
const EYE_HEIGHT = 1.1;
/** Half-lives, in seconds. */
const HALF_LIFE = { path: 0.06, target: 0.12, glance: 0.2 };

const turn = new Quaternion();
const own = new Quaternion();

/** Turns the head along the path ahead, toward something that the game points out, or idly about. */
export class LookAt implements PoseStage {
  readonly name = 'look at';
  private readonly glances = new IdleGlances();
  readonly state = {
    glances: this.glances.state,
    /** Radians to the left of the facing. */
    yaw: createSpring(HALF_LIFE.path),
    /** Radians up. */
    pitch: createSpring(HALF_LIFE.target),
  };

  constructor(
    private readonly proportions: Proportions,
    private readonly requests: AnimationRequests,
    /** Whether the idle is ours. A user's own does its own looking about. */
    private readonly looksAbout: boolean,
  ) {}

  update({ contacts }: PoseContext, frame: MotionFrame): void {
    const { glances } = this;
    const { yaw, pitch } = this.state;
    const { looks, lookTarget: target } = this.requests;
    const { position, facing, mode } = frame.signals;
    yaw.goal = pitch.goal = 0;
    const busy = looks || contacts.posed || !this.looksAbout || !frame.settings.headLook;
    const glancing = glances.update(frame, busy);
    yaw.halfLife = looks ? HALF_LIFE.target : glances.state.waited > 0 ? HALF_LIFE.glance : HALF_LIFE.path;
    if (looks) {
      const x = target.x - position.x;
      const z = target.z - position.z;
      const angle = wrapAngle(Math.atan2(x, z) - facing);
      const seen = Math.min(1, Math.max(0, (BEHIND - Math.abs(angle)) / BEHIND_FADE));
      const up = Math.atan2(
        target.y - position.y - EYE_HEIGHT * this.proportions.neck,
        Math.sqrt(x * x + z * z),
      );
      yaw.goal = seen * Math.min(MOST.target, Math.max(-MOST.target, angle));
      pitch.goal = seen * Math.min(MOST.pitch, Math.max(-MOST.pitch, up));
    } else if (glancing) {
      yaw.goal = glances.yaw;
      pitch.goal = glances.pitch;
    } else if (frame.settings.headLook && (mode === 'ground' || mode === 'air')) {
      yaw.goal = MOST.path * Math.tanh(frame.heading.turn / MOST.path);
    }
    advanceSpring(yaw, frame);
    advanceSpring(pitch, frame);
  }

  evaluate({ pose }: PoseContext): void {
    const { yaw, pitch } = this.state;
    if (Math.abs(yaw.value) + Math.abs(pitch.value) < 1e-5) return;
    for (let i = 0; i < CHAIN.length; i++) {
      const left = (YAW_SHARES[i] * yaw.value) / 2;
      const down = (-PITCH_SHARES[i] * pitch.value) / 2;
      turn.x = Math.cos(left) * Math.sin(down);
      turn.y = Math.sin(left) * Math.cos(down);
      turn.z = -Math.sin(left) * Math.sin(down);
      turn.w = Math.cos(left) * Math.cos(down);
      pose.write(CHAIN[i], pose.read(CHAIN[i], own).multiply(turn));
    }
  }
}
