import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { capitalise, lookUp } from '../lib/text.js';
import { Refusal } from '../net/link.js';
import { iconButton } from './widgets.js';

const SHOWN_MS = 5000;
const NEEDS_PASSWORD = 'This server needs its password to open a room, and that was not it.';
const NO_SUCH_ROOM = 'No room has that code. Check it with whoever invited you.';
const NOT_UNDERSTOOD = 'The server did not understand that. Reload the page and try again.';
/** Where a player needs other words than a client's author; the rest keep the server's message. */
const PLAIN_WORDS = {
  no_such_room: NO_SUCH_ROOM,
  room_full: 'That room is full.',
  room_locked: 'That room is locked.',
  banned: 'You are banned from here.',
  wrong_password: NEEDS_PASSWORD,
  server_full: 'The server is full. Try again soon.',
  rate_limited: 'That was too many tries. Wait a moment.',
  storage_failed: 'The server could not save that, so nothing changed. Try again.',
  not_in_room: 'You are not in the room any more. Reload the page.',
  already_in_room: 'You are in a room already. Reload the page.',
  bad_json: 'That text has characters that the server cannot read.',
  unknown_type: NOT_UNDERSTOOD,
};
/** By the field that a `bad_request` names. */
const PLAIN_FIELDS = {
  name: 'A name needs 1 to 24 characters, and something to see.',
  text: 'A message needs 1 to 500 characters.',
  room: NO_SUCH_ROOM,
  password: NEEDS_PASSWORD,
};

let message = '';
/** The message has been on a screen. */
let seen = false;
let timer = 0;
let announcement = '';

/** @param {string} text */
export function notify(text) {
  message = text;
  seen = false;
  clearTimeout(timer);
  if (text) timer = setTimeout(notify, SHOWN_MS, '');
  redraw();
}

/**
 * A message stays behind with the screen that it was about.
 * @param {boolean} newScreen
 */
export function settleToast(newScreen) {
  if (newScreen && seen && message) notify('');
  else seen = true;
}

/** @param {string} text the operator's words, which stay until they are put away */
export function announce(text) {
  announcement = text;
  redraw();
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) return capitalise(error instanceof Error ? error.message : String(error));
  if (error.code === 'bad_request') return lookUp(PLAIN_FIELDS, /"(\w+)"/.exec(error.message)?.[1]) ?? NOT_UNDERSTOOD;
  return lookUp(PLAIN_WORDS, error.code) ?? capitalise(error.message);
}

/** @param {unknown} error */
export function complain(error) {
  notify(explain(error));
  return false;
}

export function toast() {
  return h('div.toasts', { role: 'status' },
    announcement && h('div.toast.announcement', {},
      h('p', {}, h('small', {}, 'From the server'), h('bdi', {}, announcement)),
      iconButton('close', 'Put the announcement away', () => announce(''))),
    message && h('p.toast', { key: message }, message));
}
