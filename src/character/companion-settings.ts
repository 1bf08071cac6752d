import { number, toggle, type Values } from '../settings/declare.js';

export const COMPANION = {
  radius: number(0.3, 0.1, 2, 'm', "Radius of its capsule. The rest of its movement is the player's."),
  follow: {
    distance: number(1.5, 0.5, 10, 'm', 'How far from the player it walks.'),
    leash: number(3, 1, 30, 'm', 'How far the player may get before it sets off.'),
    patience: number(6, 0, 600, 's', 'How long the player must keep still before it looks round the place.'),
    roam: number(8, 0, 50, 'm', 'How far from the player it goes to a point of interest.'),
  },
  yield: {
    horizon: number(
      0.35,
      0,
      3,
      's',
      'Passage: how long before a contact it moves, unless its way out takes longer.',
    ),
    margin: number(0.04, 0, 1, 'm', 'Passage: a nearer pass than this counts as a contact.'),
    zoneLead: number(
      0.6,
      0,
      3,
      's',
      'Passage: how long before the player gets to a door or zone it leaves it.',
    ),
    corridor: number(1.5, 0.2, 4, 's', "How much of the player's path a retreat point must be clear of."),
    room: number(0.35, 0.05, 2, 'm', 'The gap between the bodies that a retreat point leaves.'),
    radius: number(1.5, 0.2, 10, 'm', 'Proximity: it retreats when the player is nearer than this.'),
    lateDodge: toggle(false, 'Passage: hold the ground as long as is safe, and then dodge.'),
  },
  goals: {
    smoothing: number(0.3, 0.01, 1, '', 'Share of a new reading that the distance takes at each decision.'),
    near: number(4, 0, 100, 'm', 'The player becomes near below this distance.'),
    far: number(6, 0, 100, 'm', 'The player stops being near above this.'),
    lowHealth: number(0.25, 0, 1, '', 'Health becomes low below this.'),
    recovered: number(0.4, 0, 1, '', 'Health stops being low above this.'),
    bonus: number(0.15, 0, 10, '', "Added to the current goal's score."),
  },
  combat: {
    reach: number(1, 0.3, 30, 'm', 'How far from the enemy it stands to strike.'),
    breakOff: number(6, 1, 100, 'm', 'With the player further than this from it, the enemy loses interest.'),
    safeDistance: number(8, 1, 40, 'm', 'How far from the enemy it flees.'),
    recovery: number(0.05, 0, 1, '1/s', 'Health that it gets back while it rests.'),
  },
};

export type CompanionSettings = Values<typeof COMPANION>;
