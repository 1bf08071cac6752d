import { TICK } from '../movement/body.js';
import type { Blackboard } from './blackboard.js';
import type { PathFollower } from './path-follower.js';

/** Seconds for which the player must have crouched, or stood, before it does the same. */
const REACTION = { crouch: 0.4, stand: 0.5 };
/** Seconds for which it stays up after a reason to stand has passed, and down after a low place has. */
const LINGER = { up: 0.5, down: 0.25 };
/** Metres beyond its following distance at which it has caught up, and beyond the leash at which it is far behind. */
const BEHIND = { near: 1, far: 2 };
/** Seconds at rest after which it has stopped catching up, however far off the player is. */
const HALTED = 0.6;
/** How far ahead it crouches for a low ceiling: metres, and seconds of its speed on top. */
const DUCK = { metres: 0.7, seconds: 0.3 };
/** Metres further that it looks while it is down, so that it doesn't stand up for a step or two. */
const STAY_DOWN = 1;
/** Ticks between looks at the ceiling. */
const LOOK = 4;

/** What the companion is about. Only `following` has a player to catch up with, and `standing` needs its full height. */
export type Occupation = 'following' | 'waiting' | 'standing';

/** Decides when the companion crouches: after the player, and under whatever is too low to stand in. */
export class Crouching {
  readonly state = {
    /** Seconds for which the player's stance has differed from the one that it copies. */
    differed: 0,
    /** Whether it is running to catch up. */
    hurries: false,
    /** Seconds for which it has had no route. */
    halted: 0,
    /** Seconds for which it has yet to stay up. */
    upRemaining: 0,
    /** Seconds for which it has yet to stay down. This overrides all else. */
    downRemaining: 0,
    /** Metres of its route that it looks along for a low ceiling. */
    reach: 0,
  };

  constructor(
    private readonly blackboard: Blackboard,
    private readonly follower: PathFollower,
  ) {}

  /** Has it begin in a crouch. Call before it is placed, since that may be where there is no room to stand. */
  startCrouched(): void {
    const { state, character, navigator } = this.blackboard;
    const { body } = character.simulation.state;
    state.usesLowWays = state.sneaks = true;
    body.stance = 'crouch';
    body.setCapsule(navigator.crouched.clearance.walker);
  }

  /** Call at every tick, before anything is decided. */
  watch(): void {
    const { state, blackboard } = this;
    const { isPlayerCrouched } = blackboard;
    blackboard.state.usesLowWays ||= isPlayerCrouched;
    state.differed = isPlayerCrouched === blackboard.state.sneaks ? 0 : state.differed + TICK;
    if (state.differed < (isPlayerCrouched ? REACTION.crouch : REACTION.stand)) return;
    blackboard.state.sneaks = isPlayerCrouched;
    state.differed = 0;
  }

  /** Whether to hold `crouch` in this tick. Call once the route is chosen. */
  decide(occupation: Occupation): boolean {
    const { state, blackboard } = this;
    if (!blackboard.state.usesLowWays) return false;
    const { urgent, course } = this.follower.state;
    this.judgeGap(occupation === 'following');
    const dashes = urgent && this.follower.isMoving && course.pace > blackboard.crouchSpeed;
    const stands = occupation === 'standing' || state.hurries || dashes;
    state.upRemaining = stands ? LINGER.up : Math.max(0, state.upRemaining - TICK);
    state.downRemaining = Math.max(0, state.downRemaining - TICK);
    if (blackboard.character.simulation.state.body.steps % LOOK === 0) this.lookUp();
    // Once it is down, it doesn't stand for the moment that it would take to react to the player.
    const joins = blackboard.state.sneaks || (blackboard.isCrouched && blackboard.isPlayerCrouched);
    return state.downRemaining > 0 || (joins && state.upRemaining === 0);
  }

  private judgeGap(follows: boolean): void {
    const { state, follower } = this;
    const { position, playerPosition, settings, followDistance } = this.blackboard;
    const { route, course } = follower.state;
    const gap = Math.max(position.distanceTo(playerPosition), route.lengthFrom(position, course.next));
    const near = followDistance + BEHIND.near;
    state.halted = follower.isMoving ? 0 : state.halted + TICK;
    if (!follows || gap < near || state.halted > HALTED) state.hurries = false;
    else if (follower.isMoving && gap > Math.max(near, settings.follow.leash) + BEHIND.far)
      state.hurries = true;
  }

  private lookUp(): void {
    const { state, blackboard } = this;
    const { route, course } = this.follower.state;
    const reach = DUCK.metres + DUCK.seconds * blackboard.velocity.length();
    // Crouching slows it, and a reach that shrank with the speed would lose sight of the ceiling again.
    state.reach = state.downRemaining > 0 ? Math.max(state.reach, reach) : reach;
    const within = state.reach + (blackboard.isCrouched ? STAY_DOWN : 0);
    if (blackboard.navigator.lowLength(blackboard.position, route, course.next, within) > 0)
      state.downRemaining = LINGER.down;
  }
}
