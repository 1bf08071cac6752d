import { Vector3 } from 'three';
import { moveFreely } from './air.js';
import type { Body } from './body.js';
import { moveOnGround } from './ground.js';
import type { Rules } from './rules.js';
import { crossWaterline } from './waterline.js';

const from = new Vector3();

/** Carries the step's motion through the level, whichever law has set it. */
export function move(body: Body, rules: Rules): void {
  from.copy(body.position);
  if (body.mode === 'ground') moveOnGround(body, rules);
  else moveFreely(body, rules);
  crossWaterline(body, from, rules);
}
