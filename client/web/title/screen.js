// The first screen, which is also where an invite link lands.

import { backdrop, curtains } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { figure, portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { changeSettings, settings } from '../lib/settings.js';
import { rememberedTickets } from '../net/tickets.js';
import { field, form, muteButton } from '../ui/widgets.js';
import { openRoomFinder, roomOptions } from './rooms.js';

/** @import { App } from '../app.js' */
/** @import { Hero } from '../types.js' */

const MAX_NAME_CHARACTERS = 24;
const MAX_ON_STAGE = 6;
const MAX_OFFERED_SEATS = 3;

/** @param {Event} event */
const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** @param {App} app */
function nameField(app) {
  const tooLong = [...settings.name.trim()].length > MAX_NAME_CHARACTERS;
  return [
    field('Your name', h('input', {
      name: 'name',
      value: settings.name,
      placeholder: 'Traveller',
      autocomplete: 'nickname',
      'aria-invalid': tooLong,
      'data-start': Boolean(app.invitation),
      oninput: (/** @type {Event} */ event) => changeSettings({ name: inputOf(event).value }),
    })),
    tooLong && h('p.notice', { role: 'alert' }, `A name can have at most ${MAX_NAME_CHARACTERS} characters.`),
  ];
}

/** @param {App} app */
function passwordField(app) {
  const oninput = (/** @type {Event} */ event) => (app.password = inputOf(event).value);
  return app.session.hello?.password && field('Server password (to open a room)',
    h('input', { type: 'password', autocomplete: 'current-password', value: app.password, oninput }));
}

/** @param {App} app */
function savedSeats(app) {
  const tickets = rememberedTickets().filter(({ room }) => !app.invitation || room === app.invitation);
  return tickets.length > 0 && h('div.saved', {}, tickets.slice(0, MAX_OFFERED_SEATS).map((ticket) =>
    h('button.stub', { onclick: () => app.resume(ticket) },
      portrait(ticket.hero),
      h('span', {}, 'Continue as ', h('bdi', {}, ticket.name)),
      h('code', {}, ticket.room))));
}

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
  return [
    form('form.stack', () => app.playSolo(),
      nameField(app),
      passwordField(app),
      h('button.button.primary.big', { type: 'submit', 'data-start': true },
        icon('play'), 'Play now', h('small', {}, 'with three bots'))),
    form('form.stack', (values) =>
      app.enter('room.create', { public: 'public' in values, turnseconds: Number(values.turnseconds) }),
      h('div.pair', {},
        h('button.button.gold', { type: 'submit' }, 'Host a room'),
        h('button.button', { onclick: () => openRoomFinder(app) }, 'Join a room')),
      h('div.small-print', {}, roomOptions(), replayPicker(app))),
  ];
}

/** @param {App} app */
function invitation(app) {
  const room = app.invitation;
  return form('form.stack', () => app.enter('room.join', { room }),
    h('h2', {}, 'You are invited to room ', h('code', {}, room)),
    nameField(app),
    h('button.button.primary.big', { type: 'submit' }, icon('play'), 'Join the party'),
    h('div.pair', {},
      h('button.button', { onclick: () => app.enter('room.join', { room, spectate: true }) }, 'Just watch'),
      h('button.button', { onclick: () => app.goHome() }, 'Main menu')));
}

/** @param {App} app */
function boxOffice(app) {
  const { ticket } = app.session;
  if (ticket && !app.entering) {
    return h('div.box-office.paper', { key: 'resuming' },
      h('h2', { role: 'status' }, 'Returning to room ', h('code', {}, ticket.room), '…'),
      h('button.button', { onclick: () => app.goHome() }, 'Cancel'));
  }
  return h('div.box-office.paper', { key: app.invitation, 'aria-busy': app.entering },
    app.notice && h('p.notice', { role: 'alert' }, app.notice),
    savedSeats(app),
    app.invitation ? invitation(app) : mainMenu(app));
}

/**
 * @param {Hero[]} heroes
 * @param {boolean} choosable
 */
function troupe(heroes, choosable) {
  const chosen = choosable ? (heroes.find(({ name }) => name === settings.hero) ?? heroes[0]) : undefined;
  return h('div.troupe', {},
    h('div.line-up', { role: 'group', 'aria-label': 'Your hero', 'data-arrows': true, inert: !choosable },
      heroes.slice(0, MAX_ON_STAGE).map((hero, place) =>
        h('button.player', {
          'aria-pressed': hero === chosen,
          vars: { place },
          onclick: () => changeSettings({ hero: hero.name }),
        }, figure(hero.name), h('span.tag', {}, hero.name)))),
    h('p.billing', {}, chosen && [h('b', {}, chosen.name), ' ', chosen.description]));
}

/** @param {App} app */
export function titleScreen(app) {
  return h('main.title', { key: 'title' },
    backdrop('title'),
    curtains(),
    h('header', {},
      h('h1', {}, lettering('Oncemore')),
      h('p.tagline', {}, 'Find the weakness. Knock them down. Go once more.')),
    boxOffice(app),
    troupe(app.session.hello?.heroes ?? [], !app.invitation),
    h('div.corner', {}, muteButton()));
}
