import { checkPlainState } from '../movement/move-state.js';
import { InputError, quote, within } from '../settings/input-error.js';
import type { MotionFrame } from './motion-frame.js';
import type { PoseContext } from './pose-context.js';

/**
 * One step of the pose pipeline. In each step of the animation every stage updates, in order, and then every
 * stage evaluates, in the same order.
 */
export interface PoseStage {
  /** Unique among a character's stages. */
  readonly name: string;
  /** What it remembers, as plain data of a fixed shape. A snapshot holds a copy, and `restore` writes that back. */
  readonly state?: object;
  /** Advances its clocks and weights. The pose is still that of the step before. */
  update?(pose: PoseContext, frame: MotionFrame): void;
  /** Changes the pose that the stages before it have made. */
  evaluate(pose: PoseContext, frame: MotionFrame): void;
}

/** @internal Refuses what can't run beside some other stages. */
export function checkStage(stage: PoseStage, others: readonly PoseStage[]): void {
  if (typeof stage?.name !== 'string' || typeof stage.evaluate !== 'function')
    throw new InputError(
      `addStage: expected a stage with a name and an evaluate function, got one with ${Object.keys(stage ?? {}).join(', ') || 'nothing'}`,
    );
  within(`stage ${quote(stage.name)}`, () => {
    if (others.some(({ name }) => name === stage.name))
      throw new InputError('another stage has the same name');
    if (stage.state !== undefined) checkPlainState(stage.state, 'state');
  });
}
