// Bosses with a look of their own, and the forms that they take.

import { BEASTS } from './beasts.js';
import { FOLK } from './folk.js';
import { both, circle, eye, limb, line, patch, shape, star } from './paths.js';

/** @import { Drawing, Layer } from './paths.js' */

/**
 * @param {string} paint
 * @param {(Layer | Layer[])[]} behind
 * @param {(Layer | Layer[])[]} features
 * @returns {Drawing}
 */
function mask(paint, behind, ...features) {
  const face = [shape(paint, 'M32 28q28-18 56 0 6 46-28 68-34-22-28-68z'), patch('shade', 'M80 25l7 4q6 44-27 66 24-28 20-70z')];
  return { face: [60, 52, 76], floats: true, layers: [...behind, face, ...features] };
}

/** @type {Record<string, Drawing>} */
export const BOSSES = {
  bishop: { face: [58, 36, 60], floats: true, layers: [
    limb('gold', 3.4, 'M20 112V34q-12-2-10-14T24 12t4 12q-5 3-7-2'),
    shape('dark', 'M44 54h30q12 24 22 56l-12-5-8 9-9-7-9 7-8-8-10 7-6-8-8 4q12-26 18-55z'), patch('shade', 'M68 56h6q12 24 21 52l-11-4-7 8q2-32-9-56z'),
    shape('bone', 'M47 56h9l-3 44-10-3zM62 56h9l6 41-10 3z'), line('red', 2, 'M49 82v10M45 86h8M71 82v10M67 86h8'),
    shape('main', 'M46 56L24 64l2 22 10-6 10-8zM72 56l24 4 2 22-12-6-10-4z'), shape('white', circle(21, 66, 5)),
    patch('glow', star(104, 56, 9) + star(96, 40, 4)),
    shape('deep', 'M40 36h38q6 20-19 26-25-6-19-26z'),
    shape('white', 'M45 32h27q3 18-14 27-16-9-13-27z'),
    patch('ink', 'M47 39l9 3q-6 7-9-3zM69 39l-9 3q6 7 9-3z' + circle(58, 52, 2.6, 3.6)), eye('glow', circle(52, 42.5, 1.4) + circle(64, 42.5, 1.4)),
    shape('main', 'M43 33q-5-18 15-31 21 13 16 31z'), line('gold', 3.4, 'M44 31h29M58 10v19M52 18h12'),
  ] },
  'mask-preaching': mask('white', [
    line('gold', 3, circle(60, 46, 42)),
    line('glow', 2.6, 'M10 46H2M110 46h8M22 14l-6-6M98 14l6-6M22 78l-6 6M98 78l6 6'),
    shape('dark', 'M44 84l-6 28 12-9 8 11 8-11 14 8-5-27z'),
  ],
  both(shape('ink', 'M37 38l18 8q-12 12-18-8z'), eye('glow', circle(46, 46, 2.2))),
  shape('ink', circle(60, 72, 8, 12)), patch('glow', circle(60, 75, 3.6, 6)), line('ink', 1.8, 'M64 20l-5 9 6 5-4 8M84 56l-9 3-1 6')),
  'mask-weeping': mask('light', [
    both(limb('dark', 5, 'M36 28Q14 34 20 62t-6 40'), limb('main', 4, 'M46 22Q24 10 12 30'), shape('glow', 'M30 98q7 11 0 14-7-3 0-14z')),
  ],
  both(shape('ink', 'M38 50q4-12 17-12-2 14-17 12z'), eye('glow', circle(48, 45, 2)), shape('glow', 'M41 53h6q3 14-1 22-8-6-5-22z'), line('ink', 2.4, 'M38 38q10-2 16-9')),
  shape('ink', 'M51 80q1-14 9-14t9 14q-9-5-18 0z')),
  'mask-laughing': mask('gold', [
    both(shape('main', 'M34 42Q24 26 8 40q2-32 42-18z'), shape('gold', circle(8, 44, 5)), shape('pale', 'M56 92l-22-8 4 12-8 8 16 2 4 8 10-10z')),
    shape('dark', 'M46 24Q50 4 72 6q-4 8 2 18z'), shape('gold', circle(76, 7, 4.4)),
  ],
  both(shape('ink', 'M38 48q8-16 17 0-8-5-17 0z'), patch('red', circle(40, 55, 4.4, 3))),
  shape('ink', 'M41 60q19 8 38 0-4 24-19 24T41 60z'), patch('white', 'M43 62q17 7 34 0l-2 6q-15 5-30 0z'), patch('pink', circle(60, 79, 7, 3.4))),
  broodmother: { ...BEASTS.spider, layers: [
    line('pale', 1.2, 'M60 0v30M8 6l36 34M112 6L84 36M26 23q18 0 34-12 18 12 37 11M14 12Q40 12 60 2q22 10 46 10'),
    ...BEASTS.spider.layers,
    shape('gold', 'M47 63l-3-16 9 7 6-11 6 11 9-7-3 16q-12-3-24 0z'), patch('red', circle(59, 56, 2.2)),
    shape('pale', circle(98, 107, 7)), shape('pale', circle(110, 109, 5)), shape('pale', circle(24, 109, 5)),
  ] },
  tollkeeper: { ...FOLK.ogre, layers: [
    ...FOLK.ogre.layers,
    shape('deep', 'M42 19L38 5q19-6 39 0l-4 14z'), shape('ink', 'M35 21q22-8 43-1-20 4-43 1z'), shape('gold', circle(57, 10, 3.6)),
    shape('wood', 'M94 96l-4-6h20l-4 6q14 16-6 18-20-2-6-18z'), shape('gold', circle(100, 105, 4.4)),
  ] },
};
