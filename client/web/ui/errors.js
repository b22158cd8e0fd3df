// What a player is told of a refusal. The server's own message is English, and meant for a client's author.

import { RequestError } from '../../js/src/index.js';
import { lookUp } from '../lib/text.js';
import { mark, translate } from '../lib/words.js';

/** @import { ErrorCode } from '../../js/generated/protocol.js' */

const NEEDS_PASSWORD = mark('This server needs its password to open a room, and that was not it.');
const NO_SUCH_ROOM = mark('No room has that code. Check it with whoever invited you.');
const NOT_UNDERSTOOD = mark('The server did not understand that. Reload the page and try again.');
/** @type {Record<ErrorCode | 'offline', string>} */
const BY_CODE = {
  offline: mark('The server cannot be reached.'),
  moved: mark('The server that hosts this room cannot be reached.'),
  bad_json: mark('That text has characters that the server cannot read.'),
  bad_request: NOT_UNDERSTOOD,
  unknown_type: NOT_UNDERSTOOD,
  test_mode_only: NOT_UNDERSTOOD,
  rate_limited: mark('That was too many tries. Wait a moment.'),
  server_full: mark('The server is full. Try again soon.'),
  room_full: mark('That room is full.'),
  bag_full: mark('The bag is full.'),
  no_such_room: NO_SUCH_ROOM,
  bad_token: mark('That seat does not open any more. Join again, or ask the host to hand it back.'),
  wrong_password: NEEDS_PASSWORD,
  room_locked: mark('That room is locked.'),
  banned: mark('You are banned from here.'),
  paused: mark('The game is paused.'),
  not_in_room: mark('You are not in the room any more. Reload the page.'),
  already_in_room: mark('You are in a room already. Reload the page.'),
  not_seated: mark('Only a player can do that. Take a seat first.'),
  not_host: mark('Only the host can do that.'),
  not_allowed: mark('That is not yours to decide.'),
  seat_in_use: mark('Your seat is open in another window. Continue here to take it back.'),
  wrong_phase: mark('That cannot be done just now.'),
  stale_turn: mark('Something changed meanwhile, so nothing was done. Look again.'),
  not_your_turn: mark('It is not your turn.'),
  no_such_hero: mark('This game has no such hero.'),
  no_such_encounter: mark('This game has no such fight.'),
  no_such_journey: mark('This game has no such journey.'),
  no_such_spell: mark('This hero cannot cast that.'),
  no_such_item: mark('That item is gone, or cannot be used that way.'),
  hands_full: mark('A two-handed weapon leaves no hand free.'),
  bad_target: mark('That move cannot reach that target.'),
  cannot_pay: mark('This hero cannot pay for that.'),
  not_usable: mark('This hero cannot use that.'),
  no_dice: mark('This hero cannot do that with Dice.'),
  dice_full: mark('No more stacks can be held.'),
  cooldown: mark('That is not ready again yet.'),
  storage_failed: mark('The server could not save that, so nothing changed. Try again.'),
};
/** By the field that a `bad_request` names. */
const BY_FIELD = {
  name: mark('A name needs 1 to 24 characters, and something to see.'),
  text: mark('A message needs 1 to 500 characters.'),
  room: NO_SUCH_ROOM,
  password: NEEDS_PASSWORD,
};

/** @param {string} code */
export function explainCode(code) {
  return translate(lookUp(BY_CODE, code) ?? NOT_UNDERSTOOD);
}

/** @param {unknown} error a refusal, or an error of the page's own, whose message is translated already */
export function explain(error) {
  if (!(error instanceof RequestError)) return error instanceof Error ? error.message : String(error);
  const ofField = error.code === 'bad_request' && lookUp(BY_FIELD, /"(\w+)"/.exec(error.message)?.[1]);
  return ofField ? translate(ofField) : explainCode(error.code);
}
