// The built-in game's capitals, cut from straight strokes, so that titles look alike on every system.
// Other scripts, and a game with its own title, get the system's type in the same colours.

import { h } from '../lib/dom.js';
import { looks } from '../lib/looks.js';
import { lookUp } from '../lib/text.js';
import { language } from '../lib/words.js';

/** Each is a width and a stroke on a grid 14 high. @type {Record<string, [number, string]>} */
const GLYPHS = {
  A: [8, 'M0 14V3l3-3h2l3 3v11M0 9h8'],
  B: [8, 'M0 0h5l2 2v3L5 7H0m5 0h1l2 2v3l-2 2H0V0'],
  C: [7.5, 'M7.5 2.5V2l-2-2H2L0 2v10l2 2h3.5l2-2v-.5'],
  D: [8, 'M0 0h5l3 3v8l-3 3H0z'],
  E: [6.5, 'M6.5 0H0v14h6.5M0 7h4.5'],
  F: [6.5, 'M6.5 0H0v14M0 7h4.5'],
  G: [8, 'M7.5 1.5L6 0H2L0 2v10l2 2h6V8H5.5'],
  H: [8, 'M0 0v14M8 0v14M0 7h8'],
  I: [0, 'M0 0v14'],
  J: [6, 'M6 0v12l-2 2H2l-2-2'],
  K: [8, 'M0 0v14M8 0v2L4 7H0m4 0l4 5v2'],
  L: [6, 'M0 0v14h6'],
  M: [12, 'M0 14V0h1l5 9 5-9h1v14'],
  N: [8.5, 'M0 14V0h.8l6.9 14h.8V0'],
  O: [8, 'M2 0h4l2 2v10l-2 2H2l-2-2V2z'],
  P: [8, 'M0 14V0h6l2 2v4.5l-2 2H0'],
  Q: [8, 'M2 0h4l2 2v10l-2 2H2l-2-2V2zM5 11l4 4.5'],
  R: [8, 'M0 14V0h6l2 2v4l-2 2H0m5 0l3 4v2'],
  S: [7.5, 'M7.5 1.5L6 0H2L0 2v3l2 2h3.5l2 2v3l-2 2h-4L0 12.5'],
  T: [8, 'M0 0h8M4 0v14'],
  U: [8, 'M0 0v12l2 2h4l2-2V0'],
  V: [9, 'M0 0v3l4 11h1l4-11V0'],
  W: [12, 'M0 0v14h1l5-9 5 9h1V0'],
  X: [8, 'M0 0v2l8 10v2M8 0v2L0 12v2'],
  Y: [8, 'M0 0v4l4 4 4-4V0M4 8v6'],
  Z: [7.5, 'M0 0h7.5v2L0 12v2h7.5'],
  ' ': [0, ''],
  '¡': [0, 'M0 14V6M0 .1V0'],
  '!': [0, 'M0 0v8M0 13.9v.1'],
};
const GAP = 5.4;
const MARGIN = 6;

/** The size at which type is as high as the drawn capitals. */
const TYPE = 'italic 900 19px sans-serif';
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

/** @param {[number, string][]} glyphs */
function drawn(glyphs) {
  let x = 0;
  const strokes = glyphs.map(([width, d], place) => {
    const transform = `translate(${x} ${place % 2 ? 0.5 : -0.5})`;
    x += width + GAP;
    return h('path', { d, transform });
  });
  const letters = h('g', { transform: 'skewX(-9)' },
    h('g.edge', {}, strokes),
    ['edge', 'depth'].map((layer) => h(`g.${layer}`, { transform: 'translate(1 1.5)' }, strokes)),
    h('g.face', {}, strokes));
  return { letters, width: x - GAP };
}

/** @param {string} text */
function typeset(text) {
  ruler.font = TYPE;
  const letters = h('g.typeset', {}, h('text.shadow', { x: 0.7, y: 15 }, text), h('text', { y: 14 }, text));
  return { letters, width: ruler.measureText(text).width };
}

/** @param {string} text */
export function lettering(text) {
  const capitals = text.toLocaleUpperCase(language());
  const glyphs = [...capitals].map((letter) => lookUp(GLYPHS, letter));
  const { letters, width } = !looks.title && glyphs.every((glyph) => glyph !== undefined) ? drawn(glyphs) : typeset(looks.title ? text : capitals);
  const viewBox = `${-MARGIN - 2} ${-MARGIN + 1} ${width + 2 * MARGIN + 2} ${14 + 2 * MARGIN}`;
  return h('svg.lettering', { viewBox, role: 'img', 'aria-label': text }, letters);
}
