// Foes that float.

import { both, circle, eye, limb, line, patch, shape, star } from './paths.js';

/** @import { Drawing } from './paths.js' */

/** @type {Record<string, Drawing>} */
export const SPIRITS = {
  ghost: { face: [54, 42, 62], floats: true, layers: [
    shape('pale', 'M28 44q0-32 28-32t30 32q0 26 26 40-10 8-22 2 2 12 10 18-16 4-26-8-2 10-10 14-4-14-12-14l-12 8q-2-12-6-20-6-14-6-40z'),
    patch('light', 'M74 20q11 10 11 26 1 24 24 38-10 6-21-1l8 20q-14 1-22-10 10-34 0-73z'),
    shape('pale', 'M36 62Q20 58 10 68l3 10 4-5 3 8 4-6q8 0 14 2zM70 64q-12 2-16 12l5 6 2-5 5 6 1-7 8-2'),
    eye('ink', 'M35 44q2-12 12-12 2 16-12 12zM68 44q-2-12-12-12-2 16 12 12z'),
    patch('glow', circle(43, 40, 2) + circle(60, 40, 2)), line('main', 2.6, 'M39 48v8M64 48v12'),
    patch('ink', circle(51, 55, 4.4, 7)),
  ] },
  wisp: { face: [58, 68, 66], floats: true, layers: [
    shape('main', 'M66 8q-4 18 10 28 4-4 4-12 16 20 12 48-4 28-32 28T28 72q-2-18 10-32 0 10 6 12Q42 24 66 8z'),
    patch('glow', 'M60 30q2 16 16 24l5-7q6 14 3 26-4 21-24 21T36 74q0-8 3-14 4 5 11 3-2-18 10-33z'),
    patch('white', 'M58 52q18 12 18 24T59 91 42 76q0-6 3-8 8 2 13-16z'),
    eye('ink', circle(50, 74, 3, 5) + circle(65, 74, 3, 5)), line('ink', 2, 'M54 83q3 3 7 0'),
    shape('glow', 'M18 40q7 9 0 12-7-3 0-12zM103 50q7 9 0 12-7-3 0-12z'), patch('light', star(98, 22, 6) + star(18, 86, 5)),
  ] },
  eye: { face: [58, 50, 72], floats: true, layers: [
    limb('dark', 5, 'M44 76q-14 14-4 22 4 6-4 10M60 80q-6 12 2 18t-2 12M76 76q12 8 6 18-2 8 8 10'),
    both(shape('dark', 'M34 40L6 26l8 18-10 8 14 4-4 12 20-4z'), shape('bone', 'M38 28L32 8l18 12z')), shape('bone', 'M54 18l6-15 6 15z'),
    shape('main', circle(60, 50, 33)), patch('shade', 'M90 38a32 32 0 0 1-54 34q46 10 54-34z'),
    shape('white', 'M33 50q26-32 54 0-28 32-54 0z'), line('red', 1, 'M84 50l-8-2-4 3M80 56l-7-1'),
    shape('glow', circle(55, 50, 13.5)), eye('ink', circle(54, 50, 4, 11)), patch('white', circle(49, 44, 3)),
    line('ink', 4, 'M32 44q28-24 56-2'),
  ] },
  mask: { face: [60, 48, 74], floats: true, layers: [
    both(
      limb('dark', 4, 'M34 50Q14 56 18 74t-8 24'),
      shape('gold', 'M36 40L12 34l22-6L22 10l24 10 2-16 12 12z'),
      shape('pale', 'M22 90l-4-12 5 3 2-8 4 7 5-4v12q-4 10-12 2z')),
    shape('white', 'M32 28q28-18 56 0 6 46-28 68-34-22-28-68z'),
    shape('main', 'M60 19q14 0 28 9 6 46-28 68l4-22-7-16 6-18z'),
    shape('ink', 'M38 48q8-14 17 0-8-3-17 0zM66 42q8 4 17 0-7 16-17 0z'), eye('glow', circle(46, 43.5, 2) + circle(74, 46.5, 2)),
    shape('ink', 'M43 64q8 7 17 6 8-4 15 4-8-1-15 6-12-1-17-16z'),
    patch('light', 'M75 54q6 9 0 10-6-1 0-10z'), patch('red', 'M44 51l3 5-3 5-3-5z'), shape('glow', 'M60 22l5 7-5 7-5-7z'),
  ] },
  reaper: { face: [60, 38, 56], floats: true, layers: [
    limb('leather', 3.4, 'M22 112L34 8'),
    shape('steel', 'M34 6q46-10 76 26-34-18-77-12z'), line('glow', 1.8, 'M40 17q34-3 60 9'),
    shape('deep', 'M44 50h34q10 24 28 44l-14-2 4 16-14-8-6 14-8-12-12 12-4-14-14 6q8-26 6-56z'),
    line('dark', 2.4, 'M56 70l-2 24M70 68l8 24'),
    shape('deep', 'M48 54L28 64l4 26 8-10 6 4 8-16z'), shape('bone', circle(28, 66, 5)),
    shape('deep', 'M40 48q-2-28 22-32 12 2 22-2-2 8 0 16 4 26-22 32-18-2-22-14z'),
    shape('ink', 'M44 44q0-20 16-21 16 3 16 21-2 14-16 15-14-3-16-15z'),
    patch('bone', 'M47 40q0-12 12-12t12 12q0 6-5 8v7H52v-7q-5-2-5-8z'),
    patch('ink', 'M49 37l9 3q-6 9-9-3zM69 37l-9 3q6 9 9-3zM59 44l2 4h-4z'), eye('glow', circle(53, 41, 1.6) + circle(65, 41, 1.6)),
    line('ink', 1.2, 'M56 51v4M59 51v4M62 51v4'),
    limb('deep', 8, 'M78 62l12 8'), line('gold', 1.4, 'M96 72v8'), shape('bone', circle(95, 71, 4)),
    shape('glow', 'M90 80h12l-4 8 4 8H90l4-8z'),
  ] },
};
