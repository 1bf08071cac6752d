import { degrees, radians } from './scenes.js';

/** A joint as `[left, up, ahead]` from the character's position. */
export function aroundBody({ joints, position, facing }, name) {
  const [x, y, z] = joints[name].map((value, i) => value - position[i]);
  const yaw = radians(facing);
  return [x * Math.cos(yaw) - z * Math.sin(yaw), y, x * Math.sin(yaw) + z * Math.cos(yaw)];
}

/** Degrees by which the line from between the feet to the head leans to the left of the travel. */
export function bodyLean({ joints, velocity }) {
  const [x, y, z] = joints.head.map((value, i) => value - (joints.leftFoot[i] + joints.rightFoot[i]) / 2);
  return degrees(Math.atan2((x * velocity[2] - z * velocity[0]) / Math.hypot(velocity[0], velocity[2]), y));
}

/** The mannequin's toe speeds over the ground, in the frames in which a toe is flat on it. */
export function footSpeeds(frames) {
  return ['leftToes', 'rightToes'].flatMap((toe) =>
    frames.slice(1).flatMap(({ t, joints }, i) => {
      const [now, before] = [joints[toe], frames[i].joints[toe]];
      return now[1] < 0.03 && before[1] < 0.03
        ? Math.hypot(now[0] - before[0], now[2] - before[2]) / (t - frames[i].t)
        : [];
    }),
  );
}
