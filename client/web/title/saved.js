// The seats that this browser has saved.

import { portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { lookUp } from '../lib/text.js';
import { dateTime, listed, mark, rich, t, tn, translate } from '../lib/words.js';
import { forgetTicket, rankedTickets, rememberedTickets } from '../net/tickets.js';
import { confirmFirst } from '../ui/confirm.js';
import { openDialog } from '../ui/dialog.js';
import { iconButton, playerName } from '../ui/widgets.js';

/** @import { App } from '../app.js' */
/** @import { Session } from '../net/session.js' */
/** @import { Ticket } from '../net/tickets.js' */

const MAX_OFFERED = 3;
/** A room that is gone counts as a wrong guess, of which an address has few. */
const MAX_CHECKED_MATCHES = 5;
const REFUSALS = { no_such_room: mark('Not found last time'), kicked: mark('You were removed'), room_closed: mark('The room was closed') };

/** @param {Ticket} ticket */
function heroAndCompany({ level, hero, friends, bots }) {
  if (!level) return translate(hero);
  const names = [...friends ?? [], ...(bots ? [tn(bots, '{count} bot', '{count} bots')] : [])];
  const values = { level, hero: translate(hero), names: listed(names) };
  if (names.length) return t('Level {level} {hero} with {names}', values);
  return friends ? t('Level {level} {hero} alone', values) : t('Level {level} {hero}', values);
}

/**
 * Forgets the seats of matches that ended, or were called off, while the player was away.
 * @param {Session} session
 */
export async function forgetEndedMatches(session) {
  for (const ticket of rememberedTickets().filter(({ match }) => match).slice(0, MAX_CHECKED_MATCHES)) {
    const ended = await session.ask('room.peek', { room: ticket.room }).then(({ listing }) => listing.finished, ({ code }) => code === 'no_such_room');
    if (ended) forgetTicket(ticket);
  }
  redraw();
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
      h('b', {}, rich('Continue as {name}', { name: playerName(name) })),
      h('small', {}, heroAndCompany(ticket)),
      refused && h('em', {}, translate(lookUp(REFUSALS, refused.reason) ?? mark('Refused last time')))),
    h('span.stub-end', {},
      h('code', {}, room),
      day && h('time', { datetime: day }, dateTime(new Date(day), { day: 'numeric', month: 'short' }))));
}

/**
 * @param {App} app
 * @param {Ticket} ticket
 */
function askToForget(app, ticket) {
  const loses = rich('This browser loses its link to {name} ({hero}) in room {code}. Without the room’s code or a friend in it, you cannot get back.',
    { name: playerName(ticket.name), hero: heroAndCompany(ticket), code: ticket.room });
  confirmFirst({ title: t('Forget this seat?'), loses, action: t('Forget it') }, () => {
    forgetTicket(ticket);
    if (rememberedTickets().length) openSavedSeats(app);
  });
}

/** @param {App} app */
function openSavedSeats(app) {
  openDialog(t('Saved seats'), () => h('ul.saved', {}, rankedTickets().map((ticket) =>
    h('li', { key: ticket.token },
      seatStub(app, ticket),
      iconButton('close', t('Forget the seat in room {code}', { code: ticket.room }), () => askToForget(app, ticket))))));
}

/** @param {App} app */
export function savedSeats(app) {
  const tickets = rankedTickets();
  return tickets.length > 0 && h('div.saved', {},
    tickets.slice(0, MAX_OFFERED).map((ticket, place) => seatStub(app, ticket, place === 0 && !ticket.refused)),
    h('button.link', { onclick: () => openSavedSeats(app) }, t('All saved seats ({number})', { number: tickets.length })));
}
