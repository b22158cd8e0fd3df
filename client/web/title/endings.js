// What a player is told when a visit ends without their asking, or a seat does not open.

import { lookUp } from '../lib/text.js';
import { mark, t, translate } from '../lib/words.js';
import { explainCode } from '../ui/errors.js';

/** @import { Ticket } from '../net/tickets.js' */

/** @typedef {{text: string, match: boolean, returnurl?: string}} Farewell */

const ENDINGS = {
  kicked: mark('The host removed you from the room.'),
  room_closed: mark('The room was closed.'),
  no_such_room: mark('This server does not have that room. A saved seat is kept, in case the room comes back.'),
  bad_request: mark('That link is damaged. Ask for it again.'),
};

/** @param {string} reason that of a `bye`, or an error's code */
export function endingNotice(reason) {
  return translate(lookUp(ENDINGS, reason)) || explainCode(reason === 'replaced' ? 'seat_in_use' : reason);
}

/**
 * A match has no host to ask and no way to join again, and a link that never opened may be a match's.
 * @param {Ticket} ticket one that the server has refused
 * @param {string} reason
 * @returns {Farewell | null} null for the seat of an ordinary room
 */
export function farewellOf({ match, finished, returnurl, name }, reason) {
  if (!name) return { text: t('This link opens no seat any more. Ask for a new one where you got it.'), match: false };
  if (!match) return null;
  const farewell = (/** @type {string} */ text) => ({ text, match, returnurl });
  if (finished) return farewell(t('This match is over.'));
  if (reason === 'room_closed') return farewell(t('This match was called off.'));
  return farewell(reason === 'no_such_room' ? t('This match is over, or was called off.') : t('This link no longer opens your seat in the match.'));
}
