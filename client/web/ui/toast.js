import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { capitalise, lookUp } from '../lib/text.js';
import { Refusal } from '../net/link.js';

const SHOWN_MS = 5000;
/** Where a player needs other words than a client's author; the rest keep the server's message. */
const PLAIN_WORDS = {
  no_such_room: 'No room has that code. Check it with whoever invited you.',
  room_full: 'That room is full.',
  room_locked: 'The host has locked that room.',
  wrong_password: 'This server needs its password to open a room, and that was not it.',
  storage_failed: 'The server could not save that, so nothing changed. Try again.',
};

let message = '';
let timer = 0;

/** @param {string} text */
export function notify(text) {
  message = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(notify, SHOWN_MS, '');
  redraw();
}

/** @param {unknown} error */
export function explain(error) {
  const plain = error instanceof Refusal ? lookUp(PLAIN_WORDS, error.code) : undefined;
  return plain ?? capitalise(error instanceof Error ? error.message : String(error));
}

/** @param {unknown} error */
export function complain(error) {
  notify(explain(error));
  return false;
}

export function toast() {
  return h('div.toasts', { role: 'status' }, message && h('p.toast', { key: message }, message));
}
