import { Vector3 } from 'three';
import { Character, type CharacterOptions } from '../character/character.js';
import { Tracker } from '../character/tracker.js';
import { type Body, TICK } from '../movement/body.js';
import { CollisionContext } from '../movement/collision/context.js';
import { place } from '../movement/collision/place.js';
import { ControllerMover, type OwnController } from '../movement/controller-mover.js';
import type { InputState } from '../movement/input-state.js';
import type { Input } from '../movement/inputs.js';
import type { AnyMove } from '../movement/move.js';
import type { Mover } from '../movement/mover.js';
import type { Signals } from '../prediction/signals.js';
import { readPoint } from '../settings/arguments.js';
import { InputError } from '../settings/input-error.js';

/** Metres by which a game's own collision is asked to lower the body, to tell whether it starts on the ground. */
const SETTLE = 0.002;

/** What a rehearsal steps. */
export interface Subject extends Pick<Mover, 'interval' | 'restSpeed'> {
  readonly signals: Signals;
  /** What really happens. */
  readonly body: Body;
  /** Has the predictions take an input to be held, without a step. */
  hold(input: Input): void;
  step(input: Input): void;
}

export class CharacterSubject<Moves extends AnyMove> implements Subject {
  readonly interval = TICK;
  readonly restSpeed = 0;
  readonly character: Character<Moves>;
  readonly signals: Signals;
  readonly body: Body;

  constructor(options: CharacterOptions<Moves>) {
    this.character = new Character(options);
    this.signals = this.character.signals;
    this.body = this.character.simulation.state.body;
  }

  hold(input: Input): void {
    (this.character as Character).update(0, input);
  }

  step(input: Input): void {
    (this.character as Character).update(TICK, input);
  }
}

/** Catches the mistakes that would leave a body at rest, whose stop would then come true. */
function watched(controller: OwnController): OwnController {
  return {
    step: controller.step,
    collision: controller.collision,
    accelerate(velocity, input, dt, grounded): void {
      const returned: unknown = controller.accelerate(velocity, input, dt, grounded);
      if (returned instanceof Vector3 && !returned.equals(velocity) && velocity.lengthSq() === 0)
        throw new InputError('accelerate: it returned a velocity; change the one that it is given instead');
      if (!Number.isFinite(velocity.lengthSq()))
        throw new InputError('accelerate: it set a velocity that is not finite');
    },
  };
}

/** Runs a game's own controller as that game's loop would, and shows each step to a tracker. */
export class ControllerSubject implements Subject {
  readonly interval: number;
  readonly restSpeed: number;
  readonly tracker: Tracker;
  readonly signals: Signals;
  readonly body: Body;
  private readonly mover: ControllerMover;
  private readonly input: InputState;

  constructor(controller: OwnController, { world, preset, position = [0, 0, 0], yaw = 0 }: CharacterOptions) {
    this.tracker = new Tracker({ controller, world, preset });
    this.signals = this.tracker.signals;
    const collision = new CollisionContext(world, this.tracker.settings.movement);
    this.mover = new ControllerMover(watched(controller), collision, true);
    this.interval = this.mover.interval;
    this.restSpeed = this.mover.restSpeed;
    this.input = this.mover.createInput();
    const body = this.mover.createBody();
    this.body = body;
    readPoint('position', position, body.position);
    body.yaw = yaw;
    if (controller.collision) {
      const result = { grounded: false, floor: new Vector3(0, 1, 0), wall: new Vector3() };
      controller.collision.move(body.position, new Vector3(0, -SETTLE, 0), result);
      body.mode = result.grounded ? 'ground' : 'air';
    } else {
      place(body, collision);
    }
    this.hold({});
  }

  hold(input: Input): void {
    this.report(0, input);
  }

  step(input: Input): void {
    // The mover counts a body's steps from the world's present.
    this.body.steps = -1;
    this.mover.step(this.body, this.input.read(input));
    this.report(this.interval, input);
  }

  private report(dt: number, input: Input): void {
    const { position, velocity, yaw, mode } = this.body;
    this.tracker.update(dt, { position, velocity, yaw, mode, input });
  }
}
