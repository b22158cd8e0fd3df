// The die to tap, its stacks and advice, and sharing them.

import { dieFace } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { lookUp, plural } from '../lib/text.js';
import { closeDialog, openDialog } from '../ui/dialog.js';
import { field, form, meter } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */
/** @import { Dice } from '../game/types.js' */

export const DICE_TIERS = ['Dice', 'Loaded Dice', 'Lucky Streak', 'Probability Master'];
const SHARING_TIER = 3;
const MAX_SHARED = 20;
const ADVICE = {
  keep_stacking: 'All is calm: keep stacking.',
  use_now: 'A foe is reeling: strike now!',
  use_next: 'A big pile: spend it next.',
  evaluate: 'Stack or strike: your call.',
};

/**
 * @param {Game} game
 * @returns {{name: string, targetindex: number}[]}
 */
function allies({ room, battle, seat: mine }) {
  const members = room.phase === 'battle' && battle
    ? battle.participants.map(({ name, seat, out }, index) => ({ name, seat: out ? -1 : seat, targetindex: index }))
    : room.seats.map(({ name, seat }) => ({ name, seat, targetindex: seat }));
  return members.filter(({ seat }) => seat >= 0 && seat !== mine);
}

/** @param {Game} game */
function openSharing(game) {
  const most = () => Math.min(game.die.latest?.stacks ?? 0, MAX_SHARED);
  const offered = most();
  const give = (/** @type {Record<string, string>} */ { ally, stacks }) => {
    closeDialog();
    game.die.share(Number(ally), Number(stacks));
  };
  openDialog('Share your luck', () => form('form.stack', give,
    field('With', h('select', { name: 'ally' }, allies(game).map(({ name, targetindex }) => h('option', { value: targetindex }, name)))),
    field('Stacks', h('input', { type: 'number', name: 'stacks', min: 1, max: most(), value: offered, required: true })),
    h('button.button.gold', { type: 'submit' }, 'Give')));
}

/**
 * @param {Game} game
 * @param {Dice} dice
 * @returns {string} why the die cannot be rolled; "" if it can
 */
function obstacle(game, { tier, stacks, max, rolls }) {
  if (tier < 0) return 'A gift: your next critical hit spends it.';
  if (game.scene?.participants.some(({ seat, out }) => out && seat === game.seat)) return 'You are out of this battle.';
  if (game.room.paused) return 'The game is paused.';
  if (stacks >= max) return 'You cannot hold more.';
  return rolls === 0 ? 'More rolls on your next turn.' : '';
}

/** @param {Game} game */
export function dicePanel(game) {
  const dice = game.die.shown;
  if (!dice) return null;
  const { tier, stacks, max, rolls, sevens, critbonus, advice } = dice;
  const blocked = obstacle(game, dice);
  return h('section.dice', { vars: { luck: Math.min(stacks / max, 1) } },
    h('h2', {}, DICE_TIERS[tier] ?? DICE_TIERS[0]),
    h('button.die', {
      'aria-label': 'Roll the die',
      title: 'Roll the die (D)',
      'aria-disabled': Boolean(blocked),
      'data-repeat': true,
      // The keyboard stays with the cards.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      onclick: () => blocked || game.roll(),
    }, h('span', { key: stacks }, dieFace(stacks + 4))),
    h('div.odds', {},
      h('p', {}, h('b', {}, `+${critbonus}%`), ' crit'),
      meter('xp', 'Dice stacks', stacks, max),
      h('small.stacks', {}, `${stacks} of ${max}`, sevens > 0 && ` · ${plural(sevens, 'seven')}`)),
    h('p.advice', { 'data-advice': advice },
      game.showsBattle && lookUp(ADVICE, advice),
      h('small', {}, blocked || (rolls < 0 ? 'Tap it on anyone’s turn.' : `Tap any time: ${rolls} left.`))),
    tier >= SHARING_TIER && h('button.button.small', { onclick: () => openSharing(game), disabled: stacks === 0 || !allies(game).length }, 'Share'));
}
