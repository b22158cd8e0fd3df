// A seasoned hero has thirty moves. This keeps the useful ones within reach.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';

/** @import { Game } from '../game/game.js' */
/** @import { Option } from '../game/types.js' */

/** About as many cards as fit under the battlefield. */
const SHORT_LIST = 12;

/** @param {Option} option */
export const aimsAtFoes = ({ scope }) => scope.endsWith('enemy') || scope === 'all';

/** @type {Record<string, (option: Option) => boolean>} */
const CATEGORIES = {
  All: () => true,
  Harm: (option) => option.action !== 'item' && aimsAtFoes(option),
  Help: (option) => option.action !== 'item' && !aimsAtFoes(option),
  Items: ({ action }) => action === 'item',
};

/**
 * In a long list of moves the spells learned last, which are the strongest, come first.
 * @param {Option[]} options
 * @param {string} category
 */
export function listedMoves(options, category) {
  if (options.length <= SHORT_LIST) return options;
  const spells = options.filter(({ action }) => action === 'spell');
  return options.map((option) => (option.action === 'spell' && spells.pop()) || option).filter(CATEGORIES[category]);
}

/**
 * @param {Game} game
 * @param {Option[]} options
 */
export function categoryButtons(game, options) {
  const show = (/** @type {string} */ category) => {
    game.category = category;
    redraw();
  };
  return options.length > SHORT_LIST && h('div.segmented', { role: 'group', 'aria-label': 'Kind of move', 'data-arrows': true },
    Object.keys(CATEGORIES).map((category) => options.some(CATEGORIES[category])
      && h('button', { 'aria-pressed': category === game.category, onclick: () => show(category) }, category)));
}
