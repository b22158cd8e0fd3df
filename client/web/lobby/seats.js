import { icon } from '../art/icons.js';
import { figure, hueOf } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { remove } from '../room/members.js';
import { SEATS, governs, mayRemove, seatRoles } from '../room/permissions.js';
import { iconButton, meter } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../types.js' */

/** @param {Seat} seat */
export function experience({ level, xp, xpnext }) {
  return h('div.experience', { title: xpnext ? `${xp} of ${xpnext} XP` : 'The highest level' },
    h('span', {}, `Lv ${level}`), meter('xp', 'XP', xpnext ? xp : 1, xpnext || 1), !xpnext && h('span', {}, 'Max'));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function taken(game, seat) {
  const classes = { mine: seat.seat === game.seat, away: seat.presence === 'away' };
  return h('li.seat', { key: `${seat.seat} ${seat.name}`, classes, vars: { hue: hueOf(seat.hero) } },
    h('div.roles', {}, seatRoles(game, seat).map((role) => h(`span.role.${role}`, {}, role))),
    h('div.model', { key: seat.hero }, figure(seat.hero)),
    h('div.seat-text', {}, h('b', {}, h('bdi', {}, seat.name)), h('small', {}, seat.hero), experience(seat)),
    mayRemove(game, seat) && iconButton('close', `Remove ${seat.name}`, () => remove(game, seat)));
}

/** @param {Game} game */
function free(game) {
  return h('li.seat.free', {},
    h('p', {}, 'Free seat'),
    governs(game) && h('button.button.small', { onclick: () => game.request('room.addbot') }, icon('heal'), 'Add a bot'));
}

/** @param {Game} game */
export function seatCards(game) {
  return h('ul.seats', {}, Array.from({ length: SEATS }, (_, number) => {
    const seat = game.room.seats.find((candidate) => candidate.seat === number);
    return seat ? taken(game, seat) : !game.room.match && free(game);
  }));
}
