// Taking command of the bots' heroes, and giving it back.

import { seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../../js/generated/protocol.js' */

/** @param {Seat} seat */
const isFree = ({ presence, commander }) => presence === 'bot' && commander < 0;

/** @param {Game} game */
const mayCommand = ({ me, room, battle }) => Boolean(me) && !(room.match && battle?.outcome);

/**
 * One button that changes its label, so that the focus stays on it.
 * @param {Game} game
 * @param {Seat} target
 */
export function commandButton(game, target) {
  const { seat, presence, commander, occupant } = target;
  const name = seatName(target);
  const on = isFree(target);
  if (!mayCommand(game) || presence !== 'bot' || !(on || commander === game.seat || (game.isHost && commander >= 0))) return null;
  const label = on ? t('Command {name}', { name }) : t('Release {name}', { name });
  return h('button.button.small.command', { 'aria-label': label, onclick: () => game.request('room.command', { seat, on, occupant }) },
    on ? t('Command') : t('Release'));
}

/** @param {Game} game */
export function commandAllButton(game) {
  const { seats } = game.room;
  const on = seats.some(isFree);
  if (!mayCommand(game) || !(on || seats.some(({ commander }) => commander === game.seat))) return null;
  const title = on ? t('You choose the moves of every bot’s hero') : t('The bots play their heroes again');
  return h('button.button.small.command', { classes: { gold: on }, title, onclick: () => game.request('room.command', { on }) },
    on ? t('Command all') : t('Release all'));
}
