import { type Blackboard, DECISION } from './blackboard.js';
import type { PathFollower } from './path-follower.js';

/** Seconds for which every search must have failed before it says so. */
const CERTAIN = 1;

/** Tells the game when the companion has no way to the player, and when it has one again. */
export class Separation {
  readonly state = {
    isCutOff: false,
    /** Seconds for which the widest search has fallen short. */
    hopeless: 0,
  };

  constructor(
    private readonly blackboard: Blackboard,
    private readonly follower: PathFollower,
  ) {}

  /** Call at every decision tick, with whether its routes are to the player. */
  watch(follows: boolean): void {
    const { state, blackboard, follower } = this;
    const { cut, urgent, route } = follower.state;
    const isNear =
      blackboard.position.distanceTo(blackboard.playerPosition) < blackboard.settings.follow.leash;
    // A player in the air or on a ladder is nowhere that a route could end.
    const isSettled =
      blackboard.player.simulation.state.body.mode === 'ground' || blackboard.isPlayerSwimming;
    const fails = follows && follower.isHopeless && !cut && !isNear;
    if (!fails) state.hopeless = 0;
    else if (isSettled) state.hopeless += DECISION;
    if (!state.isCutOff && state.hopeless > CERTAIN) {
      state.isCutOff = true;
      blackboard.emit('noWay', 'player');
    } else if (
      state.isCutOff &&
      follows &&
      this.hasWay(route.complete && follower.isMoving && !urgent, isNear)
    ) {
      state.isCutOff = false;
      blackboard.emit('wayFound', 'player');
    }
  }

  private hasWay(hasRoute: boolean, isNear: boolean): boolean {
    const { clearance, position, playerPosition } = this.blackboard;
    return hasRoute || (isNear && clearance.connects(position, playerPosition, -0.2));
  }
}
