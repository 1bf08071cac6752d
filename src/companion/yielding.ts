import { Vector3 } from 'three';
import { wrapAngle } from '../math/angles.js';
import { flatDistance } from '../navigation/clearance.js';
import type { Acting } from './acting.js';
import type { Legs } from './legs.js';
import { FURTHEST, NEVER, SAMPLE } from './passage.js';
import { brakingDistance, Course } from './pilot.js';
import type { Circle } from './places.js';
import type { Refuge } from './refuge.js';
import { rehearse, rehearsed } from './rehearse.js';
import { DECISION, isWithin, type Scene } from './scene.js';

/** Seconds that it must be able to wait to put a move off: until the next look, and as long again in hand. */
const GRACE = 2 * SAMPLE;

/** Seconds that it stays at a retreat point at the least. */
const DWELL = 0.3;
/** Metres of retreat up to which it steps aside without turning away. */
const SIDESTEP = 2;
const DODGE_SECONDS = 0.75;

const rest = new Vector3();
/** How it would like to walk out of a bottleneck. */
const stroll = Object.assign(new Course(), { pace: 2 });

/** The policy: whether to give way, and for how long. */
export class Yielding {
  readonly state = {
    active: false,
    point: new Vector3(),
    reason: '',
    /** Seconds since it got there. */
    rested: 0,
    /** Looks until it searches again, after finding nowhere to go. */
    cornered: 0,
    inDoorway: false,
  };
  private readonly refuge: Refuge;

  constructor(
    private readonly scene: Scene,
    private readonly legs: Legs,
    private readonly acting: Acting,
  ) {
    this.refuge = legs.refuge;
  }

  /** Whether the player is so near that a look can't wait for the next decision. */
  get isPressing(): boolean {
    const { scene } = this;
    const { controls } = scene.player.controller.state;
    const { runSpeed, sprintSpeed } = scene.player.settings.movement;
    const asked = Math.sqrt(controls.x ** 2 + controls.z ** 2) * (controls.sprint ? sprintSpeed : runSpeed);
    const closing = Math.max(asked, scene.playerVelocity.length()) + scene.velocity.length();
    const reach = scene.berth + closing * Math.max(0.8, scene.settings.yield.horizon + DECISION);
    return this.state.active || flatDistance(scene.position, scene.playerPosition) < reach;
  }

  /** Traces the player's passage: further where the way out may be long. `afresh` looks at the walls again too. */
  survey(afresh: boolean): void {
    const { scene, state } = this;
    const { corridor, horizon } = scene.settings.yield;
    if (afresh) state.inDoorway = scene.isInDoorway(scene.position);
    const looksFar = state.inDoorway && !state.active && scene.aheadOfPlayer > 0;
    scene.passage.trace(looksFar ? FURTHEST : Math.max(corridor, horizon));
  }

  /** Call after each survey. `sharesZone` is set while an arrangement has put it where it is. */
  look(decides: boolean, sharesZone: boolean): void {
    const { state, scene } = this;
    state.cornered = Math.max(0, state.cornered - (decides ? 3 : 1));
    if (state.active) {
      this.keepOn();
      return;
    }
    this.standBy();
    if (scene.state.policy === 'none' || state.cornered > 0) return;
    if (scene.state.policy === 'passage') this.readPassage(sharesZone);
    else if (!sharesZone && scene.position.distanceTo(scene.playerPosition) < scene.settings.yield.radius)
      this.retreat('too near');
  }

  /** Holds it back from its route while that would take it into the player's way. */
  standBy(): void {
    this.legs.state.waits = this.legs.isMoving && this.shouldWait();
  }

  /** Whether a place is, or is about to be, the player's. */
  isWanted(point: Vector3): boolean {
    const { scene } = this;
    const { policy } = scene.state;
    const room = policy === 'proximity' ? scene.berth : scene.contact + (policy === 'none' ? 0 : 0.15);
    const zone = scene.zoneAt(point);
    return scene.passage.distanceTo(point) < room || (zone !== null && this.timeToUse(zone) < NEVER);
  }

  /** Whether to let the player by before going on: where they would clash, or at a door that the player is coming to. */
  private shouldWait(): boolean {
    const { scene, legs } = this;
    const { route, course, waits } = legs.state;
    const { passage } = scene;
    if (passage.count === 1 || scene.state.policy === 'none') return false;
    const canStandBy = !this.state.inDoorway || passage.distanceTo(scene.position) > scene.contact;
    if (canStandBy && this.meetsAtBottleneck()) return true;
    if (passage.timeTo(this.restingPlace(), scene.contact + 0.05) < NEVER) return false;
    const seconds = course.runsOn ? 0.5 : waits ? 1.2 : 0.8;
    return (
      !rehearse(scene, route, course, seconds) ||
      (!course.runsOn && rehearsed.gap < 0.2 && scene.aheadOfPlayer > 0)
    );
  }

  /** Whether the next few metres lead into a door or corridor that the player has yet to come through. */
  private meetsAtBottleneck(): boolean {
    const { scene } = this;
    const { route, course } = this.legs.state;
    if (scene.aheadOfPlayer <= 0) return false;
    let left = 2 + flatDistance(scene.position, this.restingPlace());
    rest.copy(scene.position);
    for (let i = course.next; i < route.count && left > 0; left -= 0.4) {
      const distance = flatDistance(rest, route.points[i]);
      if (distance > 0.4) rest.lerp(route.points[i], 0.4 / distance);
      else rest.copy(route.points[i++]);
      if (scene.passage.distanceTo(rest) < scene.contact && scene.isInDoorway(rest)) return true;
    }
    return false;
  }

  private restingPlace(): Vector3 {
    const { position, velocity, character } = this.scene;
    const slide = brakingDistance(velocity.length(), character.settings.movement);
    return rest.copy(velocity).setY(0).setLength(slide).add(position);
  }

  private readPassage(sharesZone: boolean): void {
    const { scene, legs, state, refuge } = this;
    const { passage, position } = scene;
    const { horizon, margin, zoneLead, lateDodge } = scene.settings.yield;
    const isUnderWay = legs.isMoving && !legs.state.waits;
    const zone = isUnderWay || sharesZone ? null : scene.zoneAt(position);
    if (zone && passage.isSettled && this.timeToUse(zone) <= zoneLead) {
      this.retreat(zone.name);
      return;
    }
    let contact = passage.timeTo(this.restingPlace(), scene.contact + margin);
    if (isUnderWay) {
      const { route, course } = legs.state;
      rehearse(scene, route, course, course.runsOn ? 0.5 : passage.count * SAMPLE);
      contact = rehearsed.clash;
    }
    if (contact === NEVER) return;
    const reason = state.inDoorway ? 'bottleneck' : 'in the way';
    // What may be a shuffle or a wobble is believed only at the last moment.
    const isSure = passage.distanceTo(position) < scene.contact + margin - passage.doubtAt(position);
    const holdsGround = lateDodge || !passage.isSettled || !(isSure || isUnderWay || state.inDoorway);
    if (contact <= (state.inDoorway ? zoneLead : horizon) && !holdsGround) this.retreat(reason);
    else if (state.cornered === 0 && !refuge.canWait(GRACE)) {
      // Its way out is a long one, or this is the last moment for a sidestep.
      if (refuge.find() && !this.hasTime(contact - zoneLead)) this.setOff(reason, lateDodge);
      else state.cornered = 3;
    }
  }

  /** Whether it could still stroll out by the way that was found, within some seconds, after a pause. */
  private hasTime(seconds: number): boolean {
    const { scene } = this;
    const { route } = this.refuge;
    return (
      route.lengthFrom(scene.position) / stroll.pace < seconds &&
      rehearse(scene, route, stroll, FURTHEST, 0.5)
    );
  }

  /** Seconds until the player is in a zone to use it. One who only passes through isn't. */
  private timeToUse(zone: Circle): number {
    const { passage, playerPosition } = this.scene;
    if (!isWithin(passage.end, zone) && passage.timeTo(zone.center, zone.radius / 2) === NEVER) return NEVER;
    return isWithin(playerPosition, zone) ? 0 : passage.timeTo(zone.center, zone.radius);
  }

  private retreat(reason: string): void {
    if (this.refuge.find()) this.setOff(reason, false);
    else this.state.cornered = 3;
  }

  private setOff(reason: string, dodges: boolean): void {
    const { scene, state, legs, acting } = this;
    const { route, course } = this.refuge;
    const { position, velocity } = scene;
    const { facing } = scene.character.controller.path.signals;
    const isShort = route.count === 1 && route.lengthFrom(position) < SIDESTEP;
    scene.emit(state.active ? 'redirect' : 'yield', reason);
    state.active = true;
    state.reason = reason;
    state.rested = 0;
    state.point.copy(route.end);
    legs.take(route, course.pace);
    legs.face(isShort && velocity.lengthSq() < 4 ? facing : null);
    acting.stop();
    if (dodges && isShort) {
      const toward = wrapAngle(Math.atan2(route.end.x - position.x, route.end.z - position.z) - facing);
      acting.play(toward > 0 ? 'dodge-left' : 'dodge-right', 'upper', DODGE_SECONDS);
      scene.emit('dodge', reason);
    }
  }

  private keepOn(): void {
    const { scene, state, legs, refuge } = this;
    const { passage, playerPosition } = scene;
    const { horizon, radius } = scene.settings.yield;
    const { route, course } = legs.state;
    // A point that would only be brushed is kept for as long as there is time to leave it.
    const isTaken =
      passage.timeTo(state.point, scene.contact) <= horizon &&
      ((passage.isSettled && passage.distanceTo(state.point) < scene.contact / 3) || !refuge.canWait(GRACE));
    if ((isTaken || legs.isStuck) && state.cornered === 0) {
      const wasStuck = legs.isStuck;
      this.retreat(isTaken ? 'its place is in the way' : 'its route is blocked');
      if (wasStuck && state.cornered > 0) this.end();
    } else if (legs.isMoving) {
      legs.state.pace = course.pace = Math.max(course.pace, refuge.choosePace(route, course.next));
    } else {
      state.rested += SAMPLE;
      const isClosing = passage.timeTo(state.point, scene.berth + 0.5) <= horizon;
      const isCrowded = scene.state.policy === 'proximity' && playerPosition.distanceTo(state.point) < radius;
      if (isCrowded && state.cornered === 0) this.retreat('too near');
      else if (state.rested > DWELL && (!isClosing || state.rested > 5 * DWELL)) this.end();
    }
  }

  end(): void {
    this.state.active = false;
    this.legs.halt();
    this.legs.face(null);
  }
}
