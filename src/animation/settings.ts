import { choice, number, toggle, type Values } from '../settings/declare.js';
import { MATCHING } from './matching/settings.js';

export const ANIMATION = {
  animator: choice(['blend', 'matching'], 'What turns signals into poses: blend spaces, or motion matching.'),
  lean: number(1, 0, 2, '×', 'How much of the sideways lean the body shows.'),
  forwardLean: number(0.6, 0, 2, '×', 'How much of the forward and backward lean the body shows.'),
  torsoLag: number(0.08, 0.005, 0.5, 's', 'Half-life with which the torso follows the legs into a lean.'),
  anticipation: number(1, 0, 3, '×', 'How early the legs reach for the ground. 0 never does.'),
  landing: number(1, 0, 2, '×', 'How heavy a landing looks for its impact.'),
  reactions: number(1, 0, 2, '×', 'How strongly a glide or a swim answers a change of bank or pitch.'),
  gaitHalfLife: number(0.06, 0.005, 0.5, 's', 'How softly the gait follows changes of speed and direction.'),
  inertialization: toggle(true, 'Carries each limb on through a change of motion, which is otherwise a cut.'),
  footLocking: toggle(true, 'Holds each planted foot still, and steps when it can no longer stay.'),
  groundIk: toggle(true, 'Lays the feet on slopes and stairs, and brings the pelvis within their reach.'),
  strideWarping: toggle(true, 'Lengthens the stride beyond the fastest clip, and shortens it on slopes.'),
  orientationWarping: toggle(true, 'Turns the legs to travel in directions that there are no clips for.'),
  distanceMatching: toggle(
    true,
    'Plays starts, stops and pivots by predicted distance, and aims the last step.',
  ),
  turnSteps: toggle(true, 'Takes steps to turn on the spot.'),
  wallClearance: toggle(true, 'Limits the lean by the room beside it, and keeps the limbs out of walls.'),
  headLook: toggle(true, 'Turns the head along the path ahead, and looks about when kept waiting.'),
  eyes: toggle(true, "Blinks a VRM's eyes, and turns them to what it is told to look at."),
  events: toggle(true, 'Fires footstep and landing events.'),
  ownClips: toggle(true, "Plays the game's clips and the blend set's own layers over the movement."),
  matching: MATCHING,
};

export type AnimationSettings = Values<typeof ANIMATION>;
