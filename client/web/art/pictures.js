// A pack's own pictures. One that cannot be shown gives way to the drawn one.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';

/** @typedef {{columns?: unknown, index?: unknown}} Frame one square cell of a sheet, counted from 0 along its rows */

/** @type {Set<string>} */
const broken = new Set();

/**
 * @param {unknown} path as a pack names it, such as "art/lich.png"
 * @param {Frame} [frame]
 * @returns an image; null if the path names none, or it has failed to load
 */
export function packPicture(path, frame) {
  if (typeof path !== 'string' || !path.startsWith('art/') || broken.has(path)) return null;
  const onerror = () => {
    broken.add(path);
    redraw();
  };
  const image = h('img', { key: path, src: `/${path.split('/').map(encodeURIComponent).join('/')}`, alt: '', draggable: 'false', onerror });
  const [columns, index] = [Number(frame?.columns), Number(frame?.index ?? 0)];
  if (!(columns >= 1 && index >= 0)) return image;
  return h('span.sheet-cell', { vars: { columns, column: index % columns, row: Math.floor(index / columns) } }, image);
}
