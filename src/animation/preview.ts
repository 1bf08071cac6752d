import { LEGS } from '../rig/bones.js';
import type { Pose } from '../rig/pose.js';
import type { Proportions } from '../rig/rig.js';
import { InputError, unknownName } from '../settings/input-error.js';
import type { BlendSet, MotionSpace } from './blend-set/blend-set.js';
import { applyAdditive } from './blend-space/additive.js';
import { BlendSpacePlayer } from './blend-space/player.js';
import { TwoBoneIk } from './feet/two-bone-ik.js';

/** A place in a blend space: a point in the units of its samples, and how far through its clips, from 0 to 1. */
export interface Preview {
  readonly space: string;
  readonly point: readonly number[];
  readonly progress: number;
}

/** Poses a standing body by one blend space alone, for an editor. */
export function previewPose(
  pose: Pose,
  { space, point, progress }: Preview,
  set: BlendSet,
  proportions: Proportions,
): void {
  const spaces: Record<string, MotionSpace> = {
    ...Object.fromEntries(set.layers.map((layer) => [layer.name, layer])),
    ...set.spaces,
  };
  if (!Object.hasOwn(spaces, space)) throw new InputError(unknownName('space', space, Object.keys(spaces)));
  const { motions } = spaces[space];
  const player = new BlendSpacePlayer(spaces[space], proportions, motions[0].additive);
  const clock = progress * Math.max(...motions.map(({ clip }) => clip.duration));
  Object.assign(player.state, { weight: 1, progress, phase: progress % 1, clock });
  player.state.point.set(point[0], point[1] ?? 0);

  const base = player.additive ? new BlendSpacePlayer(set.spaces.locomotion, proportions) : player;
  base.state.weight = 1;
  pose.clear();
  base.mixInto(pose);
  pose.normalize();
  if (!player.additive) return;

  const legs = LEGS.map((bones, side) => new TwoBoneIk(bones, proportions.legs[side]));
  for (const leg of legs) {
    leg.locate(pose);
    leg.ankleGoal.copy(leg.ankle);
    leg.footGoal.copy(leg.foot);
  }
  player.weigh();
  applyAdditive(pose, player);
  for (const leg of legs) leg.solve(pose);
}
