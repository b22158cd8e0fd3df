// The picture and colour that stand for an element, a move or an item: the pack's, or else a drawn one.

import { h } from '../lib/dom.js';
import { elementName, elementOf } from '../lib/terms.js';
import { lookUp, seededBy } from '../lib/text.js';
import { hasIcon, icon } from './icons.js';
import { packPicture } from './pictures.js';

/** @import { View } from '../lib/dom.js' */
/** @import { Frame } from './pictures.js' */

/** @typedef {{picture: View, color: string}} Emblem */
/** @typedef {{name: string, icon?: unknown, extra?: {iconFrame?: Frame}}} Pictured an entry of the catalog */

const NEUTRAL = '#c9bfdc';
const COLORS = {
  weapon: '#f2a9a0',
  hex: '#bb8cff',
  heal: 'var(--green)',
  boon: '#ffd98a',
  item: '#ff9ccb',
  offhand: 'var(--blue)',
  baton: 'var(--gold)',
  star: 'var(--gold)',
  blast: 'var(--gold)',
};

/** @param {Pictured | undefined} entry */
function ownIcon(entry) {
  const image = packPicture(entry?.icon, entry?.extra?.iconFrame);
  if (image) return h('span.icon.pictured', {}, image);
  return typeof entry?.icon === 'string' && hasIcon(entry.icon) ? icon(entry.icon) : null;
}

/**
 * @param {Pictured | undefined} entry
 * @param {string} [otherwise] the icon to draw if the entry has none
 */
export function entryIcon(entry, otherwise) {
  return ownIcon(entry) ?? (otherwise === undefined ? null : icon(otherwise));
}

/**
 * @param {string} name of a drawn icon
 * @returns {Emblem}
 */
export function drawnEmblem(name) {
  return { picture: icon(name), color: lookUp(COLORS, name) ?? NEUTRAL };
}

/**
 * Without an icon or a colour, an element is told from the others by its initial and a hue from its name.
 * @param {string} key
 * @param {string} [otherwise] a drawn icon to use in place of the initial
 * @returns {Emblem}
 */
export function elementEmblem(key, otherwise) {
  const element = elementOf(key);
  const picture = entryIcon(element, hasIcon(key) ? key : otherwise) ?? h('span.icon.initial', { 'aria-hidden': true }, [...elementName(key)][0]);
  return { picture, color: element?.color || `hsl(${Math.floor(seededBy(key)() * 360)} 75% 76%)` };
}

/** @param {string} key */
export function elementIcon(key) {
  const { picture, color } = elementEmblem(key);
  const name = elementName(key);
  return h('span.element', { title: name, role: 'img', 'aria-label': name, vars: { element: color } }, picture);
}
