// Foes of slime, stone and root.

import { both, circle, eye, goggle, limb, line, patch, shape } from './paths.js';

/** @import { Drawing } from './paths.js' */

/** @type {Record<string, Drawing>} */
export const ODDITIES = {
  slime: { face: [56, 78, 76], layers: [
    shape('main', 'M8 108q2-7 9-8Q16 56 52 44q10-4 10-16 14 8 14 20 28 14 27 52 9 1 9 8-2 6-16 5-36 4-72 0-14 1-16-5z'),
    patch('dark', 'M88 60q14 16 13 42 8 0 9 6-2 4-14 3-36 4-70 0 70-2 62-51z'),
    line('light', 4.4, 'M28 74q4-12 16-19M25 85v.1'), patch('light', circle(82, 74, 4) + circle(88, 88, 2.6) + circle(72, 58, 2)),
    goggle(42, 80, 8.5), goggle(65, 80, 8.5),
    shape('ink', 'M43 94q11 3 22 0-2 10-11 10T43 94z'), patch('pink', circle(54, 101, 5, 2.4)),
    shape('main', circle(92, 38, 4.4)),
  ] },
  golem: { face: [58, 34, 56], layers: [
    both(shape('dusk', 'M38 88h18l1 26H32z'), shape('dusk', 'M14 52h16l-2 30H12z')),
    shape('muted', 'M28 38l32-8 32 8-4 32-10 22H42L32 70z'), patch('shade', 'M74 35l17 4-4 31-10 21H64l12-24z'),
    both(shape('muted', 'M8 44l10-14 16 2 4 16-10 12H12z'), shape('muted', 'M6 78l12-5 14 6 1 18-10 7-16-5z'), line('ink', 1.8, 'M14 92v8M22 93v9')),
    line('glow', 2.6, 'M58 54l9 10-9 10-9-10zM58 74v10l-6 5M67 64l12-4M49 64l-9-8'), patch('white', circle(58, 64, 2.6)),
    shape('muted', 'M43 20l14-7 17 6 2 22-17 7-17-6z'),
    shape('ink', 'M45 28h27v8H45z'), eye('glow', 'M47 29.5h8v5h-8zM60 29.5h8v5h-8z'), line('ink', 1.6, 'M62 15l-3 7 4 4M52 42h12'),
    patch('leaf', 'M11 42l8-11 14 2 1 6-8-1-4 6-4-4z'),
  ] },
  plant: { face: [50, 40, 72], layers: [
    limb('#37803f', 4, 'M56 108Q22 104 18 84q-2-10 8-10M68 108q36-4 36-32 0-10-9-8'),
    shape('bone', 'M20 94l-9 2 8-9zM100 92l10 2-6-10z'),
    limb('leaf', 9, 'M62 110q-6-18 6-32 12-16-2-30'),
    shape('leaf', 'M60 113Q34 118 28 98q22-4 32 15zM64 113q28 4 32-17-22-2-32 17zM72 78q6-18 26-18-4 20-26 18z'),
    shape('light', 'M46 16L54 2l10 12 16-6v16l16 4-11 13 9 14-18 2z'),
    shape('#5c1630', 'M20 32l46 2v18L24 58z'),
    shape('white', 'M26 56l3-10 6 9 5-10 5 8 6-8 3 7z'), shape('white', 'M20 33l5 11 5-9 6 10 5-9 6 8 5-7z'),
    shape('main', 'M14 32Q26 10 52 12q26 4 26 30T50 68q-20 0-30-12 28 0 40-14-16-8-46-10z'),
    patch('light', circle(62, 26, 4) + circle(70, 42, 3) + circle(58, 59, 3) + circle(32, 24, 2.4)),
    goggle(47, 24, 5), line('ink', 2.6, 'M39 21l15-5'),
  ] },
  mushroom: { face: [58, 62, 80], layers: [
    both(shape('bone', circle(47, 109, 10, 5)), limb('bone', 6, 'M42 82l-13 9')),
    shape('bone', 'M42 58h36q8 28 4 42-4 9-22 9t-22-9q-4-14 4-42z'), patch('shade', 'M42 60h36l3 12q-20-6-42 0z'),
    shape('main', 'M10 56Q16 16 60 14t50 42q0 12-50 10-50 2-50-10z'), patch('shade', 'M96 30q11 10 13 26 0 10-46 9 38-6 33-35z'),
    patch('white', circle(38, 36, 9, 7) + circle(70, 28, 7, 5) + circle(88, 48, 8, 6) + circle(58, 52, 6, 4.4) + circle(22, 54, 4, 3)),
    eye('ink', circle(48, 83, 2.8, 4) + circle(65, 83, 2.8, 4)), line('ink', 2.4, 'M43 75l9 4M70 75l-9 4M52 96q4-5 9 0'),
    patch('pink', circle(43, 91, 3, 2) + circle(71, 91, 3, 2)), patch('light', circle(14, 22, 3) + circle(104, 18, 4) + circle(112, 30, 2)),
  ] },
};
