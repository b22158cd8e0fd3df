// The seats that this browser has saved.

import { portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { listed, lookUp, plural } from '../lib/text.js';
import { forgetTicket, rememberedTickets } from '../net/tickets.js';
import { confirmFirst } from '../ui/confirm.js';
import { openDialog } from '../ui/dialog.js';
import { iconButton } from '../ui/widgets.js';

/** @import { App } from '../app.js' */
/** @import { Ticket } from '../net/tickets.js' */

const MAX_OFFERED = 3;
const REFUSALS = { no_such_room: 'Not found last time', kicked: 'You were removed', room_closed: 'The room was closed' };

/** @param {Ticket} ticket */
function company({ friends, bots }) {
  if (!friends) return '';
  const names = [...friends, ...(bots ? [plural(bots, 'bot')] : [])];
  return names.length ? `with ${listed(names)}` : 'alone';
}

/** @param {Ticket} ticket */
function heroOf({ level, hero }) {
  return level ? `Level ${level} ${hero}` : hero;
}

/**
 * @param {App} app
 * @param {Ticket} ticket
 * @param {boolean} [first] the keyboard starts here
 */
export function seatStub(app, ticket, first) {
  const { room, name, hero, day, refused } = ticket;
  return h('button.stub', { key: ticket.token, classes: { refused }, 'data-start': first, onclick: () => app.resume(ticket) },
    portrait(hero),
    h('span.stub-text', {},
      h('b', {}, 'Continue as ', h('bdi', {}, name)),
      h('small', {}, `${heroOf(ticket)} ${company(ticket)}`),
      refused && h('em', {}, lookUp(REFUSALS, refused.reason) ?? 'Refused last time')),
    h('span.stub-end', {},
      h('code', {}, room),
      day && h('time', { datetime: day }, new Date(day).toLocaleDateString(undefined, { day: 'numeric', month: 'short' }))));
}

/** The seat last played, then parties before games with bots, and last those that were refused. */
function byPromise() {
  const tickets = rememberedTickets();
  const rank = (/** @type {Ticket} */ ticket) => (ticket.refused ? 3 : ticket === tickets[0] ? 0 : ticket.friends?.length === 0 ? 2 : 1);
  return [...tickets].sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {App} app
 * @param {Ticket} ticket
 */
function askToForget(app, ticket) {
  const loses = ['This browser loses its link to ', h('bdi', {}, ticket.name), ` (${heroOf(ticket)}) in room ${ticket.room}. `,
    'Without the room’s code or a friend in it, you cannot get back.'];
  confirmFirst({ title: 'Forget this seat?', loses, action: 'Forget it' }, () => {
    forgetTicket(ticket);
    if (rememberedTickets().length) openSavedSeats(app);
  });
}

/** @param {App} app */
function openSavedSeats(app) {
  openDialog('Saved seats', () => h('ul.saved', {}, byPromise().map((ticket) =>
    h('li', { key: ticket.token }, seatStub(app, ticket), iconButton('close', `Forget the seat in room ${ticket.room}`, () => askToForget(app, ticket))))));
}

/** @param {App} app */
export function savedSeats(app) {
  const tickets = byPromise();
  return tickets.length > 0 && h('div.saved', {},
    tickets.slice(0, MAX_OFFERED).map((ticket, place) => seatStub(app, ticket, place === 0 && !ticket.refused)),
    h('button.link', { onclick: () => openSavedSeats(app) }, `All saved seats (${tickets.length})`));
}
