// Icons on a 24 by 24 grid, in the colour of the text round them.

import { h } from '../lib/dom.js';
import { lookUp } from '../lib/text.js';
import { circle } from './paths.js';

const SPEAKER = 'M2 9h4l6-5v16l-6-5H2z';
const SWORD = 'M22 2l-1 6-9 9 2 2-2 2-3-3-4 4-3-3 4-4-3-3 2-2 2 2 9-9z';

const FILLED = {
  bludgeoning: 'M11 2l11 10-5 5-4-4-8 9-3-3 8-9-4-3z',
  piercing: 'M22 2l-3 11-3-3-8 8 1 4-3-1-1-2-2-1-1-3 4 1 8-8-3-3z',
  slashing: 'M22 2C19 11 12 19 2 22 8 15 14 8 22 2zM13 2C11 7 7 11 2 13c3-4 7-8 11-11zm9 9c-2 5-6 9-11 11 3-4 7-8 11-11z',
  fire: 'M12 1c1 5 8 7 8 14a8 8 0 0 1-16 0c0-3 1-5 3-7 0 2 1 3 2 4 0-4 0-8 3-11z',
  water: 'M12 1c3 5 8 9 8 14a8 8 0 0 1-16 0c0-5 5-9 8-14z',
  nature: 'M22 2c1 12-5 19-15 17l-3 4-2-2 3-3C2 8 10 2 22 2zM7 16l1 1 9-10z',
  lightning: 'M15 1L3 14h7l-2 9 13-14h-8z',
  light: 'M12 0l3 9 9 3-9 3-3 9-3-9-9-3 9-3z',
  darkness: 'M11 2a10 10 0 1 0 11 12A8 8 0 0 1 11 2z',
  true: 'M12 1l11 11-11 11L1 12zm0 7l-4 4 4 4 4-4z',
  blast: 'M12 0l2 7 6-5-3 8 7 1-7 3 4 7-7-4-2 7-2-7-7 5 4-8-7-2 7-2-4-7 7 4z',
  heal: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z',
  boon: 'M12 1l10 10h-6v4H8v-4H2zM8 17h8v2H8zm0 4h8v2H8z',
  hex: `M12 2a9 9 0 0 0-6 16v4h12v-4a9 9 0 0 0-6-16z${circle(8.5, 12, 2.3)}${circle(15.5, 12, 2.3)}`,
  item: 'M8 1h8v3h-1v4a8 8 0 1 1-6 0V4H8z',
  pass: 'M5 2h14v4l-5 6 5 6v4H5v-4l5-6-5-6z',
  weapon: SWORD,
  offhand: 'M12 1l9 3v8c0 5-4 9-9 11-5-2-9-6-9-11V4z',
  helmet: 'M3 12a9 10 0 0 1 18 0v9h-7v-6h4v-3H6v3h4v6H3z',
  armor: 'M8 2q4 4 8 0l7 4-2 6-3-1v11H6V11l-3 1-2-6z',
  legwear: 'M5 2h10v11l7 4v5H5z',
  play: 'M6 3l15 9-15 9z',
  pause: 'M5 4h5v16H5zm9 0h5v16h-5z',
  skip: 'M2 5l9 7V5l9 7V5h3v14h-3v-7l-9 7v-7l-9 7z',
  next: 'M5 5l11 7V5h3v14h-3v-7L5 19z',
  previous: 'M19 5L8 12V5H5v14h3v-7l11 7z',
  send: 'M2 3l21 9-21 9 3-7 9-2-9-2z',
  sound: `${SPEAKER}M15 8q4 4 0 8zm2-5q11 9 0 18l-1-2q8-7 0-14z`,
  muted: `${SPEAKER}M14 9.5l1.5-1.5 7.5 7-1.5 1.5z`,
  lock: 'M4 10h2V8a6 6 0 0 1 12 0v2h2v12H4zm5 0h6V8a3 3 0 0 0-6 0z',
  chat: 'M5 3h14q3 0 3 3v8q0 3-3 3h-8l-6 5v-5q-3 0-3-3V6q0-3 3-3z',
  flag: 'M4 1h3v2h15l-4 5.5 4 5.5H7v9H4z',
  baton: 'M16 2l6 6-3 3-6-6zM12 6l6 6-6 6-6-6zM5 13l6 6-3 3-6-6z',
  crown: 'M1 6l6 5 5-8 5 8 6-5-3 12H4zM4 19.5h16V22H4z',
  chest: 'M2 10V8q0-5 5-5h10q5 0 5 5v2zM2 12h7v5h6v-5h7v9H2zM10.5 12h3v3.5h-3z',
  tent: 'M12 1l12 21H0zm0 10l-4 11h8z',
  star: 'M12 1l3.2 7.3 7.8.7-6 5.3 1.9 7.7-6.9-4.2L5.1 22 7 14.3 1 9l7.8-.7z',
  party: `${circle(12, 7, 4)}${circle(4, 9, 2.6)}${circle(20, 9, 2.6)}M6 21q0-8 6-8t6 8zM0 19q0-6 6-6-2 3-2 6zm24 0q0-6-6-6 2 3 2 6z`,
  save: 'M9 2h6v8h5l-8 8-8-8h5zM3 19.5h18V22H3z',
  eye: `M0 12q12-15 24 0-12 15-24 0z${circle(12, 12, 4)}`,
};

const STROKED = {
  ice: 'M12 2v20M3.5 7l17 10M20.5 7l-17 10M9 3l3 3 3-3M9 21l3-3 3 3',
  wind: 'M2 8h11a3 3 0 1 0-3-3M2 13h17a3 3 0 1 0-3-3M4 18h9a2.5 2.5 0 1 1-2 4',
  close: 'M6 6l12 12M18 6L6 18',
  menu: 'M4 6h16M4 12h16M4 18h16',
  help: 'M7.5 8a4.5 4.5 0 1 1 6.5 4q-2 1-2 3M12 20v.1',
  history: 'M3.5 12a8.5 8.5 0 1 0 3-6.5L3 9M3 4v5h5M12 8v4.5l3 2',
  link: 'M9 15l6-6M11 6l2-2a5 5 0 0 1 7 7l-2 2M13 18l-2 2a5 5 0 0 1-7-7l2-2',
};

const PIPS = [[[12, 12]], [[7, 7], [17, 17]], [[7, 7], [12, 12], [17, 17]], [[7, 7], [17, 7], [7, 17], [17, 17]],
  [[7, 7], [17, 7], [12, 12], [7, 17], [17, 17]], [[7.5, 6.5], [16.5, 6.5], [7.5, 12], [16.5, 12], [7.5, 17.5], [16.5, 17.5]]];

const FRAME = { viewBox: '0 0 24 24', 'aria-hidden': true };

/** @param {string} name an unknown one gives a diamond */
export function icon(name) {
  const stroked = lookUp(STROKED, name);
  const d = stroked ?? lookUp(FILLED, name) ?? FILLED.true;
  return h('svg.icon', { ...FRAME, classes: { stroked: Boolean(stroked) } }, h('path', { d }));
}

/** @param {string} name */
export function hasIcon(name) {
  return Object.hasOwn(STROKED, name) || Object.hasOwn(FILLED, name);
}

/** @param {number} count any whole number from 0; it goes round the six faces */
export function dieFace(count) {
  return h('svg.die-face', FRAME,
    h('path.cube', { d: 'M6 1h12q5 0 5 5v12q0 5-5 5H6q-5 0-5-5V6q0-5 5-5z' }),
    h('path.pips', { d: PIPS[count % PIPS.length].map(([x, y]) => circle(x, y, 2.1)).join('') }));
}
