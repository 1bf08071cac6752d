import type { Combat } from './combat.js';
import type { Companion } from './companion.js';
import type { Repertoire } from './mind.js';
import { DECISION, type Scene } from './scene.js';

/** Metres from an enemy that isn't there. */
const NO_ENEMY = 1000;
/** The share of the safe distance within which it flees again. */
const UNSAFE = 0.6;

/** The facts, goals and actions that every companion starts with. Their numbers follow the settings. */
export function ownRepertoire(scene: Scene, combat: Combat, keepCompany: () => void): Repertoire<Companion> {
  return {
    facts: {
      distance: {
        read: () => scene.position.distanceTo(scene.playerPosition),
        get smoothing() {
          return scene.settings.goals.smoothing;
        },
      },
      near: {
        read: (_, facts) => facts.distance,
        latch: {
          get on() {
            return scene.settings.goals.near;
          },
          get off() {
            return Math.max(this.on, scene.settings.goals.far);
          },
        },
      },
      engagement: { read: (companion) => companion.engagement },
      enemyInCombat: { read: (_, facts) => facts.engagement > 0 },
      health: { read: (companion) => companion.health },
      lowHealth: {
        read: (_, facts) => facts.health,
        latch: {
          get on() {
            return scene.settings.goals.lowHealth;
          },
          get off() {
            return Math.max(this.on, scene.settings.goals.recovered);
          },
        },
      },
      safe: {
        read: ({ enemy }) =>
          enemy ? scene.position.distanceTo(enemy) / scene.settings.combat.safeDistance : NO_ENEMY,
        latch: { on: 1, off: UNSAFE },
      },
    },
    goals: {
      follow: { priority: 0.5, factor: (facts) => (facts.near ? 0.5 : 1), wants: { near: true } },
      help: { priority: 1, factor: (facts) => facts.engagement, wants: { enemyInCombat: false } },
      retreat: {
        priority: 2,
        factor: (facts) => facts.lowHealth,
        wants: { lowHealth: false },
        critical: true,
      },
    },
    actions: {
      moveToPlayer: { gives: { near: true }, run: () => void keepCompany() },
      attack: { needs: { enemyInCombat: true }, gives: { enemyInCombat: false }, run: () => combat.attack() },
      flee: { gives: { safe: true }, run: () => void combat.flee() },
      recover: {
        needs: { safe: true },
        gives: { lowHealth: false },
        run: (companion) => {
          if (combat.recover()) companion.heal(scene.settings.combat.recovery * DECISION);
          return false;
        },
      },
    },
  };
}
