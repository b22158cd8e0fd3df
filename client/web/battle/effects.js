// Short-lived things on the battlefield. With reduced motion the words still appear, and nothing moves.

import { dieFace, icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { build, find, h } from '../lib/dom.js';
import { prefersCalm } from '../lib/settings.js';

/** @import { Emblem } from '../art/emblems.js' */
/** @import { View } from '../lib/dom.js' */

/** @typedef {[tone: string, text: string]} Stamp */

const POP_MS = 1100;
const STRIKE_MS = 600;
const BURST_MS = 1100;
const SPARKS = 7;
const MAX_EFFECTS = 60;
/** A pop-up is mostly read by then, so the next one may take its place. */
const POP_CROWDING_MS = 300;
/** Tells our movements from the style sheets'. */
const SCRIPTED = 'scripted';

/** @param {number} index */
const puppet = (index) => find(`[data-unit="${index}"] .puppet`);

/**
 * @param {View} view
 * @param {number} milliseconds
 */
export function spawn(view, milliseconds) {
  const layer = find('.effects');
  if (!layer || layer.childElementCount >= MAX_EFFECTS) return null;
  const element = layer.appendChild(build(view));
  element.style.setProperty('--life', `${milliseconds}ms`);
  setTimeout(() => element.remove(), milliseconds);
  return element;
}

export function clearEffects() {
  find('.effects')?.replaceChildren();
  for (const animation of find('.battlefield')?.getAnimations({ subtree: true }) ?? []) if (animation.id === SCRIPTED) animation.cancel();
}

/** @param {number} index */
export function centreOf(index) {
  const body = find(`[data-unit="${index}"] .body`)?.getBoundingClientRect();
  const layer = find('.effects')?.getBoundingClientRect();
  return body && layer ? { x: body.x + body.width / 2 - layer.x, y: body.y + body.height / 2 - layer.y } : null;
}

/**
 * @param {number} index
 * @param {View} view
 * @param {number} milliseconds
 */
function spawnOn(index, view, milliseconds) {
  const centre = centreOf(index);
  const element = centre && spawn(view, milliseconds);
  element?.style.setProperty('--x', `${centre?.x}px`);
  element?.style.setProperty('--y', `${centre?.y}px`);
}

/**
 * @param {HTMLElement | null} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @param {number} [delay]
 */
function move(element, frames, duration, delay = 0) {
  if (!prefersCalm()) element?.animate(frames, { id: SCRIPTED, duration, delay, easing: 'ease-out' });
}

/**
 * @param {number} index
 * @param {number} pace
 * @param {string} tone
 * @param {string} text
 * @param {Stamp[]} [stamps]
 */
export function popUp(index, pace, tone, text, stamps = []) {
  const now = performance.now();
  let row = 0;
  for (const earlier of document.querySelectorAll(`.pop[data-on="${index}"]`)) {
    if (now - Number(earlier.getAttribute('data-at')) < POP_CROWDING_MS / pace) row++;
    else earlier.remove();
  }
  spawnOn(index, h(`div.pop.${tone}`, { 'data-on': index, 'data-at': now, vars: { row } },
    stamps.map(([stamp, words]) => h('span.stamp', { 'data-stamp': stamp }, words)), h('b', {}, text)), POP_MS / pace);
}

/**
 * @param {number} count
 * @param {(place: number) => View} picture
 */
export function scatter(count, picture) {
  return Array.from({ length: count }, (_, place) =>
    h('span.spark', { vars: { turn: (place + Math.random()) / count, reach: 0.5 + Math.random() / 2 } }, picture(place)));
}

/**
 * @param {number} index
 * @param {Emblem} emblem its sparks
 * @param {number} pace
 * @param {string} [blast] the icon that flares up
 */
export function strike(index, { picture, color }, pace, blast = 'blast') {
  if (prefersCalm()) return;
  spawnOn(index, h('div.strike', { vars: { element: color } }, h('span.blast', {}, icon(blast)), scatter(SPARKS, () => picture)), STRIKE_MS / pace);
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
  flash(power);
}

/** @param {number} power 0 to 1 */
export function flash(power) {
  if (!prefersCalm()) spawn(h('div.flash', { vars: { power } }), STRIKE_MS);
}

/**
 * @param {string} text
 * @param {number} milliseconds
 */
export function banner(text, milliseconds) {
  spawn(h('div.banner', {}, lettering(text)), milliseconds);
}

/**
 * @param {number} pixels
 * @param {number} [delay]
 */
export function shake(pixels, delay = 0) {
  const swings = [1, -0.9, 0.7, -0.5, 0.3, 0];
  const frames = swings.map((swing, place) => ({ translate: `${swing * pixels}px ${(place % 3 ? -0.5 : 0.5) * swing * pixels}px` }));
  move(find('.field-of-play'), frames, 260 + pixels * 14, delay);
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
 * Runs to a spot, vanishes there, and drops back into place.
 * @param {number} index
 * @param {{x: number, y: number}} spot
 * @param {number} delay
 * @param {number} milliseconds
 */
export function charge(index, spot, delay, milliseconds) {
  const from = centreOf(index);
  if (!from) return;
  const translate = `${spot.x - from.x}px ${spot.y - from.y}px`;
  move(puppet(index), [
    { translate: '0 0' },
    { translate, opacity: 1, offset: 0.3 },
    { translate, opacity: 0, offset: 0.34 },
    { translate: '0 -60%', opacity: 0, offset: 0.96 },
    { translate: '0 0', opacity: 1 },
  ], milliseconds, delay);
}

/**
 * @param {number} index
 * @param {number} milliseconds
 */
export function emerge(index, milliseconds) {
  move(puppet(index), [
    { filter: 'brightness(0)', scale: '0.3 0' },
    { filter: 'brightness(0)', scale: '0.9 1.25', offset: 0.45 },
    { filter: 'brightness(4)', scale: '1.2 1.1', offset: 0.7 },
    { filter: 'none', scale: '1' },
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
