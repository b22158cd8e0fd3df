// Finding a room to join, and the settings of a new one.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { plural } from '../lib/text.js';
import { openDialog } from '../ui/dialog.js';
import { explain } from '../ui/toast.js';
import { field, form } from '../ui/widgets.js';

/** @import { App } from '../app.js' */
/** @import { Listing } from '../types.js' */

const TURN_SECONDS = [30, 60, 90, 180, 0];
const DEFAULT_TURN_SECONDS = 90;

export function roomOptions() {
  return h('details', {},
    h('summary.link', {}, 'Room options'),
    h('label.check', {}, h('input', { type: 'checkbox', name: 'public' }), 'List it publicly'),
    field('Time for a turn', h('select', { name: 'turnseconds' }, TURN_SECONDS.map((value) =>
      h('option', { value, selected: value === DEFAULT_TURN_SECONDS }, value ? `${value} seconds` : 'No limit')))));
}

/** @param {string} text a code, or a whole invite link */
function codeIn(text) {
  return /\/r\/(\w+)/.exec(text)?.[1] ?? text.trim();
}

/**
 * @param {App} app
 * @param {Listing} listing
 */
function listedRoom(app, { code: room, host, players, open, phase, level }) {
  return h('li.row', { key: room },
    h('div', {},
      h('b', {}, h('bdi', {}, host), '’s party'),
      h('small', {}, `${plural(players, 'player')} · level ${level} · ${phase === 'battle' ? 'fighting' : 'in camp'}`)),
    h('button.button.small', { onclick: () => app.enter('room.join', { room, spectate: true }) }, 'Watch'),
    open && h('button.button.small.gold', { onclick: () => app.enter('room.join', { room }) }, 'Join'));
}

/** @param {App} app */
export function openRoomFinder(app) {
  const list = { page: 0, more: false, rooms: /** @type {Listing[]} */ ([]), empty: 'Looking…' };
  const load = async (/** @type {number} */ page) => {
    try {
      const { rooms, more } = await app.session.ask('room.list', { page });
      Object.assign(list, { page, rooms, more, empty: 'Nobody has a public room open. Quick join opens one.' });
    } catch (error) {
      Object.assign(list, { rooms: [], empty: explain(error) });
    }
    redraw();
  };
  app.notice = '';
  load(0);
  openDialog('Join a room', () => [
    app.notice && h('p.notice', { role: 'alert' }, app.notice),
    form('form.inline', ({ code }) => app.enter('room.join', { room: codeIn(code) }),
      field('Room code or invite link',
        h('input', { name: 'code', required: true, autofocus: true, autocomplete: 'off', spellcheck: 'false' })),
      h('button.button.primary', { type: 'submit' }, 'Join')),
    h('h3', {}, 'Public rooms'),
    list.rooms.length ? h('ul.rows', {}, list.rooms.map((room) => listedRoom(app, room))) : h('p.faint', {}, list.empty),
    h('div.actions', {},
      list.page > 0 && h('button.button', { onclick: () => load(list.page - 1) }, 'Previous'),
      list.more && h('button.button', { onclick: () => load(list.page + 1) }, 'Next'),
      h('button.button', { onclick: () => load(list.page) }, 'Refresh'),
      h('button.button.gold', { onclick: () => app.enter('room.quickjoin') }, 'Quick join')),
  ]);
}
