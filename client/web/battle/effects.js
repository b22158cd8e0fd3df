// Short-lived things on stage. With reduced motion the words still appear, and nothing moves.

import { dieFace, icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { build, find, h } from '../lib/dom.js';
import { prefersCalm } from '../lib/settings.js';

/** @import { View } from '../lib/dom.js' */

const POP_MS = 1100;
const STRIKE_MS = 600;
const BURST_MS = 1100;
const SPARKS = 7;
const MAX_EFFECTS = 60;
/** A pop-up is mostly read by then, so the next one may take its place. */
const POP_CROWDING_MS = 300;

/** @param {number} index */
const puppet = (index) => find(`[data-unit="${index}"] .puppet`);

/**
 * @param {View} view
 * @param {number} milliseconds
 */
function spawn(view, milliseconds) {
  const layer = find('.effects');
  if (!layer || layer.childElementCount >= MAX_EFFECTS) return null;
  const element = layer.appendChild(build(view));
  element.style.setProperty('--life', `${milliseconds}ms`);
  setTimeout(() => element.remove(), milliseconds);
  return element;
}

/**
 * @param {number} index
 * @param {View} view
 * @param {number} milliseconds
 */
function spawnOn(index, view, milliseconds) {
  const body = find(`[data-unit="${index}"] .body`)?.getBoundingClientRect();
  const layer = find('.effects')?.getBoundingClientRect();
  if (!body || !layer) return;
  const element = spawn(view, milliseconds);
  element?.style.setProperty('--x', `${body.x + body.width / 2 - layer.x}px`);
  element?.style.setProperty('--y', `${body.y + body.height / 2 - layer.y}px`);
}

/**
 * @param {HTMLElement | null} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
function move(element, frames, duration) {
  if (!prefersCalm()) element?.animate(frames, { duration, easing: 'ease-out' });
}

/**
 * @param {number} index
 * @param {number} pace
 * @param {string} tone
 * @param {string} text
 * @param {string[]} [stamps]
 */
export function popUp(index, pace, tone, text, stamps = []) {
  const now = performance.now();
  let row = 0;
  for (const earlier of document.querySelectorAll(`.pop[data-on="${index}"]`)) {
    if (now - Number(earlier.getAttribute('data-at')) < POP_CROWDING_MS / pace) row++;
    else earlier.remove();
  }
  spawnOn(index, h(`div.pop.${tone}`, { 'data-on': index, 'data-at': now, vars: { row } },
    stamps.map((stamp) => h('span.stamp', { 'data-stamp': stamp }, stamp)), h('b', {}, text)), POP_MS / pace);
}

/**
 * @param {number} count
 * @param {(place: number) => View} picture
 */
function scatter(count, picture) {
  return Array.from({ length: count }, (_, place) =>
    h('span.spark', { vars: { turn: (place + Math.random()) / count, reach: 0.5 + Math.random() / 2 } }, picture(place)));
}

/**
 * @param {number} index
 * @param {string} element
 * @param {number} pace
 */
export function strike(index, element, pace) {
  if (prefersCalm()) return;
  spawnOn(index, h('div.strike', { 'data-element': element }, h('span.blast', {}, icon(element === 'heal' ? 'light' : 'blast')),
    scatter(SPARKS, () => icon(element || 'true'))), STRIKE_MS / pace);
}

/**
 * @param {number} index
 * @param {number} stacks the burst grows with them
 * @param {number} pace
 */
export function diceBurst(index, stacks, pace) {
  if (prefersCalm()) return;
  const power = Math.min(stacks, 60) / 60;
  spawnOn(index, h('div.dice-burst', { vars: { power } }, scatter(4 + Math.round(power * 26), dieFace)), BURST_MS / pace);
  spawn(h('div.flash', { vars: { power } }), STRIKE_MS);
}

/**
 * @param {string} text
 * @param {number} milliseconds
 */
export function banner(text, milliseconds) {
  spawn(h('div.banner', {}, lettering(text)), milliseconds);
}

/** @param {number} pixels */
export function shake(pixels) {
  const swings = [1, -0.9, 0.7, -0.5, 0.3, 0];
  const frames = swings.map((swing, place) => ({ translate: `${swing * pixels}px ${(place % 3 ? -0.5 : 0.5) * swing * pixels}px` }));
  move(find('.field-of-play'), frames, 260 + pixels * 14);
}

/**
 * @param {number} index
 * @param {number} target
 * @param {number} milliseconds there and back
 */
export function lunge(index, target, milliseconds) {
  const from = puppet(index)?.getBoundingClientRect();
  const to = puppet(target)?.getBoundingClientRect();
  if (!from || !to) return;
  const [x, y] = [to.x + to.width / 2 - from.x - from.width / 2, to.bottom - from.bottom];
  const at = (/** @type {number} */ share) => `${x * share}px ${y * share}px`;
  move(puppet(index), [
    { translate: at(0) },
    { translate: at(-0.06), offset: 0.12 },
    { translate: at(0.55), offset: 0.6 },
    { translate: at(0) },
  ], milliseconds);
}

/**
 * @param {number} index
 * @param {number} height 1 is a full jump
 */
export function hop(index, height) {
  move(puppet(index), [{ translate: '0 0' }, { translate: `0 ${-16 * height}%` }, { translate: '0 0' }], 300);
}

/**
 * @param {number} index
 * @param {number} pace
 */
export function flinch(index, pace) {
  move(puppet(index), [
    { filter: 'brightness(4)', translate: '8% 0', scale: '1.12 0.86' },
    { filter: 'brightness(1.5)', translate: '-6% 0', scale: '0.95 1.05' },
    { filter: 'none', translate: '0 0', scale: '1' },
  ], 380 / pace);
}

/**
 * @param {number} index
 * @param {number} pace
 */
export function sidestep(index, pace) {
  move(puppet(index), [{ translate: '0 0' }, { translate: '22% -8%', opacity: 0.6 }, { translate: '0 0' }], 420 / pace);
}
