// Hip and knee flexion from joint positions, measured in one way on our clips and on the recordings. It
// shares no code with tools/clips, and splits cycles at a different event.
import { readFileSync } from 'node:fs';
import { AnimationMixer, MathUtils, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { posesOf } from './clip-player.js';

const SAMPLES = 50;
export const ANGLES = ['thighToVertical', 'thighToTrunk', 'knee'];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function anglesOf({ hip, otherHip, knee, ankle, neck }, forward) {
  const thigh = knee.clone().sub(hip);
  const trunk = neck.clone().sub(hip.clone().lerp(otherHip, 0.5));
  const ahead = Math.atan2(thigh.dot(forward), -thigh.y);
  return {
    thighToVertical: MathUtils.radToDeg(ahead),
    thighToTrunk: MathUtils.radToDeg(ahead + Math.atan2(trunk.dot(forward), trunk.y)),
    knee: MathUtils.radToDeg(thigh.angleTo(ankle.clone().sub(knee))),
  };
}

/** One leg's cycles, each from one moment that the ankle swings forward past the hip to the next. */
function cyclesOf(frames, forward) {
  const lead = frames.map(({ ankle, hip }) => ankle.clone().sub(hip).dot(forward));
  const starts = lead.flatMap((now, i) => (lead[i - 1] < 0 && now >= 0 ? [i] : []));
  return starts.slice(1).map((end, n) =>
    Array.from({ length: SAMPLES }, (_, i) => {
      const frame = frames[Math.round(MathUtils.lerp(starts[n], end, i / SAMPLES))];
      return anglesOf(frame, forward);
    }),
  );
}

export function meanCycle(cycles) {
  return cycles[0].map((_, i) =>
    Object.fromEntries(ANGLES.map((angle) => [angle, mean(cycles.map((cycle) => cycle[i][angle]))])),
  );
}

export function clipCycle(clip) {
  const frames = posesOf(200, clip).map((pose) => ({
    hip: pose.leftUpperLeg,
    otherHip: pose.rightUpperLeg,
    knee: pose.leftLowerLeg,
    ankle: pose.leftFoot,
    neck: pose.neck,
  }));
  return meanCycle(cyclesOf([...frames, ...frames], new Vector3(0, 0, 1)));
}

/** The mean cycle of both legs in a CMU recording of straight travel. */
export function recordedCycle(file) {
  const { skeleton, clip } = new BVHLoader().parse(readFileSync(file, 'utf8'));
  const mixer = new AnimationMixer(skeleton.bones[0]);
  mixer.clipAction(clip).play();
  const at = (name) => skeleton.getBoneByName(name).getWorldPosition(new Vector3());
  const leg = (side, other) =>
    // The first frames are an added T-pose and, in one recording, a jump.
    Array.from(clip.tracks[0].times.slice(4, -1), (time) => {
      mixer.setTime(time);
      return {
        hip: at(`${side}UpLeg`),
        otherHip: at(`${other}UpLeg`),
        knee: at(`${side}Leg`),
        ankle: at(`${side}Foot`),
        neck: at('Neck'),
      };
    });
  const [left, right] = [leg('Left', 'Right'), leg('Right', 'Left')];
  const forward = left.at(-1).hip.clone().sub(left[0].hip).setY(0).normalize();
  return meanCycle([...cyclesOf(left, forward), ...cyclesOf(right, forward)]);
}

/** Degrees. */
export function rmsDifference(a, b, angle) {
  return Math.sqrt(mean(a.map((sample, i) => (sample[angle] - b[i][angle]) ** 2)));
}
