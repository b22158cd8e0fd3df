// A pack's own pictures. One that cannot be shown gives way to the drawn one.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';

/** @type {Set<string>} */
const broken = new Set();

/**
 * @param {unknown} path as a pack names it, such as "art/lich.png"
 * @returns an image; null if the path names none, or it has failed to load
 */
export function packPicture(path) {
  if (typeof path !== 'string' || !path.startsWith('art/') || broken.has(path)) return null;
  const onerror = () => {
    broken.add(path);
    redraw();
  };
  return h('img', { key: path, src: `/${path.split('/').map(encodeURIComponent).join('/')}`, alt: '', draggable: 'false', onerror });
}
