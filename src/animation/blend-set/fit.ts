import { Quaternion, Vector3 } from 'three';
import { BONES, boneIndex, HIPS, SPINE } from '../../rig/bones.js';
import { type Clip, differenceOf, type Keyframe, makeClip } from '../../rig/clip.js';
import {
  closeLoop,
  editClip,
  headingOf,
  inPlace,
  meanOf,
  travelOf,
  trimClip,
  turnClip,
} from '../../rig/clip-edits.js';
import { asLoop } from '../../rig/cycle.js';
import { footPathsOf } from '../../rig/footfalls.js';

/** Leg lengths of travel below which a start or a stop was made in place. */
const IN_PLACE = 0.3;
/** The share of its distance within which a stop has arrived. */
const ARRIVED = 0.02;
/** Leg lengths above the ground at which a foot has left it. */
const CLEAR = 0.04;
/** Seconds of a jump that are kept when it shows no apex, as one made in place may not. */
const RISE = 0.4;
/** Seconds before its feet are clear within which a jump's push-off begins, at the bottom of its crouch. */
const PUSH_OFF = 0.25;
/** Seconds over which a landing's give comes in. */
const GIVE = 0.1;
/** From the hips to the neck, in leg lengths. */
const TRUNK = 0.6;

/** Facing +Z. A clip that was made so is left alone, since a stance may turn the hips on purpose. */
export function faceAhead(clip: Clip, recorded: boolean): Clip {
  return recorded ? turnClip(clip, -headingOf(clip)) : clip;
}

/** In place, and without a seam. */
export function fitLoop(clip: Clip): Clip {
  return inPlace(asLoop(clip) ?? closeLoop(clip));
}

/** With the hips over the origin and no higher than standing. The movement carries the body through the air. */
export function fitFlight(clip: Clip): Clip {
  return editClip(clip, ({ hips }) =>
    hips.set(clip.restHips.x, Math.min(hips.y, clip.restHips.y), clip.restHips.z),
  );
}

/** For each instant: the height of the hips, and whether both feet are off the ground. */
function flightOf(clip: Clip): { time: number; height: number; airborne: boolean }[] {
  const { interval, feet } = footPathsOf(clip);
  return feet[0].map((left, i) => ({
    time: Math.min(clip.duration, i * interval),
    height: clip.hips[3 * Math.round((i * (clip.frames - 1)) / Math.max(1, feet[0].length - 1)) + 1],
    airborne: Math.min(left.height, feet[1][i].height) > CLEAR * clip.legLength,
  }));
}

/** The seconds at which the highest flight leaves the ground, peaks and comes down. Null if it never leaves. */
function leapOf(clip: Clip): { takeOff: number; apex: number; touchdown: number } | null {
  const flight = flightOf(clip);
  const aloft = flight.filter(({ airborne }) => airborne);
  if (aloft.length === 0) return null;
  const apex = aloft.reduce((a, b) => (b.height > a.height + 1e-3 ? b : a)).time;
  return {
    takeOff: flight.findLast(({ time, airborne }) => time < apex && !airborne)?.time ?? 0,
    apex,
    touchdown: flight.find(({ time, airborne }) => time > apex && !airborne)?.time ?? clip.duration,
  };
}

/** From the push-off to the apex. The way down into the crouch is dropped, since a jump starts on the press. */
export function fitJump(clip: Clip, trimmed: boolean): Clip {
  const leap = trimmed ? null : leapOf(clip);
  if (!leap) return fitFlight(clip);
  const { takeOff, apex, touchdown } = leap;
  const lands = touchdown < clip.duration;
  const end = lands ? Math.max(apex, (takeOff + touchdown) / 2) : Math.max(apex, takeOff + RISE);
  const pushing = flightOf(clip).filter(({ time }) => time >= takeOff - PUSH_OFF && time <= takeOff);
  const lowest = pushing.reduce((a, b) => (b.height <= a.height ? b : a));
  return fitFlight(trimClip(clip, lowest.time, Math.min(end, clip.duration)));
}

/** From touchdown on, as a difference from how it ends, so that it can be laid over a run as well as a stand. */
export function fitLanding(source: Clip, trimmed: boolean): Clip {
  const touchdown = trimmed ? 0 : (leapOf(source)?.touchdown ?? 0);
  const clip = trimClip(source, touchdown < source.duration ? touchdown : 0, source.duration);
  const travel = travelOf(clip);
  const still = editClip(clip, ({ hips }, share) => {
    hips.addScaledVector(travel, 1 - share);
    hips.y = Math.min(hips.y, clip.hips[clip.hips.length - 2]);
  });
  const rest = new Quaternion();
  return editClip(differenceOf(still, trimClip(still, clip.duration, clip.duration)), (key, share) => {
    const t = Math.min(1, (share * clip.duration) / GIVE);
    const weight = t * t * (3 - 2 * t);
    for (let bone = 0; bone < BONES.length; bone++) key.turns[bone].slerp(rest, 1 - weight);
    key.hips.multiplyScalar(weight);
  });
}

/** A start or a stop without its root motion, and the metres and seconds of that. In place, the metres are 0. */
export function fitStartOrStop(
  clip: Clip,
  kind: 'start' | 'stop',
): { clip: Clip; distance: number; arrival: number } {
  const distance = travelOf(clip).length();
  if (distance < IN_PLACE * clip.legLength)
    return { clip: inPlace(clip), distance: 0, arrival: clip.duration };
  const end = new Vector3().fromArray(clip.hips, clip.hips.length - 3);
  let arrival = clip.duration;
  const still = editClip(clip, ({ hips }, share) => {
    const remaining = Math.hypot(hips.x - end.x, hips.z - end.z);
    if (kind === 'stop' && remaining < ARRIVED * distance) arrival = Math.min(arrival, share * clip.duration);
    hips.set(clip.restHips.x, hips.y, clip.restHips.z);
  });
  return { clip: still, distance, arrival };
}

function meanTurnOf(clip: Clip): Quaternion {
  const sum = [0, 0, 0, 0];
  for (let frame = 0; frame < clip.frames; frame++)
    for (let k = 0; k < 4; k++) sum[k] += clip.rotations[4 * (frame * BONES.length + HIPS) + k];
  return new Quaternion().fromArray(sum).normalize();
}

function neckOf({ turns, hips }: Keyframe, legLength: number): Vector3 {
  const half = new Vector3(0, (TRUNK * legLength) / 2, 0);
  const low = turns[HIPS].clone().multiply(turns[SPINE]);
  const high = low.clone().multiply(turns[boneIndex('chest')]);
  return half.clone().applyQuaternion(low).add(half.applyQuaternion(high)).add(hips);
}

/**
 * Puts a swim or a glide where ours is: the hips in the same place, and the neck as high, which is what sets
 * the waterline.
 */
export function fitAfloat(source: Clip, like: Clip): Clip {
  const clip = fitLoop(source);
  const placeOf = (one: Clip): Vector3 =>
    meanOf(one, ({ hips }) => hips)
      .setY(meanOf(one, (key) => neckOf(key, one.legLength)).y)
      .sub(one.restHips);
  const shift = placeOf(like).sub(placeOf(clip));
  return editClip(clip, ({ hips }) => hips.add(shift));
}

/** Banks and pitches a level clip as `like` is from `level`, so that one clip can fill a whole space. */
export function tiltLike(clip: Clip, like: Clip, level: Clip): Clip {
  const tilt = meanTurnOf(like).multiply(meanTurnOf(level).invert());
  const [from, to] = [level, like].map((one) => meanOf(one, ({ hips }) => hips));
  const shift = to.sub(from);
  return makeClip(clip, clip.duration, clip.frames, (frame, key) => {
    key.sample(clip, (frame * clip.duration) / Math.max(1, clip.frames - 1));
    key.turns[HIPS].premultiply(tilt);
    key.hips.add(shift);
  });
}
