import * as z from 'zod';
import { POLICIES, type Policy } from '../companion/blackboard.js';
import { list, record } from '../settings/json-file.js';
import { triple } from './level.js';

type Numbers = readonly number[];

/** Yaws are degrees here. */
export interface StationScript {
  position: Numbers;
  yaw: number;
  clip?: string;
}

export interface RoleScript extends StationScript {
  entry?: readonly Numbers[];
  exit?: readonly Numbers[];
}

interface CircleScript {
  name: string;
  center: Numbers;
  radius: number;
}

/** A change in the companion's situation. Each value holds until a later entry changes it. */
export interface SituationEntry {
  t: number;
  /** 0 to 1. Null lets it recover by itself. */
  companionHealth?: number | null;
  enemy?: Numbers | null;
  /** 0 to 1, and 1 until it is given. Null lets it fade as the player breaks off. */
  engagement?: number | null;
}

/** What a take says of the companion. */
export interface CompanionScript {
  companion?: {
    position?: Numbers;
    yaw?: number;
    policy?: Policy;
    stay?: boolean;
    zones?: readonly CircleScript[];
    interests?: readonly (StationScript & { name: string; duration?: number })[];
    arrangements?: readonly (CircleScript & { player?: RoleScript; companion: readonly RoleScript[] })[];
  };
  events?: readonly SituationEntry[];
}

const MAX_PLACES = 1000;
const name = z.string().min(1).max(200);
const share = z.number().min(0).max(1).nullable().optional();
const way = list(triple, 16).optional();
const circle = { name, center: triple, radius: z.number().gt(0).max(1000) };
const station = { position: triple, yaw: z.number(), clip: name.optional() };
const role = record({ ...station, entry: way, exit: way });

export const COMPANION_KEYS = {
  companion: record({
    position: triple,
    yaw: z.number(),
    policy: z.enum(POLICIES),
    stay: z.boolean(),
    zones: list(record(circle), MAX_PLACES),
    interests: list(record({ name, ...station, duration: z.number().gt(0).optional() }), MAX_PLACES),
    arrangements: list(
      record({ ...circle, player: role.optional(), companion: list(role, 16, 1) }),
      MAX_PLACES,
    ),
  })
    .partial()
    .optional(),
  events: list(
    record({
      t: z.number().min(0),
      companionHealth: share,
      enemy: triple.nullable().optional(),
      engagement: share,
    }),
  ).optional(),
};
