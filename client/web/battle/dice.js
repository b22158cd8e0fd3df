// The die to tap, its stacks and advice, and sharing them.

import { dieFace } from '../art/icons.js';
import { nameOf, seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { lookUp } from '../lib/text.js';
import { mark, percent, rich, t, tn, translate } from '../lib/words.js';
import { closeDialog, openDialog } from '../ui/dialog.js';
import { field, form, meter } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */
/** @import { Dice } from '../../js/generated/protocol.js' */

export const DICE_TIERS = [mark('Dice'), mark('Loaded Dice'), mark('Lucky Streak'), mark('Probability Master')];
const SHARING_TIER = 3;
const MAX_SHARED = 20;
const ADVICE = {
  keep_stacking: mark('All is calm: keep stacking.'),
  use_now: mark('A foe is reeling: strike now!'),
  use_next: mark('A big pile: spend it next.'),
  evaluate: mark('Stack or strike: your call.'),
};

/**
 * @param {Game} game
 * @param {number} giver a seat
 * @returns {{name: string, targetindex: number}[]}
 */
function allies({ room, battle }, giver) {
  const members = room.phase === 'battle' && battle
    ? battle.participants.map((hero, index) => ({ name: nameOf(hero), seat: hero.out ? -1 : hero.seat, targetindex: index }))
    : room.seats.map((seat) => ({ name: seatName(seat), seat: seat.seat, targetindex: seat.seat }));
  return members.filter(({ seat }) => seat >= 0 && seat !== giver);
}

/** @param {Game} game */
function openSharing(game) {
  const { seat } = game.die;
  const most = () => Math.min(game.die.of(seat)?.stacks ?? 0, MAX_SHARED);
  const offered = most();
  const give = (/** @type {Record<string, string>} */ { ally, stacks }) => {
    closeDialog();
    game.die.share(seat, Number(ally), Number(stacks));
  };
  openDialog(t('Share your luck'), () => form('form.stack', give,
    field(t('Share with'), h('select', { name: 'ally' }, allies(game, seat).map(({ name, targetindex }) => h('option', { value: targetindex }, name)))),
    field(t('Stacks'), h('input', { type: 'number', name: 'stacks', min: 1, max: most(), value: offered, required: true })),
    h('button.button.gold', { type: 'submit' }, t('Give'))));
}

/**
 * @param {Game} game
 * @param {Dice} dice
 * @returns {string} why the die cannot be rolled; "" if it can
 */
function obstacle(game, { tier, stacks, max, rolls }) {
  if (tier < 0) return t('A gift: your next critical hit spends it.');
  if (game.scene?.participants.some(({ seat, out }) => out && seat === game.die.seat)) return t('This hero is out of the battle.');
  if (game.room.paused) return t('The game is paused.');
  if (stacks >= max) return t('You cannot hold more.');
  return rolls === 0 ? t('More rolls on your next turn.') : '';
}

/** @param {Game} game */
export function dicePanel(game) {
  const dice = game.die.shown;
  if (!dice) return null;
  const { tier, stacks, max, rolls, sevens, critbonus, advice } = dice;
  const blocked = obstacle(game, dice);
  const holder = game.commanded.length > 0 && game.room.seats.find(({ seat }) => seat === game.die.seat);
  const invitation = rolls < 0 ? t('Tap it on anyone’s turn.') : t('Tap any time: {count} left.', { count: rolls });
  return h('section.dice', { vars: { luck: Math.min(stacks / max, 1) } },
    h('h2', {}, translate(DICE_TIERS[tier] ?? DICE_TIERS[0])),
    holder && h('bdi.holder', {}, seatName(holder)),
    h('button.die', {
      'aria-label': t('Roll the die'),
      title: t('Roll the die (D)'),
      'aria-disabled': Boolean(blocked),
      'data-repeat': true,
      // The keyboard stays with the cards.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      onclick: () => blocked || game.roll(),
    }, h('span', { key: stacks }, dieFace(stacks + 4))),
    h('div.odds', {},
      h('p', {}, rich('{bonus} crit', { bonus: h('b', {}, `+${percent(critbonus)}`) })),
      meter('xp', t('Dice stacks'), stacks, max),
      h('small.stacks', {}, t('{stacks} of {max}', { stacks, max }), sevens > 0 && [' · ', tn(sevens, '{count} seven', '{count} sevens')])),
    h('p.advice', { 'data-advice': advice }, game.showsBattle && translate(lookUp(ADVICE, advice)), h('small', {}, blocked || invitation)),
    tier >= SHARING_TIER
      && h('button.button.small', { onclick: () => openSharing(game), disabled: stacks === 0 || !allies(game, game.die.seat).length }, t('Share')));
}
