/** @internal When the playing motion has one foot down. */
export class FootContact {
  down = true;
  /** Seconds until it next touches down, if it is up or about to lift; otherwise 0. */
  timeToContact = 0;
  /** Metres along the travel, from its standing place, at which it will. */
  lead = 0;
  /** Metres behind its standing place that it stays while the body brakes. */
  trail = 0;
  /** Seconds until a clip that has its own places for the feet ends this one's step; 0 if it isn't in one. */
  swingTime = 0;
}

/** @internal What the stages before foot placement ask of both feet in a step. */
export class FootContacts {
  /** Left, then right. */
  readonly feet = [new FootContact(), new FootContact()];
  /** Stride warping: how many times as far the feet reach along the travel. */
  stretch = 1;
  /** Whether the motion trails a change of speed or direction, so that its feet don't match the ground. */
  unsettled = false;
  /** Whether a clip has its own places for the feet, even while the character stands. */
  posed = false;
  /** Radians that the body leans to its left. A lifted foot swings in the plane of the lean. */
  lean = 0;

  /** The share of the pose that is afloat. */
  afloat = 0;
  /** The share that a clip has taken off its feet, as in a roll, a crawl or a vault. */
  lying = 0;
}
