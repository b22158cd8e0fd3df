// A tab resumes only the seat that it holds itself, so two tabs can be two players. The browser
// remembers them all, to offer them on a later visit.

import { thisBrowser, thisTab } from '../lib/storage.js';

/** @import { State } from '../../js/generated/protocol.js' */

/**
 * What it takes to get back into a room, and what tells it from the others.
 * @typedef {object} Ticket
 * @property {string} room
 * @property {string} token
 * @property {number} seat -1 for a spectator, and for a seat's link that has not been tried yet
 * @property {string} name "" for such a link
 * @property {string} hero
 * @property {string} [key] that of a second player in this browser
 * @property {number} [level] this and the rest are missing from a ticket that version 0.1.0 saved
 * @property {boolean} [match]
 * @property {string} [returnurl]
 * @property {boolean} [finished] a match's
 * @property {string[]} [friends]
 * @property {number} [bots]
 * @property {string} [day] of the last visit, as an ISO date and time
 * @property {{reason: string, at: number}} [refused] why, and since when, it has opened nothing
 */

/** A refusal may only mean that the server was started on the wrong database. */
const KEEP_REFUSED_MS = 180 * 24 * 3600 * 1000;
const FORMAT = 2;

let onChange = () => {};

/** @param {() => void} listener */
export function watchTickets(listener) {
  onChange = listener;
}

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
  // Version 0.1.0 keeps a bare list under another name, and a tab of it that is still open would cut ours to eight.
  const inherited = sound(thisBrowser.read('tickets')).filter(({ token }) => !tickets.some((ticket) => ticket.token === token));
  return [...tickets, ...inherited].filter(({ refused }) => !refused || Date.now() - refused.at < KEEP_REFUSED_MS);
}

/** The seat last played, then parties before games with bots, and last those that were refused. */
export function rankedTickets() {
  const tickets = rememberedTickets();
  const rank = (/** @type {Ticket} */ ticket) => (ticket.refused ? 3 : ticket === tickets[0] ? 0 : ticket.friends?.length === 0 ? 2 : 1);
  return [...tickets].sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {Ticket[]} tickets
 * @returns whether they were stored
 */
function remember(tickets) {
  const stored = thisBrowser.write('seats', { format: FORMAT, tickets });
  if (stored) thisBrowser.write('tickets', null);
  onChange();
  return stored;
}

/**
 * Adds those of seats that have no ticket here.
 * @param {Ticket[]} copies
 * @returns whether all are now stored
 */
export function adoptTickets(copies) {
  const known = rememberedTickets();
  const missing = sound(copies).filter((copy) => !known.some(({ room, seat }) => room === copy.room && seat === copy.seat));
  return missing.length === 0 || remember([...known, ...missing]);
}

/**
 * Whether a ticket should open its room, provided that the room is there.
 * @param {Ticket} ticket
 */
export function isGood({ refused }) {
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
 * Saves a ticket that has just worked, with what the room says of its seat. Once a match has
 * ended there is nothing to continue, and only this tab keeps its ticket.
 * @param {Ticket} ticket
 * @param {Pick<State, 'room' | 'battle'>} state
 */
export function stampTicket(ticket, { room: { seats, match, returnurl }, battle }) {
  const before = JSON.stringify(ticket);
  const me = seats.find(({ seat }) => seat === ticket.seat);
  const bots = seats.filter(({ presence }) => presence === 'bot');
  const others = seats.filter((seat) => seat !== me && !bots.includes(seat));
  const friends = others.map(({ name }) => name);
  const day = `${new Date().toISOString().slice(0, 'YYYY-MM-DDTHH:MM'.length)}Z`;
  const finished = match && Boolean(battle?.outcome);
  Object.assign(ticket, me && { name: me.name, hero: me.hero, level: me.level },
    { friends, bots: bots.length, day, refused: undefined, match }, match && { returnurl, finished });
  if (JSON.stringify(ticket) === before) return;
  holdTicket(ticket);
  // This ticket stands in for the seat's earlier ones. Those that the room has disowned go too, or
  // this tab could write back a seat that another tab has just given up.
  const stillTaken = (/** @type {Ticket} */ other) => isGood(other) && others.some(({ seat }) => seat === other.seat);
  const outdated = (/** @type {Ticket} */ other) => other.room === ticket.room && !stillTaken(other);
  if (me) remember([...(finished ? [] : [ticket]), ...rememberedTickets().filter((other) => !outdated(other))]);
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
