// A copy of the saved seats in a cookie that the server sets. Safari erases whatever a script
// stored after seven days without a visit, and leaves such a cookie alone.

import { fetchJson } from '../lib/fetch.js';
import { thisBrowser } from '../lib/storage.js';
import { adoptKey, browserKey } from './keys.js';
import { adoptTickets, isGood, rankedTickets } from './tickets.js';

/** @import { Ticket } from './tickets.js' */

/** @typedef {[room: string, token: string, seat: number, name: string, hero: string, level: number, match: number, key: string]} Row */

/** Cookies ignore ports, so the path keeps two servers of one host apart. */
const PATH = `/seats/${location.port || 0}`;
const FORMAT = 1;
const MAX_BYTES = 2400;

/** What this page last put there. */
let sent = '';
let queue = Promise.resolve();

/**
 * @param {Ticket} ticket
 * @returns {Row}
 */
const rowOf = ({ room, token, seat, name, hero, level = 0, match, key = '' }) => [room, token, seat, name, hero, level, Number(Boolean(match)), key];

/**
 * @param {Row} row
 * @returns {Ticket}
 */
const ticketOf = ([room, token, seat, name, hero, level, match, key]) => ({ room, token, seat, name, hero, level, match: Boolean(match), key: key || undefined });

/** The seats that matter least are left out. The key still leads to them, given their room's code. */
function contents() {
  /** @type {Row[]} */
  const rows = [];
  const text = () => JSON.stringify([FORMAT, browserKey, rows]);
  for (const ticket of rankedTickets().filter(isGood)) {
    rows.push(rowOf(ticket));
    if (new Blob([text()]).size <= MAX_BYTES) continue;
    rows.pop();
    break;
  }
  return text();
}

/**
 * Reads the cookie only into a storage that has not read it before, so that a forgotten seat stays forgotten.
 * @returns whether the storage now holds all that the cookie does, which may then be overwritten
 */
async function restore() {
  if (thisBrowser.read('restored')) return true;
  const [format, key, rows] = (await fetchJson(PATH)) ?? [FORMAT, browserKey, []];
  if (format !== FORMAT) return false;
  adoptKey(key);
  return adoptTickets(rows.map(ticketOf)) && thisBrowser.write('restored', true);
}

/** @param {boolean} changed */
async function exchange(changed) {
  if (!(await restore()) || !(changed || sent || rankedTickets().length)) return;
  const body = contents();
  if (body !== sent && (await fetch(PATH, { method: 'PUT', body, keepalive: true })).ok) sent = body;
}

/**
 * Brings the storage and the cookie into agreement, and renews the cookie. After a failure the next call tries again.
 * @param {boolean} [changed] without a change, a visitor who has no seat gets no cookie
 */
export function syncSeats(changed = false) {
  queue = queue.then(() => exchange(changed)).catch(() => {});
  return queue;
}
