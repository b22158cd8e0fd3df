// Keeps the keyboard useful while controls come and go.

import { find } from '../lib/dom.js';

/** @type {HTMLElement | null} */
let offered = null;

export function isTyping() {
  return document.activeElement?.matches('input:not([type=range], [type=checkbox], [readonly]), select') ?? false;
}

/** On a phone the page scrolls, and what is new is at its top. */
export function scrollToTop() {
  if (!isTyping()) scrollTo(0, 0);
}

/** Where the keyboard starts on this screen. Only what does no harm when pressed is marked `data-start`. */
export function startingPoint() {
  return find('[data-start]') ?? find('main');
}

/** Focuses the starting point when it first appears, unless the player is busy elsewhere. */
export function keepFocus() {
  const start = startingPoint();
  if (start === offered || find('dialog')) return;
  offered = start;
  if (!isTyping() && !document.activeElement?.matches(':is([data-repeat], [data-keeps-focus]):focus-visible')) start?.focus({ preventScroll: true });
}

/** From outside, an arrow leads into the group that has the starting point. */
function enterGroup() {
  const start = startingPoint();
  if (!start?.closest('[data-arrows]') || document.activeElement?.matches('input, [role=log]')) return false;
  /** @type {HTMLElement} */ (start.querySelector('[data-first]') ?? start.querySelector('button') ?? start).focus();
  return true;
}

/**
 * Moves to the nearest button of the focused `data-arrows` group in a direction.
 * @param {number} dx
 * @param {number} dy
 * @returns {boolean} whether the key was used
 */
export function moveFocus(dx, dy) {
  const from = document.activeElement;
  const group = from?.closest('[data-arrows]');
  if (!from?.matches('button') || !group) return enterGroup();
  const origin = from.getBoundingClientRect();
  const ahead = [...group.querySelectorAll('button')].flatMap((button) => {
    const box = button.getBoundingClientRect();
    const [x, y] = [box.left - origin.left, box.top - origin.top];
    const forward = x * dx + y * dy;
    return forward > 8 ? [{ button, distance: forward + 4 * Math.abs(x * dy + y * dx) }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
  return true;
}
