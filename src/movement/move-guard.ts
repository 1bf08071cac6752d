import { Vector3 } from 'three';
import { InputError, quote, unknownName } from '../settings/input-error.js';
import { isFlying, MODES, type Mode, STANCES } from './body.js';
import { leavesGround } from './collision/ground.js';
import { noteContact } from './collision/slide.js';
import type { StepContext } from './move-context.js';
import type { MoveEntry } from './move-set.js';

const UP = new Vector3(0, 1, 0);

/** Checks what a game's move has done to the body, and makes the rest of the state agree with it. */
export class MoveGuard {
  private mode: Mode = 'air';
  private yaw = 0;
  private readonly position = new Vector3();
  private readonly velocity = new Vector3();

  /** Call before the move is given the body. */
  save({ body }: StepContext): void {
    this.mode = body.mode;
    this.yaw = body.yaw;
    this.position.copy(body.position);
    this.velocity.copy(body.velocity);
  }

  afterUpdate(move: MoveEntry, context: StepContext): void {
    this.check(move, context);
    this.followMode(context, true);
  }

  /** Also works out whichever of the velocity and the displacement the move doesn't set. */
  afterStep(move: MoveEntry, context: StepContext): void {
    const { body, displacement, dt } = context;
    this.check(move, context);
    if (move.drives === 'velocity')
      displacement.addVectors(this.velocity, body.velocity).multiplyScalar(dt / 2);
    if (move.drives === 'position') body.velocity.subVectors(body.position, this.position).divideScalar(dt);
    this.followMode(context, move.drives !== 'position');
  }

  private followMode({ body }: StepContext, mayTakeOff: boolean): void {
    if (!body.position.equals(this.position)) body.supportY = body.position.y;
    if (isFlying(body.mode)) {
      if (!isFlying(this.mode)) body.apexY = body.position.y;
    } else if (isFlying(this.mode)) {
      noteContact(body.touchdown, body.position, this.velocity, UP);
      body.touchdown.fraction = 1;
      body.surface = body.mode === 'swim' ? 'water' : 'ground';
      body.floorNormal.copy(UP);
    } else if (mayTakeOff && body.mode === 'ground' && leavesGround(body, this.velocity.y)) {
      body.beginFlight();
    }
  }

  /** A fault leaves the body as it was. */
  private check({ name }: MoveEntry, context: StepContext): void {
    const fault = faultOf(context);
    if (!fault) return;
    const { body } = context;
    body.mode = this.mode;
    body.yaw = this.yaw;
    body.position.copy(this.position);
    body.velocity.copy(this.velocity);
    body.clearRequests();
    throw new InputError(`move ${quote(name)} set ${fault}`);
  }
}

function faultOf({
  body,
  displacement,
  capsule,
  animation,
  speedScale,
  stance,
  action,
}: StepContext): string | null {
  if (!STANCES.includes(stance)) return `an ${unknownName('stance', String(stance), STANCES)}`;
  if (!Number.isFinite(action.progress + action.turn))
    return 'an action whose progress or turn is not finite';
  if (!(speedScale >= 0 && speedScale < Infinity))
    return `a speedScale that is not 0 or more: ${quote(speedScale)}`;
  if (!Number.isFinite(body.velocity.lengthSq())) return 'a velocity that is not finite';
  if (!Number.isFinite(body.position.lengthSq())) return 'a position that is not finite';
  if (!Number.isFinite(displacement.lengthSq())) return 'a displacement that is not finite';
  if (!Number.isFinite(body.yaw)) return 'a yaw that is not finite';
  if (!MODES.includes(body.mode)) return `an ${unknownName('mode', String(body.mode), MODES)}`;
  if (!(capsule.radius > 0 && capsule.height > 0 && capsule.radius + capsule.height < Infinity))
    return `a capsule whose size is not above 0: ${quote(capsule)}`;
  if (animation.clip !== null && typeof animation.clip !== 'string')
    return `a clip that is no name: ${quote(animation.clip)}`;
  if (animation.phase !== null && !Number.isFinite(animation.phase)) return 'a phase that is not finite';
  if (animation.body !== 'whole' && animation.body !== 'upper')
    return `an ${unknownName('body', String(animation.body), ['whole', 'upper'])}`;
  return null;
}
