import { isFlying } from '../body.js';
import { defineMove, type Move } from '../move.js';
import { DODGE_ROLL } from '../root-motion/dodge-roll.js';
import { beginRootMotion, ROOT_MOTION, type RootTracks, surplusOf } from './root-motion.js';

/** m/s over the ground below which there is no run to turn the impact into. */
const LEAST_SPEED = 2.5;
/** The share of the clip that a falling body has no need of: it is diving already. */
const SKIPPED = 0.08;

/** Turns a hard landing at a run into a roll. It is begun in the step, so it is foreseen from the air. */
export function createLandingRollMove(tracks: RootTracks): Move<typeof ROOT_MOTION, Record<never, never>> {
  return defineMove({
    name: 'landing roll',
    state: ROOT_MOTION,
    update({ body, settings }, state) {
      const { x, y, z } = body.velocity;
      const impact = state.falling;
      state.falling = isFlying(body.mode) ? -y : 0;
      if (body.mode !== 'ground' || settings.landingRoll === 0 || impact < settings.landingRoll) return;
      const speed = Math.sqrt(x * x + z * z);
      const track = tracks.rootOf(DODGE_ROLL);
      if (speed < LEAST_SPEED || state.id !== 0 || !track?.duration) return;
      const time = SKIPPED * track.duration;
      // The animation counts its own clips up from 1.
      beginRootMotion(state, {
        id: -++state.rolls,
        clip: DODGE_ROLL,
        time,
        speed: 1,
        loop: false,
        hold: false,
        turnRate: 0,
      });
      body.yaw = Math.atan2(x, z);
      surplusOf(body, state, track, state.drift);
    },
  });
}
