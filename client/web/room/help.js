// How to play, by the rules and the numbers of the pack in use.

import { h } from '../lib/dom.js';
import { descriptionOf, isOn } from '../lib/terms.js';
import { mark, percent, t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { openDialog } from '../ui/dialog.js';

/** @typedef {[string, string] | false} Entry a name or a key, and its text; false if this game lacks it */

const ORDERS = {
  fixed: mark('Everyone acts once a round, in an order that speed sets as the battle starts.'),
  round: mark('Everyone acts once a round, and each round speed sets the order anew.'),
  timeline: mark('The faster someone is, the more turns they get.'),
};

function features() {
  const { teamwork, guard } = catalog.rules;
  return {
    guards: Boolean(guard || teamwork),
    combos: isOn('knockdown') && teamwork,
    dice: catalog.all('creatures').some(({ diceLevels }) => diceLevels?.length),
  };
}

function guardText() {
  const { teamwork, guard } = catalog.rules;
  if (guard) return descriptionOf('spells', { name: guard });
  return teamwork ? t('Until your next turn you take {share} of the damage.', { share: percent(100 * teamwork.guardMultiplier) }) : '';
}

/** @returns {Entry[]} */
function ideas() {
  const { order, guard } = catalog.rules;
  const { combos, dice } = features();
  const guarding = guardText();
  return [
    [t('Turns'), translate(ORDERS[order])],
    isOn('knockdown')
      ? [t('Once more'), t('Hit a weakness, shown under each foe, and it goes down: you act again and it loses its turn. A foe that has just got up is steady: it stays standing until its next turn.')]
      : [t('Weaknesses'), t('A foe takes more damage from the elements that are shown under it.')],
    guarding !== '' && [guard ? translate(guard) : t('Guard'), guarding],
    combos && [t('Baton'), t('On a once more, pass the baton: a friend acts, with a bonus of {bonus} for each pass.', { bonus: percent(combos.batonBonus) })],
    combos && [t('All-out attack'), t('When every foe is down, the whole party can strike at once.')],
    isOn('buildup') && [t('Buildup'), t('Hits of one type fill a small bar. When it is full it overloads, with a lasting harm.')],
    dice && [t('Dice'), t('A hero with Dice taps the die on anyone’s turn. Each stack adds to the chance of a critical hit, which spends them.')],
    [t('Several heroes'), t('Take command of a bot’s hero and you choose its moves too. Release it and the bot plays again.')],
    [t('Look closer'), t('Select anyone in a battle to see their stats, resistances and statuses.')],
  ];
}

/** @returns {Entry[]} */
function keys() {
  const { guards, combos, dice } = features();
  return [
    ['1–9', t('Choose a move or a target')],
    ['← ↑ ↓ →', t('Reach a choice for Enter')],
    ['Esc', t('Go back')],
    guards && ['G', t('Guard')],
    combos && ['B', t('Pass the baton')],
    combos && ['A', t('All-out attack')],
    dice && ['D', t('Roll the die')],
    ['U', t('Switch Auto on or off')],
    ['S', t('Skip the animation')],
    ['F', t('Change the animation’s speed')],
    ['T', t('Chat')],
    ['M', t('Mute')],
  ];
}

export function openHelp() {
  openDialog(t('How to play'), () => [
    h('dl.ideas', {}, ideas().filter((entry) => entry !== false).map(([name, text]) => h('div', {}, h('dt', {}, name), h('dd', {}, text)))),
    h('h3', {}, t('Keys')),
    h('ul.keys', {}, keys().filter((entry) => entry !== false).map(([key, does]) => h('li', {}, h('kbd', {}, key), does))),
  ]);
}
