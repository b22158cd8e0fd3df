// A tab resumes only the seat that it holds itself, so two tabs can be two players. The browser
// remembers them all, to offer them on a later visit.

import { thisBrowser, thisTab } from '../lib/storage.js';

/** @import { Room } from '../types.js' */

/**
 * What it takes to get back into a room, and what tells it from the others.
 * @typedef {object} Ticket
 * @property {string} room
 * @property {string} token
 * @property {number} seat -1 for a spectator, and for a seat's link that has not been tried yet
 * @property {string} name "" for such a link
 * @property {string} hero
 * @property {number} [level] this and the rest are missing from a ticket of release 1
 * @property {string[]} [friends]
 * @property {number} [bots]
 * @property {string} [day] of the last visit, as an ISO date and time
 * @property {{reason: string, at: number}} [refused] why, and since when, it has opened nothing
 */

/** A refusal may only mean that the server was started on the wrong database. Rooms are kept for 30 days by default. */
const KEEP_REFUSED_MS = 180 * 24 * 3600 * 1000;
const FORMAT = 2;

/**
 * @param {unknown} list
 * @returns {Ticket[]}
 */
function sound(list) {
  return Array.isArray(list) ? list.filter((ticket) => typeof ticket?.token === 'string' && typeof ticket.room === 'string') : [];
}

/** @returns {Ticket[]} the latest first */
export function rememberedTickets() {
  const tickets = sound(thisBrowser.read('seats')?.tickets);
  // Release 1 keeps a bare list under another name, and a tab of it that is still open would cut ours to eight.
  const inherited = sound(thisBrowser.read('tickets')).filter(({ token }) => !tickets.some((ticket) => ticket.token === token));
  return [...tickets, ...inherited].filter(({ refused }) => !refused || Date.now() - refused.at < KEEP_REFUSED_MS);
}

/** @param {Ticket[]} tickets */
function remember(tickets) {
  if (thisBrowser.write('seats', { format: FORMAT, tickets })) thisBrowser.write('tickets', null);
}

/**
 * Whether a ticket should open its room, provided that the room is there.
 * @param {Ticket} ticket
 */
function isGood({ refused }) {
  return !refused || refused.reason === 'no_such_room';
}

/** @param {string} room */
export function ticketsFor(room) {
  return rememberedTickets().filter((ticket) => ticket.room === room && isGood(ticket));
}

/** @returns {Ticket | null} */
export function heldTicket() {
  return thisTab.read('ticket');
}

/** @param {Ticket | null} ticket */
export function holdTicket(ticket) {
  thisTab.write('ticket', ticket);
}

/**
 * Saves a ticket that has just worked, with what the room says of its seat.
 * @param {Ticket} ticket
 * @param {Room} room
 */
export function stampTicket(ticket, { seats }) {
  const before = JSON.stringify(ticket);
  const me = seats.find(({ seat }) => seat === ticket.seat);
  const bots = seats.filter(({ presence }) => presence === 'bot');
  const friends = seats.filter((seat) => seat !== me && !bots.includes(seat)).map(({ name }) => name);
  const day = `${new Date().toISOString().slice(0, 'YYYY-MM-DDTHH:MM'.length)}Z`;
  Object.assign(ticket, me && { name: me.name, hero: me.hero, level: me.level }, { friends, bots: bots.length, day, refused: undefined });
  if (JSON.stringify(ticket) === before) return;
  holdTicket(ticket);
  // A seat has one token at a time, and this ticket stands in for those that the room has disowned.
  const outdated = (/** @type {Ticket} */ other) => other.room === ticket.room && (other.seat === ticket.seat || !isGood(other));
  if (me) remember([ticket, ...rememberedTickets().filter((other) => !outdated(other))]);
}

/**
 * @param {Ticket} ticket
 * @param {string} reason
 */
export function markRefused({ token }, reason) {
  remember(rememberedTickets().map((ticket) =>
    (ticket.token === token ? { ...ticket, refused: { reason, at: ticket.refused?.at ?? Date.now() } } : ticket)));
}

/** @param {Ticket} ticket */
export function forgetTicket({ token }) {
  remember(rememberedTickets().filter((ticket) => ticket.token !== token));
}
