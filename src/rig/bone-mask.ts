import { BONES, HIPS, isAbove, LEGS, SPINE } from './bones.js';

/** The part of the body that a clip plays on. */
export interface BoneMask {
  readonly bones: readonly number[];
  /** Whether it has the hips, and so the whole body. */
  readonly whole: boolean;
  /** Whether it has the spine from the waist up. */
  readonly torso: boolean;
  /** Whether it has a leg, and so a say in where the feet go. */
  readonly legs: boolean;
}

/** Some bones, each with all that it carries. */
export function maskFrom(roots: readonly string[]): BoneMask {
  const bones = [...BONES.keys()].filter((bone) =>
    BONES.some((name, root) => roots.includes(name) && isAbove(bone, root)),
  );
  return {
    bones,
    whole: bones.includes(HIPS),
    torso: bones.includes(SPINE),
    legs: LEGS.some(({ lower }) => bones.includes(lower)),
  };
}

export const BODY_PARTS = { whole: maskFrom(['hips']), upper: maskFrom(['spine']) };

export type BodyPart = keyof typeof BODY_PARTS;
