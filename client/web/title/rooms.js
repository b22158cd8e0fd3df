// Finding a room to join.

import { readInvitation } from '../address.js';
import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { rich, t, tn } from '../lib/words.js';
import { ticketsFor } from '../net/tickets.js';
import { openDialog } from '../ui/dialog.js';
import { explain } from '../ui/errors.js';
import { field, form, playerName } from '../ui/widgets.js';
import { passwordForm } from './fields.js';

/** @import { App } from '../app.js' */
/** @import { Listing } from '../../js/generated/protocol.js' */

/** @param {Listing} listing */
export function partyInBrief({ players, level, phase, open, locked }) {
  return [
    tn(players, '{count} player', '{count} players'),
    t('level {level}', { level }),
    phase === 'battle' ? t('fighting') : t('in camp'),
    locked ? t('locked') : !open && t('full'),
  ].filter(Boolean).join(' · ');
}

/** @param {string} host */
export function partyName(host) {
  return rich('{host}’s party', { host: playerName(host) });
}

/**
 * @param {App} app
 * @param {Listing} listing
 */
function listedRoom(app, listing) {
  const { code: room, host, open, locked } = listing;
  const ours = ticketsFor(room).length > 0;
  return h('li.row', { key: room },
    locked && icon('lock'),
    h('div', {}, h('b', {}, partyName(host)), h('small', {}, partyInBrief(listing))),
    !locked && h('button.button.small', { onclick: () => app.joinAnew(room, { spectate: true }) }, t('Watch')),
    (ours || (open && !locked)) && h('button.button.small.gold', { onclick: () => app.join(room) }, ours ? t('Return') : t('Join')));
}

/**
 * @param {App} app
 * @param {string} text a code, an invite link or a seat's link
 */
function follow(app, text) {
  const { room, token } = readInvitation(text);
  return token ? app.openSeatLink(room, token) : app.join(room);
}

/** @param {App} app */
export function openRoomFinder(app) {
  const list = { page: 0, more: false, rooms: /** @type {Listing[]} */ ([]), empty: t('Looking…') };
  const load = async (/** @type {number} */ page) => {
    try {
      const { rooms, more } = await app.session.ask('room.list', { page });
      Object.assign(list, { page, rooms, more, empty: t('Nobody has a public room open. Quick join opens one.') });
    } catch (error) {
      Object.assign(list, { rooms: [], empty: explain(error) });
    }
    redraw();
  };
  // What was refused outside this dialog is not retried inside it, nor the other way round.
  const forgetRefusal = () => Object.assign(app, { notice: '', wantsPassword: null });
  forgetRefusal();
  load(0);
  openDialog(t('Join a room'), () => [
    app.notice && h('p.notice', { role: 'alert' }, app.notice),
    app.wantsPassword && passwordForm(app),
    form('form.inline', ({ code }) => follow(app, code),
      field(t('Room code or invite link'),
        h('input', { name: 'code', required: true, autofocus: true, autocomplete: 'off', autocapitalize: 'characters', spellcheck: 'false' })),
      h('button.button.primary', { type: 'submit' }, t('Join'))),
    h('h3', {}, t('Public rooms')),
    list.rooms.length ? h('ul.rows', {}, list.rooms.map((room) => listedRoom(app, room))) : h('p.faint', {}, list.empty),
    h('div.actions', {},
      list.page > 0 && h('button.button', { onclick: () => load(list.page - 1) }, t('Previous')),
      list.more && h('button.button', { onclick: () => load(list.page + 1) }, t('Next')),
      h('button.button', { onclick: () => load(list.page) }, t('Refresh')),
      h('button.button.gold', { onclick: () => app.quickJoin() }, t('Quick join'))),
  ], { onClose: forgetRefusal });
}
