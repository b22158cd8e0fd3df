// Who makes the choices: a player may take the bots' heroes, or leave their own to a bot.

import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
import { seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../../js/generated/protocol.js' */

/** @param {Game} game */
export function autoSwitch(game) {
  const { auto } = game;
  const props = { key: 'auto', role: 'switch', 'aria-checked': auto, title: t('Auto (U)'), 'data-key': 'u', 'data-keeps-focus': true };
  return h('button.toggle', { ...props, onclick: () => game.setAuto(!auto) }, t('Auto'));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function heroToggle(game, seat) {
  const ours = game.plays(seat.seat);
  const values = { name: seatName(seat) };
  return h('button.hero-toggle', {
    key: seat.seat,
    'aria-pressed': ours,
    'aria-label': t('Command {name}', values),
    title: ours ? t('Release {name}', values) : t('Command {name}', values),
    'data-keeps-focus': true,
    onclick: () => game.request('room.command', { seat: seat.seat, occupant: seat.occupant, on: !ours }),
  }, portrait(seat.hero));
}

/** @param {Game} game */
export function commandBar(game) {
  const heroes = game.room.seats.filter(({ seat, presence, commander }) => presence === 'bot' && (commander < 0 || game.plays(seat)));
  if (!game.me || !heroes.length) return null;
  const all = heroes.every(({ seat }) => game.plays(seat));
  const label = t('Command all');
  const props = { 'aria-label': label, title: all ? t('Release all') : label, 'aria-pressed': all, 'data-keeps-focus': true };
  const onclick = () => game.request('room.command', { on: !all });
  return h('div.command-bar', { role: 'group', 'aria-label': t('Several heroes') },
    heroes.map((seat) => heroToggle(game, seat)),
    heroes.length > 1 && h('button.all-toggle', { ...props, key: 'all', onclick }, icon('party'), h('span', {}, label)));
}
