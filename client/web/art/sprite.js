// Finds a creature's drawing and turns it into a cut-paper figure or a portrait.

import { h } from '../lib/dom.js';
import { lookUp, seededBy } from '../lib/text.js';
import { catalog } from '../net/catalog.js';
import { BEASTS } from './beasts.js';
import { BOSSES } from './bosses.js';
import { FOLK } from './folk.js';
import { HEROES } from './heroes.js';
import { ODDITIES } from './oddities.js';
import { INK, PAPER, palette } from './palette.js';
import { packPicture } from './pictures.js';
import { SPIRITS } from './spirits.js';
import { stranger } from './stranger.js';

/** @import { View } from '../lib/dom.js' */
/** @import { Drawing, Layer } from './paths.js' */

/** @type {Record<string, Drawing>} */
export const DRAWINGS = { ...HEROES, ...BEASTS, ...FOLK, ...SPIRITS, ...ODDITIES, ...BOSSES };

const OUTLINE = 2.4;
const PAPER_EDGE = 7;
const MAX_CACHED = 400;

/** @type {Map<string, {figure: View, portrait: View}>} */
const cache = new Map();

/** @param {string} creature */
export function hueOf(creature) {
  const hue = catalog.find('creatures', creature)?.extra?.hue;
  return typeof hue === 'number' ? hue : Math.floor(seededBy(creature)() * 360);
}

/** @param {string} creature */
export function sizeOf(creature) {
  return String(catalog.find('creatures', creature)?.size ?? 'medium').toLowerCase();
}

/**
 * @param {Layer} layer
 * @param {object} look
 */
function path({ d, mirrored }, look) {
  return h('path', { d, transform: mirrored ? 'matrix(-1 0 0 1 120 0)' : undefined, ...look });
}

/** @type {(stroke: string, width: number, fill?: string) => object} */
const stroked = (stroke, width, fill = 'none') => ({ stroke, fill, 'stroke-width': width });

/** @param {Layer} layer */
function paperEdge(layer) {
  if (layer.kind === 'shape') return [path(layer, stroked(PAPER, PAPER_EDGE, PAPER))];
  return layer.kind === 'limb' ? [path(layer, stroked(PAPER, layer.width + OUTLINE + PAPER_EDGE))] : [];
}

/**
 * @param {Layer} layer
 * @param {string} colour
 */
function painted(layer, colour) {
  switch (layer.kind) {
    case 'shape':
      return [path(layer, stroked(INK, OUTLINE, colour))];
    case 'limb':
      return [path(layer, stroked(INK, layer.width + 2 * OUTLINE)), path(layer, stroked(colour, layer.width))];
    case 'line':
      return [path(layer, stroked(colour, layer.width))];
    default:
      return [path(layer, { fill: colour, class: layer.kind === 'eye' && !layer.mirrored ? 'eye' : undefined })];
  }
}

/**
 * @param {Drawing} drawing
 * @param {number} hue
 */
function draw({ face: [x, y, size], floats = false, layers }, hue) {
  const paints = palette(hue);
  const colours = h('g', {}, layers.flat().flatMap((layer) => painted(layer, paints[layer.paint] ?? layer.paint)));
  const edge = h('g', {}, layers.flat().flatMap(paperEdge));
  return {
    figure: h('span.figure', { classes: { floats } }, h('svg', { viewBox: '0 0 120 120', 'aria-hidden': true }, edge, colours)),
    portrait: h('span.portrait', { vars: { hue } },
      h('svg', { viewBox: `${x - size / 2} ${y - size / 2} ${size} ${size}`, 'aria-hidden': true }, colours)),
  };
}

/**
 * A creature without a `sprite` borrows one that its name mentions ("Dire Wolf"), or gets a new body.
 * @param {string} creature
 */
function drawingsOf(creature) {
  const hue = hueOf(creature);
  const sprite = [String(catalog.find('creatures', creature)?.sprite), ...creature.toLowerCase().split(/[^a-z]+/)].find((word) => lookUp(DRAWINGS, word));
  const key = `${hue} ${sprite ?? `?${creature}`}`;
  if (cache.size > MAX_CACHED) cache.clear();
  const found = cache.get(key) ?? draw(lookUp(DRAWINGS, sprite) ?? stranger(creature), hue);
  cache.set(key, found);
  return found;
}

/** @param {string} creature */
function picturesOf(creature) {
  const entry = catalog.find('creatures', creature);
  const { spriteFrame, portraitFrame, mirror, hueShift } = entry?.extra ?? {};
  const body = packPicture(entry?.sprite, spriteFrame);
  return {
    body: body && h('span.body-picture', { classes: { mirrored: mirror === true }, vars: { shift: `${Number(hueShift) || 0}deg` } }, body),
    face: packPicture(entry?.portrait, portraitFrame),
    drawn: Boolean(lookUp(DRAWINGS, entry?.sprite)),
  };
}

/**
 * A creature that has only a `portrait` stands on the battlefield as a card with it.
 * @param {string} creature
 */
export function figure(creature) {
  const { body, face, drawn } = picturesOf(creature);
  if (body) return h('span.figure', {}, body);
  return face && !drawn ? h('span.figure', {}, h('span.face-card', {}, face)) : drawingsOf(creature).figure;
}

/** @param {string} creature */
export function portrait(creature) {
  const { body, face } = picturesOf(creature);
  return face || body ? h('span.portrait', { vars: { hue: hueOf(creature) } }, face ?? body) : drawingsOf(creature).portrait;
}
