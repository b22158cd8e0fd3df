// The first screen.

import { backdrop, curtains } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { packPicture } from '../art/pictures.js';
import { figure } from '../art/sprite.js';
import { find, h } from '../lib/dom.js';
import { chooseLanguage, preferredLanguage } from '../lib/language.js';
import { looks } from '../lib/looks.js';
import { redraw } from '../lib/redraw.js';
import { changeSettings, settings } from '../lib/settings.js';
import { descriptionOf } from '../lib/terms.js';
import { rich, t, translate } from '../lib/words.js';
import { ticketsFor } from '../net/tickets.js';
import { wayBack } from '../room/match.js';
import { brand } from '../ui/brand.js';
import { explain } from '../ui/errors.js';
import { languageMenu } from '../ui/languages.js';
import { form, inputOf, muteButton } from '../ui/widgets.js';
import { nameField, passwordForm, roomOptions } from './fields.js';
import { invitationCard, menuButton } from './invitation.js';
import { openRoomFinder } from './rooms.js';
import { savedSeats } from './saved.js';

/** @import { App } from '../app.js' */

const MAX_LINED_UP = 6;

/** @param {App} app */
function replayPicker(app) {
  const onchange = (/** @type {Event} */ event) => {
    const input = inputOf(event);
    if (input.files?.[0]) app.openReplayFile(input.files[0]);
    input.value = '';
  };
  return h('label.link', {}, t('Open a replay file'), h('input.unseen', { type: 'file', accept: '.json', onchange }));
}

/** @param {App} app */
function mainMenu(app) {
  const { greeting } = app.session;
  return [
    savedSeats(app),
    h('div.stack', {},
      form('form.stack', () => app.playSolo(),
        nameField(false),
        h('button.button.primary.big', { type: 'submit' }, icon('play'), t('Play now'), h('small', {}, t('with three bots')))),
      h('div.pair', {},
        h('button.button.gold', { onclick: () => app.host() }, t('Host a room')),
        h('button.button', { onclick: () => openRoomFinder(app) }, t('Join a room'))),
      greeting?.password && passwordForm(app),
      h('div.small-print', {}, roomOptions(app), replayPicker(app))),
  ];
}

/** @param {App} app */
function trouble({ session: { outage, overdue } }) {
  if (outage) return outage.code === 'offline' ? t('The server cannot be reached. This page keeps trying.') : explain(outage);
  return overdue && t('The server has not answered yet…');
}

/** @param {App} app */
function boxOffice(app) {
  const { invitation, entering, notice, farewell, session: { ticket } } = app;
  const status = h('p.notice.calm', { role: 'status' }, trouble(app));
  if (ticket && !entering) {
    return h('div.box-office.paper', { key: 'resuming' },
      h('h2', { role: 'status' }, rich('Returning to room {code}…', { code: h('code', {}, ticket.room) })),
      status,
      h('button.button', { onclick: () => app.goHome() }, t('Cancel')));
  }
  if (farewell) {
    return h('div.box-office.paper.farewell', { key: 'farewell' }, h('h2', { role: 'alert' }, farewell.text), farewell.match && wayBack(farewell.returnurl), menuButton(app));
  }
  return h('div.box-office.paper', { key: invitation?.room ?? '', 'aria-busy': entering },
    notice && !invitation?.dead && !find('dialog[open]') && h('p.notice', { role: 'alert' }, notice),
    status,
    invitation ? invitationCard(app, invitation) : mainMenu(app));
}

/** @param {App} app */
function lineUp({ session, invitation, farewell }) {
  const heroes = session.greeting?.heroes ?? [];
  const joinable = invitation && !invitation.dead && !invitation.listing?.match && Boolean(invitation.guestKey || !ticketsFor(invitation.room).length);
  const choosable = invitation ? joinable : !farewell;
  const picked = heroes.find(({ name }) => name === (invitation ?? settings).hero);
  const chosen = invitation ? picked : (picked ?? heroes[0]);
  const choose = (/** @type {string} */ hero) => {
    if (invitation) invitation.hero = hero;
    else changeSettings({ hero });
    redraw();
  };
  return h('div.troupe', {},
    h('div.line-up', { role: 'group', 'aria-label': t('Your hero'), 'data-arrows': true, inert: !choosable },
      heroes.slice(0, MAX_LINED_UP).map((hero, place) =>
        h('button.player', { 'aria-pressed': hero === chosen, vars: { place }, onclick: () => choose(hero.name) },
          figure(hero.name), h('span.tag', {}, translate(hero.name))))),
    h('p.billing', {}, chosen ? [h('b', {}, translate(chosen.name)), ' ', descriptionOf('creatures', chosen)]
      : choosable && heroes.length > 0 && t('Pick a hero, or get one that the party lacks.')));
}

function scenery() {
  const picture = packPicture(looks.titleBackdrop);
  if (picture) return h('div.backdrop.plain.painted', { 'aria-hidden': true }, picture);
  return !looks.title && [backdrop('title'), curtains()];
}

/** @param {App} app */
export function titleScreen(app) {
  const tagline = translate(looks.tagline) || (!looks.title && t('Find the weakness. Knock them down. Go once more.'));
  return h('main.title', { key: 'title', tabindex: -1, classes: { own: looks.title } },
    h('div.scenery', {}, scenery()),
    h('header', {}, h('h1', {}, brand()), tagline && h('p.tagline', {}, tagline)),
    boxOffice(app),
    lineUp(app),
    h('footer', {}, languageMenu(t('Language'), preferredLanguage(), chooseLanguage), muteButton()));
}
