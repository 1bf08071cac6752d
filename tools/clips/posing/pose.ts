// A pose in an animator's terms: degrees and metres, with every limb described from its own side, so
// that the same numbers pose the left or the right. All zeros is upright, with the arms hanging.

export type Side = 'left' | 'right';

export interface Attitude {
  /** Forward. */
  bend: number;
  /** To the left. */
  turn: number;
  /** To the left. */
  tilt: number;
}

/** In character space. */
export interface Hips extends Attitude {
  x: number;
  y: number;
  z: number;
}

export interface Head extends Attitude {
  /** 0 takes the attitude from the chest; 1 holds it in character space, whatever the body does. */
  steady: number;
}

/** Relative to the chest. The collarbone follows the arm by itself. */
export interface Arm {
  /** Forward from hanging; 180 is overhead. */
  swing: number;
  /** Away from the side; 90 is the T-pose. */
  out: number;
  /** About the upper arm, carrying a bent forearm in across the body. */
  inward: number;
  elbow: number;
  /** From thumb forward toward palm back. */
  pronate: number;
  /** Toward the palm. */
  wrist: number;
  /** Toward the thumb. */
  cock: number;
  /** 0 is a flat hand, 0.3 a relaxed one and 1 a fist. */
  grip: number;
  /** Extra lift of the collarbone. */
  shrug: number;
}

/** Relative to the pelvis. `plantLeg` finds these for a place on the ground. */
export interface Leg {
  /** The thigh, forward. */
  flex: number;
  /** The thigh, away from the other. */
  out: number;
  /** About the thigh, turning the knee outward. */
  turnout: number;
  knee: number;
  /** The ankle, toes down. */
  point: number;
  /** The ankle, toes outward. */
  splay: number;
  /** The ankle, outer edge up. */
  evert: number;
  /** Up. */
  toes: number;
}

export interface Pose {
  hips: Hips;
  /** The chest relative to the pelvis, shared among the three spine bones. */
  spine: Attitude;
  head: Head;
  leftArm: Arm;
  rightArm: Arm;
  leftLeg: Leg;
  rightLeg: Leg;
}

/** Some of a pose's values. `arms` and `legs` set both sides, and a single side overrides them. */
export type PoseEdit = { [Part in keyof Pose]?: Partial<Pose[Part]> } & {
  arms?: Partial<Arm>;
  legs?: Partial<Leg>;
};

const UPRIGHT: Attitude = { bend: 0, turn: 0, tilt: 0 };
const ARM: Arm = { swing: 0, out: 0, inward: 0, elbow: 0, pronate: 0, wrist: 0, cock: 0, grip: 0, shrug: 0 };
const LEG: Leg = { flex: 0, out: 0, turnout: 0, knee: 0, point: 0, splay: 0, evert: 0, toes: 0 };

export const ZERO: Pose = {
  hips: { ...UPRIGHT, x: 0, y: 0, z: 0 },
  spine: UPRIGHT,
  head: { ...UPRIGHT, steady: 0 },
  leftArm: ARM,
  rightArm: ARM,
  leftLeg: LEG,
  rightLeg: LEG,
};

/** `base` with some values replaced. */
export function edit(base: Pose, change: PoseEdit): Pose {
  return {
    hips: { ...base.hips, ...change.hips },
    spine: { ...base.spine, ...change.spine },
    head: { ...base.head, ...change.head },
    leftArm: { ...base.leftArm, ...change.arms, ...change.leftArm },
    rightArm: { ...base.rightArm, ...change.arms, ...change.rightArm },
    leftLeg: { ...base.leftLeg, ...change.legs, ...change.leftLeg },
    rightLeg: { ...base.rightLeg, ...change.legs, ...change.rightLeg },
  };
}

/** Builds a pose value by value, from the values that `poses` have in the same place. */
export function combine(poses: Pose[], value: (values: number[], part: keyof Pose) => number): Pose {
  const parts = (Object.keys(ZERO) as (keyof Pose)[]).map((part) => {
    const fields = Object.keys(ZERO[part]).map((field) => {
      const values = poses.map((pose): number => Reflect.get(pose[part], field));
      return [field, value(values, part)];
    });
    return [part, Object.fromEntries(fields)];
  });
  return Object.fromEntries(parts);
}

/** `base` with offsets added to some values. */
export function nudge(base: Pose, offsets: PoseEdit): Pose {
  return combine([base, edit(ZERO, offsets)], ([value, offset]) => value + offset);
}

/** Part-way between two poses. A weight for each part lets some lead and others follow. */
export function mix(from: Pose, to: Pose, weight: (part: keyof Pose) => number): Pose {
  return combine([from, to], ([a, b], part) => a + (b - a) * weight(part));
}

export function mirror(pose: Pose): Pose {
  const flip = <T extends Attitude>(part: T): T => ({ ...part, turn: -part.turn, tilt: -part.tilt });
  return {
    hips: { ...flip(pose.hips), x: -pose.hips.x },
    spine: flip(pose.spine),
    head: flip(pose.head),
    leftArm: pose.rightArm,
    rightArm: pose.leftArm,
    leftLeg: pose.rightLeg,
    rightLeg: pose.leftLeg,
  };
}

/** The sign of X on that side. */
export function sign(side: Side): number {
  return side === 'left' ? 1 : -1;
}
