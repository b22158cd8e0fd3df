// A tab resumes only the seat that it holds itself, so two tabs can be two players. The browser
// remembers them all, to offer them on a later visit.

import { thisBrowser, thisTab } from '../lib/storage.js';

/** @import { Ticket } from '../types.js' */

const MAX_REMEMBERED = 8;

/** @returns {Ticket[]} the latest first */
export function rememberedTickets() {
  const list = thisBrowser.read('tickets');
  return Array.isArray(list) ? list.filter((ticket) => typeof ticket?.token === 'string') : [];
}

/** @param {Ticket} ticket */
function others(ticket) {
  return rememberedTickets().filter(({ token }) => token !== ticket.token);
}

/** @returns {Ticket | null} */
export function heldTicket() {
  return thisTab.read('ticket');
}

/** @param {Ticket} ticket */
export function holdTicket(ticket) {
  thisTab.write('ticket', ticket);
  if (ticket.seat >= 0) thisBrowser.write('tickets', [ticket, ...others(ticket)].slice(0, MAX_REMEMBERED));
}

export function releaseTicket() {
  thisTab.write('ticket', null);
}

/** @param {Ticket} ticket */
export function forgetTicket(ticket) {
  thisBrowser.write('tickets', others(ticket));
}
