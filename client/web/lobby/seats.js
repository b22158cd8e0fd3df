import { icon } from '../art/icons.js';
import { figure, hueOf } from '../art/sprite.js';
import { poolsOf } from '../battle/pools.js';
import { seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { number, t, translate } from '../lib/words.js';
import { commandButton } from '../room/command.js';
import { remove } from '../room/members.js';
import { SEATS, governs, mayRemove, seatRoles } from '../room/permissions.js';
import { iconButton, meter, playerName } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat, Vitals } from '../../js/generated/protocol.js' */

/** @param {Seat} seat */
export function experience({ level, xp, xpnext }) {
  return h('div.experience', { title: xpnext ? t('{xp} of {needed} XP', { xp, needed: xpnext }) : t('The highest level') },
    h('span', {}, t('Lv {level}', { level })), meter('xp', t('XP'), xpnext ? xp : 1, xpnext || 1), !xpnext && h('span', {}, t('Max')));
}

/**
 * A backend may send a hero into its match wounded.
 * @param {Vitals} vitals
 */
function condition(vitals) {
  return poolsOf(vitals).map(({ kind, label, value, max }) =>
    h('div.condition', {}, label, meter(kind, label, value, max), `${number(value)} / ${number(max)}`));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function taken(game, seat) {
  const { hero, vitals } = seat;
  const name = seatName(seat);
  const commanded = Boolean(game.me) && seat.commander === game.seat;
  const classes = { mine: seat.seat === game.seat, commanded, away: seat.presence === 'away' };
  return h('li.seat', { key: `${seat.seat} ${name}`, classes, vars: { hue: hueOf(hero) } },
    h('div.roles', {}, seatRoles(game, seat).map(({ kind, text }) => h(`span.role.${kind}`, {}, text))),
    h('div.model', { key: hero }, figure(hero)),
    h('div.seat-text', {},
      h('b', {}, playerName(name)), h('small', {}, translate(hero)), experience(seat), vitals && condition(vitals), commandButton(game, seat)),
    mayRemove(game, seat) && iconButton('close', t('Remove {name}', { name }), () => remove(game, seat)));
}

/** @param {Game} game */
function free(game) {
  return h('li.seat.free', {},
    h('p', {}, t('Free seat')),
    governs(game) && h('button.button.small', { onclick: () => game.request('room.addbot') }, icon('heal'), t('Add a bot')));
}

/** @param {Game} game */
export function seatCards(game) {
  return h('ul.seats', {}, Array.from({ length: SEATS }, (_, place) => {
    const seat = game.room.seats.find((candidate) => candidate.seat === place);
    return seat ? taken(game, seat) : !game.room.match && free(game);
  }));
}
