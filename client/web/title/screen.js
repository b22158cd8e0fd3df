// The first screen.

import { backdrop, curtains } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { figure } from '../art/sprite.js';
import { find, h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { changeSettings, settings } from '../lib/settings.js';
import { ticketsFor } from '../net/tickets.js';
import { explain } from '../ui/toast.js';
import { form, inputOf, muteButton } from '../ui/widgets.js';
import { nameField, passwordForm, roomOptions } from './fields.js';
import { invitationCard } from './invitation.js';
import { openRoomFinder } from './rooms.js';
import { savedSeats } from './saved.js';

/** @import { App } from '../app.js' */

const MAX_ON_STAGE = 6;

/** @param {App} app */
function replayPicker(app) {
  const onchange = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    if (input.files?.[0]) app.openReplayFile(input.files[0]);
    input.value = '';
  };
  return h('label.link', {}, 'Open a replay file', h('input.unseen', { type: 'file', accept: '.json', onchange }));
}

/** @param {App} app */
function mainMenu(app) {
  const { hello } = app.session;
  return [
    savedSeats(app),
    h('div.stack', {},
      form('form.stack', () => app.playSolo(),
        nameField(false),
        h('button.button.primary.big', { type: 'submit' }, icon('play'), 'Play now', h('small', {}, 'with three bots'))),
      h('div.pair', {},
        h('button.button.gold', { onclick: () => app.host() }, 'Host a room'),
        h('button.button', { onclick: () => openRoomFinder(app) }, 'Join a room')),
      hello?.password && passwordForm(app),
      h('div.small-print', {}, roomOptions(app), replayPicker(app))),
  ];
}

/** @param {App} app */
function trouble({ session: { outage, overdue } }) {
  if (outage) return outage.code === 'offline' ? 'The server cannot be reached. This page keeps trying.' : explain(outage);
  return overdue && 'The server has not answered yet…';
}

/** @param {App} app */
function boxOffice(app) {
  const { invitation, entering, notice, session: { ticket } } = app;
  const status = h('p.notice.calm', { role: 'status' }, trouble(app));
  if (ticket && !entering) {
    return h('div.box-office.paper', { key: 'resuming' },
      h('h2', { role: 'status' }, 'Returning to room ', h('code', {}, ticket.room), '…'),
      status,
      h('button.button', { onclick: () => app.goHome() }, 'Cancel'));
  }
  return h('div.box-office.paper', { key: invitation?.room ?? '', 'aria-busy': entering },
    notice && !invitation?.dead && !find('dialog[open]') && h('p.notice', { role: 'alert' }, notice),
    status,
    invitation ? invitationCard(app, invitation) : mainMenu(app));
}

/** @param {App} app */
function troupe({ session, invitation }) {
  const heroes = session.hello?.heroes ?? [];
  const choosable = !invitation || (!invitation.dead && Boolean(invitation.guestKey || !ticketsFor(invitation.room).length));
  const picked = heroes.find(({ name }) => name === (invitation ?? settings).hero);
  const chosen = invitation ? picked : (picked ?? heroes[0]);
  const choose = (/** @type {string} */ hero) => {
    if (invitation) invitation.hero = hero;
    else changeSettings({ hero });
    redraw();
  };
  return h('div.troupe', {},
    h('div.line-up', { role: 'group', 'aria-label': 'Your hero', 'data-arrows': true, inert: !choosable },
      heroes.slice(0, MAX_ON_STAGE).map((hero, place) =>
        h('button.player', { 'aria-pressed': hero === chosen, vars: { place }, onclick: () => choose(hero.name) },
          figure(hero.name), h('span.tag', {}, hero.name)))),
    h('p.billing', {}, chosen ? [h('b', {}, chosen.name), ' ', chosen.description]
      : choosable && heroes.length > 0 && 'Pick a hero, or get one that the party lacks.'));
}

/** @param {App} app */
export function titleScreen(app) {
  return h('main.title', { key: 'title', tabindex: -1 },
    backdrop('title'),
    curtains(),
    h('header', {},
      h('h1', {}, lettering('Oncemore')),
      h('p.tagline', {}, 'Find the weakness. Knock them down. Go once more.')),
    boxOffice(app),
    troupe(app),
    h('div.corner', {}, muteButton()));
}
