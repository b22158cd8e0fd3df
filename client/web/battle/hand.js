// A seasoned hero has thirty moves. This keeps the useful ones within reach.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';

/** @import { Game } from '../game/game.js' */
/** @import { Option } from '../game/types.js' */

/** About as many cards as fit under the stage. */
const SMALL_HAND = 12;

/** @param {Option} option */
export const aimsAtFoes = ({ scope }) => scope.endsWith('enemy') || scope === 'all';

/** @type {Record<string, (option: Option) => boolean>} */
const SUITS = {
  All: () => true,
  Harm: (option) => option.action !== 'item' && aimsAtFoes(option),
  Help: (option) => option.action !== 'item' && !aimsAtFoes(option),
  Items: ({ action }) => action === 'item',
};

/**
 * In a large hand the spells learned last, which are the strongest, come first.
 * @param {Option[]} options
 * @param {string} suit
 */
export function hand(options, suit) {
  if (options.length <= SMALL_HAND) return options;
  const spells = options.filter(({ action }) => action === 'spell');
  return options.map((option) => (option.action === 'spell' && spells.pop()) || option).filter(SUITS[suit]);
}

/**
 * @param {Game} game
 * @param {Option[]} options
 */
export function suitButtons(game, options) {
  const show = (/** @type {string} */ suit) => {
    game.suit = suit;
    redraw();
  };
  return options.length > SMALL_HAND && h('div.suits', { role: 'group', 'aria-label': 'Kind of move', 'data-arrows': true },
    Object.keys(SUITS).map((suit) => options.some(SUITS[suit])
      && h('button', { 'aria-pressed': suit === game.suit, onclick: () => show(suit) }, suit)));
}
