// One press does one thing. The second half of a double click, a double tap or a held key would land
// on whatever took the first control's place, so it lands nowhere. Controls that are meant to be
// drummed on are marked `data-repeat`.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';

const SHIELD_MS = 400;
/** A dialog counts because a click beside its sheet closes it. */
const CONTROLS = 'button, a, summary, label, dialog';

/** @type {{x: string, y: string} | null} */
let shielded = null;
/** @type {Element | null} */
let pressed = null;
let timer = 0;

/** @param {Event} event */
function controlOf({ target }) {
  const control = target instanceof Element && !target.matches('input, select') ? target.closest(CONTROLS) : null;
  return control?.matches('dialog') && control !== target ? null : control;
}

/** @param {MouseEvent} event */
function isEcho(event) {
  const control = controlOf(event);
  if (event.target instanceof Element && event.target.matches('.shield')) return true;
  // The system's own idea of a double click may be slower than the shield.
  return event.detail > 1 && control !== null && !(control === pressed && control.matches('[data-repeat]'));
}

/** @param {{x: string, y: string} | null} place */
function shieldAt(place) {
  shielded = place;
  clearTimeout(timer);
  if (place) timer = setTimeout(shieldAt, SHIELD_MS, null);
  redraw();
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (isEcho(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail > 0) {
    pressed = controlOf(event);
    // A touch screen may count no taps, hence a real thing under the finger.
    if (pressed?.matches(':not([data-repeat], label)')) shieldAt({ x: `${event.clientX}px`, y: `${event.clientY}px` });
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const presses = event.key === 'Enter' || (event.key === ' ' && controlOf(event));
  if (event.repeat && presses && !controlOf(event)?.matches('[data-repeat]')) event.preventDefault();
}

export function guardClicks() {
  addEventListener('click', onClick, true);
  addEventListener('mousedown', (event) => isEcho(event) && event.preventDefault(), true);
  addEventListener('keydown', onKey, true);
}

export function shield() {
  return shielded && h('div.shield', { vars: shielded });
}
