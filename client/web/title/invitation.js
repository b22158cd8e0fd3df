// Where an invite link lands. Whoever has a seat in that room is led back to it.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { rich, t } from '../lib/words.js';
import { newSecret } from '../net/keys.js';
import { ticketsFor } from '../net/tickets.js';
import { wayBack } from '../room/match.js';
import { form } from '../ui/widgets.js';
import { nameField } from './fields.js';
import { partyInBrief, partyName } from './rooms.js';
import { seatStub } from './saved.js';

/** @import { App } from '../app.js' */
/** @import { RequestError } from '../../js/src/index.js' */
/** @import { Session } from '../net/session.js' */
/** @import { Listing } from '../../js/generated/protocol.js' */

export class Invitation {
  /** @type {Listing | null} */
  listing = null;
  dead = false;
  /** @type {string | undefined} without one, the server picks a hero that the party lacks */
  hero;
  /** Set when someone else wants to play from this browser: its own key would lead to the seat that it has. */
  guestKey = '';
  /** The server was out of reach when it was asked about the room. */
  unanswered = false;

  /** @param {string} room */
  constructor(room) {
    this.room = room;
  }

  /** @param {Session} session */
  async peek(session) {
    this.unanswered = false;
    await session.ask('room.peek', { room: this.room }).then(({ listing }) => (this.listing = listing), (error) => {
      this.unanswered = error.code === 'offline';
      this.learnFrom(error);
    });
    redraw();
  }

  /** @param {RequestError} refusal */
  learnFrom({ code, message }) {
    this.dead = code === 'no_such_room' || (code === 'bad_request' && message.includes('"room"'));
  }
}

/** @param {App} app */
export const menuButton = (app) => h('button.button', { onclick: () => app.goHome() }, t('Main menu'));

/**
 * @param {App} app
 * @param {Invitation} invitation
 */
function newcomer(app, { room, listing, hero, guestKey }) {
  return form('form.stack', () => app.joinAnew(room, { hero, ...(guestKey && { key: guestKey }) }),
    h('h2', {}, rich('You are invited to room {code}', { code: h('code', {}, room) })),
    listing && h('p.brief', {}, listing.host && [...partyName(listing.host), ' · '], partyInBrief(listing)),
    nameField(true),
    h('button.button.primary.big', { type: 'submit' }, icon('play'), t('Join the party')),
    h('div.pair', {}, h('button.button', { onclick: () => app.joinAnew(room, { spectate: true }) }, t('Just watch')), menuButton(app)));
}

/**
 * @param {App} app
 * @param {Invitation} invitation
 */
export function invitationCard(app, invitation) {
  const { room, dead, guestKey, listing } = invitation;
  const code = h('code', {}, room);
  if (dead) {
    return h('div.stack', {},
      h('h2', {}, rich('There is no room {code}', { code })),
      h('p.brief', {}, t('It has closed, or the link is not whole. Check it with whoever gave it to you.')),
      menuButton(app));
  }
  const tickets = ticketsFor(room);
  if (listing?.match && !tickets.length) {
    const heading = listing.finished ? t('This match is over.') : t('Only its players’ own links open this match.');
    return h('div.stack.farewell', {}, h('h2', {}, heading), wayBack(''), menuButton(app));
  }
  if (!tickets.length || guestKey) return newcomer(app, invitation);
  const letGuestIn = () => {
    invitation.guestKey = newSecret();
    redraw();
  };
  return h('div.stack', {},
    h('h2', {}, rich('Welcome back to room {code}', { code })),
    h('div.saved.main-way', {}, tickets.map((ticket, place) => seatStub(app, ticket, place === 0))),
    h('div.pair', {}, !tickets[0].match && h('button.button', { onclick: letGuestIn }, t('New player')), menuButton(app)));
}
