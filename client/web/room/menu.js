// Who is in the room, the host's controls, and the ways out.

import { portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { openDialog } from '../ui/dialog.js';

/** @import { App } from '../app.js' */
/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../types.js' */

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function seatRoles(game, seat) {
  return [
    seat.seat === game.seat && 'you',
    seat.seat === game.room.host && 'host',
    seat.presence !== 'online' && seat.presence,
    seat.auto && seat.presence !== 'bot' && 'auto',
  ].filter((role) => role !== false);
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function canRemove(game, seat) {
  return game.isHost && seat.seat !== game.seat && (seat.presence !== 'bot' || game.room.phase === 'lobby');
}

/**
 * @param {Game} game
 * @param {string} type a request that takes `on`
 * @param {boolean} on
 * @param {string} label
 */
export function toggle(game, type, on, label) {
  return h('button.toggle', { role: 'switch', 'aria-checked': on, onclick: () => game.request(type, { on: !on }) }, label);
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function member(game, seat) {
  const remove = () => game.request('room.kick', { seat: seat.seat });
  return h('li.row', { key: seat.seat },
    portrait(seat.hero),
    h('div', {},
      h('b', {}, h('bdi', {}, seat.name)),
      h('small', {}, [`Level ${seat.level} ${seat.hero}`, ...seatRoles(game, seat)].join(' · '))),
    canRemove(game, seat) && h('button.button.small', { onclick: remove, 'aria-label': `Remove ${seat.name}` }, 'Remove'));
}

/**
 * @param {App} app
 * @param {Game} game
 */
export function openRoomMenu(app, game) {
  openDialog(`Room ${game.room.code}`, () => [
    h('ul.rows', {}, game.room.seats.map((seat) => member(game, seat))),
    game.me && toggle(game, 'hero.auto', game.me.auto, 'Let a bot play my turns'),
    game.isHost && toggle(game, 'room.lock', game.room.locked, 'Lock the room against newcomers'),
    game.isHost && toggle(game, 'room.pause', game.room.paused, 'Pause the game'),
    game.me && h('p.faint', {}, 'Step away and your seat waits for you in this browser. Leave for good and it is given up.'),
    h('div.actions', {},
      game.me && h('button.button', { onclick: () => app.goHome() }, 'Step away'),
      h('button.button.primary', { onclick: () => app.leaveForGood() }, game.me ? 'Leave for good' : 'Stop watching')),
  ]);
}
