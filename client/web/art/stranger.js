// A body for a creature that has no drawing, put together from its name: always the same one.

import { seededBy } from '../lib/text.js';
import { both, circle, goggle, limb, line, patch, shape } from './paths.js';

/** @import { Drawing } from './paths.js' */

const BODIES = [
  circle(60, 66, 34, 36),
  'M32 42q0-14 28-14t28 14l6 48q0 13-34 13T26 90z',
  'M60 24q22 4 28 36 14 42-28 43-42-1-28-43 6-32 28-36z',
  'M60 26l12 6 14-1 2 14 9 12-6 12 4 16-15 6-6 12H46l-6-12-15-6 4-16-6-12 9-12 2-14 14 1z',
];
const CROWNS = [
  both(shape('bone', 'M40 42Q24 32 30 10q6 16 22 22z')),
  both(shape('dark', circle(36, 32, 12)), patch('pink', circle(35, 31, 6))),
  both(limb('dark', 2.6, 'M50 34Q48 18 38 16'), shape('glow', circle(36, 15, 5))),
  [shape('gold', 'M44 36l-2-22 11 9 7-15 7 15 11-9-2 22z')],
];
const ARMS = [
  both(limb('dark', 7, 'M32 70L16 80l-2 10')),
  both(shape('dark', 'M34 62Q24 40 4 40q5 10 1 22 9-2 10 9 9-3 16 8z')),
  both(limb('dark', 5, 'M32 78Q10 82 14 64q2-10-6-12')),
];
const LEGS = [
  both(limb('dark', 9, 'M48 98v11h-7')),
  both(limb('dark', 4, 'M42 94l-12 8-2 10M52 98l-4 14')),
];
const EYES = [
  goggle(57, 56, 13),
  [...goggle(46, 57, 8), ...goggle(69, 57, 8), line('ink', 3, 'M37 45l17 6M78 45l-17 6')],
  [...goggle(42, 60, 6), ...goggle(57, 50, 7), ...goggle(72, 60, 6)],
];
const MOUTHS = [
  [shape('ink', 'M42 76q16 5 32 0-3 15-16 15T42 76z'), patch('white', 'M46 77l4 7 3-6zM63 78l3 6 4-7z')],
  [line('ink', 2.6, 'M42 82l6-5 5 6 5-6 5 6 5-6 6 5')],
  [line('ink', 2.6, 'M44 84q14-6 28 0'), shape('white', 'M45 83l1-10 6 8zM71 83l-1-10-6 8z')],
];

/**
 * @param {string} name
 * @returns {Drawing}
 */
export function stranger(name) {
  const random = seededBy(`body of ${name}`);
  /** @type {<T>(choices: T[]) => T} */
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  return {
    face: [58, 60, 76],
    layers: [pick(LEGS), pick(ARMS), pick(CROWNS), shape('main', pick(BODIES)), patch('shine', circle(59, 90, 18, 10)), pick(EYES), pick(MOUTHS)],
  };
}
