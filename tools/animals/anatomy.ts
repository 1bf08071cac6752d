import type { Species } from '../../src/herd/gaits.js';

/** Metres: to the left, up and forward. */
export type Place = readonly [x: number, y: number, z: number];

/** A cross-section of a limb or a trunk: an ellipse square to the line through its neighbours. */
export interface Ring {
  at: Place;
  /** Half of its width, and half of its other extent. */
  size: readonly [number, number];
  /** One bone, or two that share it equally. */
  bones: string;
  color: string;
  /** The colour of its underside, if that differs. */
  under?: string;
}

export interface Tube {
  sides: number;
  rings: readonly Ring[];
  /** It is on the left, and has a twin on the right. */
  paired?: boolean;
}

/** A left leg's joints from the top down, and the tip of its toe. */
export type Leg = readonly [top: Place, second: Place, third: Place, fetlock: Place, toe: Place];

/** An animal as it stands, and how it carries itself. Angles are degrees, positive nose down. */
export interface Anatomy {
  name: Species;
  /** The joints apart from the legs', each after its parent. */
  trunk: Readonly<Record<string, { parent?: string; at: Place }>>;
  fore: Leg;
  hind: Leg;
  tubes: readonly Tube[];
  /** How far the neck, the head and the tail turn from the standing pose: at a walk, a trot and a gallop. */
  carriage: Readonly<Record<'neck' | 'head' | 'tail', readonly [number, number, number]>>;
  /** How far the back bends and stretches in a gallop. */
  flex: number;
  grazes: boolean;
}

export const ring = (
  at: Place,
  width: number,
  depth: number,
  bones: string,
  color: string,
  under?: string,
): Ring => ({
  at,
  size: [width, depth],
  bones,
  color,
  under,
});

export const SEGMENTS = ['Upper', 'Middle', 'Lower', 'Foot'];

export const mirrored = ([x, y, z]: Place): Place => [-x, y, z];

export interface Joint {
  name: string;
  parent?: string;
  at: Place;
}

/** The four legs, in the order of their footfalls at a walk. */
export function legsOf({ fore, hind }: Anatomy): { name: string; front: boolean; places: Place[] }[] {
  return ['left', 'right'].flatMap((side) =>
    [hind, fore].map((leg) => ({
      name: side + (leg === fore ? 'Fore' : 'Hind'),
      front: leg === fore,
      places: side === 'left' ? [...leg] : leg.map(mirrored),
    })),
  );
}

/** Every joint, each after its parent. None is rotated in the standing pose. */
export function jointsOf(anatomy: Anatomy): Joint[] {
  return [
    ...Object.entries(anatomy.trunk).map(([name, joint]) => ({ name, ...joint })),
    ...legsOf(anatomy).flatMap(({ name, front, places }) =>
      SEGMENTS.map((segment, k) => ({
        name: name + segment,
        parent: k > 0 ? name + SEGMENTS[k - 1] : front ? 'chest' : 'hips',
        at: places[k],
      })),
    ),
  ];
}
