import { Vector3 } from 'three';
import { DEGREE } from '../../math/angles.js';
import type { Box, Level, Triple } from '../../take/level-data.js';

/** A level's box of this colour is the post of a training dummy. So a take's file keeps its dummies. */
const POST_COLOR = '#7a5230';
/** Metres. */
const POST = { width: 0.1, height: 0.9 };
/** Metres from a dummy at which a blow lands: at most, and at least. */
const STANDOFF = { far: 1.2, near: 0.7 };
/** Metres that a blow from close by still steps in by, since a lunge that is warped backwards slides. */
const LEAST_LUNGE = 0.2;

/** The solid part of a dummy that stands on the ground at this place. */
export function dummyPost(x: number, z: number): Box {
  const { width, height } = POST;
  return { center: [x, height / 2, z], size: [width, height, width], color: POST_COLOR };
}

/** The top of each dummy's post, about which its body rocks. */
export function dummiesOf({ boxes = [] }: Level): Vector3[] {
  return boxes
    .filter(({ color }) => color === POST_COLOR)
    .map(({ center: [x, y, z], size }) => new Vector3(x, y + size[1] / 2, z));
}

/** A take's `warp` for a blow at a dummy: a sword's length short of it, and facing it. */
export function warpToward(dummy: Vector3, from: Vector3): { position: Triple; yaw: number } {
  const yaw = Math.atan2(dummy.x - from.x, dummy.z - from.z);
  const distance = Math.hypot(dummy.x - from.x, dummy.z - from.z);
  const standoff = Math.min(STANDOFF.far, Math.max(STANDOFF.near, distance - LEAST_LUNGE));
  const round = (value: number): number => Number(value.toFixed(3)) + 0;
  return {
    position: [
      round(dummy.x - standoff * Math.sin(yaw)),
      round(from.y),
      round(dummy.z - standoff * Math.cos(yaw)),
    ],
    yaw: round(yaw / DEGREE),
  };
}

/** The index of the nearest dummy within some metres, and within some radians of a heading; −1 if there is none. */
export function dummyAhead(
  dummies: readonly Vector3[],
  from: Vector3,
  yaw: number,
  reach: { distance: number; angle: number },
): number {
  const distances = dummies.map(({ x, y, z }) => {
    const distance = Math.hypot(x - from.x, z - from.z);
    const isAhead = Math.cos(Math.atan2(x - from.x, z - from.z) - yaw) >= Math.cos(reach.angle);
    const isLevel = Math.abs(y - POST.height - from.y) < POST.height;
    return isAhead && isLevel && distance <= reach.distance ? distance : Infinity;
  });
  const nearest = Math.min(...distances);
  return nearest < Infinity ? distances.indexOf(nearest) : -1;
}
