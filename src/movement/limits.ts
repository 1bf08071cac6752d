import { DEGREE } from '../math/angles.js';
import { FLARE, GLIDE_RESPONSE } from './moves/gliding.js';
import type { MovementSettings } from './settings.js';
import { floatDepthOf } from './settings.js';

/** The attitudes that a glide or a swim settles at under full stick. Radians, and radians a second. */
export interface AttitudeLimits {
  readonly yawRate: number;
  readonly down: number;
  readonly level: number;
  readonly up: number;
  /** The mean rate of going from level to fully down. */
  readonly pitchRate: number;
}

/** What the movement can do. Blend axes with no natural scale are shares of these. */
export interface MovementLimits {
  /** Metres of a long fall: a jump's height, and a second of falling beyond it. */
  readonly fall: number;
  /** m/s at the end of that fall. */
  readonly impact: number;
  /** Metres of the highest step. */
  readonly step: number;
  /** Metres: the capsule's. */
  readonly radius: number;
  /** Metres: the capsule's height in a crouch. */
  readonly crouchHeight: number;
  readonly glide: AttitudeLimits;
  readonly swim: AttitudeLimits;
  /** m/s. */
  readonly swimSpeed: number;
  /** Metres of water above a floating body's position. */
  readonly floatDepth: number;
}

export function limitsOf(settings: MovementSettings): MovementLimits {
  const { gravity, jumpSpeed, swimSpeed } = settings;
  const fall = (jumpSpeed * jumpSpeed) / (2 * gravity) + gravity / 2;
  const cruise = -settings.glideSlope * DEGREE;
  const dive = Math.min(cruise - DEGREE, -settings.glideDive * DEGREE);
  const plunge = settings.swimPitch * DEGREE;
  return {
    fall,
    impact: Math.sqrt(2 * gravity * fall),
    step: settings.stepHeight,
    radius: settings.radius,
    crouchHeight: Math.min(settings.height, settings.crouchHeight),
    glide: {
      yawRate: settings.glideTurnRate * DEGREE,
      down: dive,
      level: cruise,
      up: FLARE * cruise,
      pitchRate: (cruise - dive) / GLIDE_RESPONSE / 2,
    },
    swim: {
      yawRate: settings.swimTurnRate * DEGREE,
      down: -plunge,
      level: 0,
      up: plunge,
      pitchRate: (plunge * settings.waterDrag) / 2,
    },
    swimSpeed,
    floatDepth: floatDepthOf(settings),
  };
}
