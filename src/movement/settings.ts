import { number, toggle, type Values } from '../settings/declare.js';

export const MOVEMENT = {
  runSpeed: number(5, 0.1, 60, 'm/s', 'Speed at full stick. Less stick walks.'),
  sprintSpeed: number(8, 0.1, 60, 'm/s', 'Speed at full stick with sprint held.'),
  acceleration: number(20, 0.5, 200, 'm/s²', 'How fast the velocity moves toward the one asked for.'),
  braking: number(10, 0.5, 200, 'm/s²', 'Steady loss of speed once the stick is released.'),
  brakingFriction: number(1, 0, 50, '1/s', 'Further loss for each m/s of speed, once the stick is released.'),
  gravity: number(9.81, 1, 60, 'm/s²', 'Downward acceleration. Lean balances against it too.'),
  jumpSpeed: number(4.6, 0, 60, 'm/s', 'Upward speed at take-off.'),
  jumpCut: number(
    0,
    0,
    10,
    'g',
    'Further gravity on a rising jump once its button is released, for a short hop.',
  ),
  landingRoll: number(
    0,
    0,
    60,
    'm/s',
    'The impact from which a landing at a run becomes a roll. 0 never rolls.',
  ),
  airControl: number(0.35, 0, 1, '', 'Share of the acceleration that is left in the air.'),
  coyoteTime: number(0.1, 0, 0.5, 's', 'How long after running off a ledge a jump still works.'),
  jumpBuffer: number(0.1, 0, 0.5, 's', 'How long before landing a press of jump is remembered.'),
  turnRate: number(540, 10, 3600, '°/s', "How fast the capsule's own rotation follows the stick."),
  radius: number(0.3, 0.05, 3, 'm', 'Radius of the capsule.'),
  height: number(1.75, 0.1, 10, 'm', 'Height of the capsule. Less than two radii makes a sphere.'),
  crouchHeight: number(1.2, 0.1, 10, 'm', 'Height of the capsule in a crouch.'),
  crouchSpeed: number(1.5, 0.1, 60, 'm/s', 'Speed at full stick in a crouch.'),
  maxSlope: number(50, 0, 89, '°', 'The steepest ground that can be stood on.'),
  stepHeight: number(0.35, 0, 2, 'm', 'The highest step that is walked up or down.'),
  vaultHeight: number(1.2, 0, 5, 'm', 'The highest thin obstacle that is vaulted.'),
  vaultDepth: number(0.6, 0, 2, 'm', 'The thickest obstacle that is vaulted. A thicker one is mantled.'),
  mantleHeight: number(2.2, 0, 5, 'm', 'The highest ledge that is mantled.'),
  ladderSpeed: number(1.1, 0.1, 3, 'm/s', 'Speed up or down a ladder at full stick.'),
  jumpClimbs: toggle(
    false,
    'Lets a held jump stand for climb. At an obstacle it then climbs instead of jumping.',
  ),
  glideSpeed: number(12, 0.1, 60, 'm/s', 'Airspeed that a glide settles at with no pitch.'),
  glideSlope: number(18, 2, 45, '°', 'How steeply it then descends.'),
  glideDive: number(55, 10, 70, '°', 'How steeply it descends with the pitch fully down.'),
  glideTurnRate: number(60, 5, 360, '°/s', 'How fast a glide turns at full stick.'),
  swimSpeed: number(2.2, 0.1, 60, 'm/s', 'Swimming speed at full stick. Wading slows toward it.'),
  swimPitch: number(55, 10, 70, '°', 'How steeply it swims at full pitch.'),
  swimTurnRate: number(110, 5, 720, '°/s', 'How fast a swimmer turns at full stick.'),
  waterDrag: number(1.8, 0.1, 20, '1/s', 'How quickly water slows a body. It resists a fast one harder.'),
  buoyancy: number(0.2, 0, 2, 'g', 'Upward acceleration of a body that is under water and not diving.'),
};

export type MovementSettings = Values<typeof MOVEMENT>;

/** The share of its height that a floating body has under water: up to the shoulders. */
const SUBMERGED = 0.77;

/** Metres of water above a floating body's position. */
export function floatDepthOf({ height, radius }: MovementSettings): number {
  return SUBMERGED * Math.max(height, 2 * radius);
}
