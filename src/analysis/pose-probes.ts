import { Vector3 } from 'three';
import { DEGREE } from '../math/angles.js';
import type { SignalProbe } from './signal-probes.js';

const [hips, head] = [new Vector3(), new Vector3()];

/** What the avatar really does, which is where the settings of the animation show. */
export const POSE_PROBES: readonly SignalProbe[] = [
  {
    name: 'Hip height',
    unit: 'm',
    read({ character: { avatar, signals } }) {
      return avatar && (avatar.bone('hips')?.getWorldPosition(hips).y ?? 0) - signals.position.y;
    },
  },
  {
    name: 'Torso tilt',
    unit: '°',
    read({ character: { avatar, signals } }) {
      if (!avatar) return null;
      avatar.bone('hips')?.getWorldPosition(hips);
      avatar.bone('head')?.getWorldPosition(head).sub(hips);
      return (
        Math.atan2(head.x * Math.cos(signals.facing) - head.z * Math.sin(signals.facing), head.y) / DEGREE
      );
    },
  },
];
