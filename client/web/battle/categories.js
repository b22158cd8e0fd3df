// A hero may have hundreds of moves and items. This keeps the useful ones within reach.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { mark, t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { inputOf } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */
/** @import { Option } from '../../js/generated/protocol.js' */

/** @typedef {{category: keyof CATEGORIES, search: string}} Filter */

/** About as many cards as fit under the battlefield. */
const SHORT_LIST = 12;
const SEARCHED_LIST = 36;

/** @param {Option} option */
export const aimsAtFoes = ({ scope }) => scope.endsWith('enemy') || scope === 'all';

/** @satisfies {Record<string, {label: string, holds: (option: Option) => boolean}>} */
const CATEGORIES = {
  all: { label: mark('All'), holds: () => true },
  harm: { label: mark('Harm'), holds: (option) => option.action !== 'item' && aimsAtFoes(option) },
  help: { label: mark('Support'), holds: (option) => option.action !== 'item' && !aimsAtFoes(option) },
  items: { label: mark('Items'), holds: ({ action }) => action === 'item' },
};

/** @type {Filter} */
export const UNFILTERED = { category: 'all', search: '' };

/** @param {Option} option */
export function entryOf({ action, name }) {
  return catalog.find(action === 'item' ? 'items' : 'spells', name);
}

/**
 * The state cuts descriptions short when there are very many.
 * @param {Option} option
 */
export function descriptionOf(option) {
  const listed = option.action === 'spell' || option.action === 'item';
  return translate((listed && entryOf(option)?.description) || option.description);
}

/** @param {string} text */
const folded = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/**
 * In a long list the spells learned last, which are the strongest, come first, and items last.
 * @param {Option[]} options
 */
function byUsefulness(options) {
  const of = (/** @type {string} */ kind) => options.filter(({ action }) => action === kind);
  const items = of('item').sort((a, b) => Number(Boolean(a.blocked)) - Number(Boolean(b.blocked)));
  return [...of('attack'), ...of('spell').reverse(), ...of('pass'), ...items];
}

/**
 * @param {Option[]} options
 * @param {Filter} filter
 */
export function listedMoves(options, { category, search }) {
  if (options.length <= SHORT_LIST) return options;
  const wanted = folded(search.trim());
  const matches = (/** @type {Option} */ option) => !wanted || folded(`${translate(option.name)} ${descriptionOf(option)}`).includes(wanted);
  return byUsefulness(options).filter(CATEGORIES[category].holds).filter(matches);
}

/**
 * @param {Game} game
 * @param {Option[]} options
 */
export function filterControls(game, options) {
  if (options.length <= SHORT_LIST) return null;
  const change = (/** @type {object} */ changes) => {
    game.filter = { ...game.filter, ...changes };
    redraw();
  };
  const oninput = (/** @type {Event} */ event) => change({ search: inputOf(event).value });
  return h('div.filters', {},
    h('div.segmented', { role: 'group', 'aria-label': t('Kind of move'), 'data-arrows': true },
      Object.entries(CATEGORIES).map(([category, kind]) => options.some(kind.holds)
        && h('button', { 'aria-pressed': category === game.filter.category, onclick: () => change({ category }) }, translate(kind.label)))),
    options.length > SEARCHED_LIST
      && h('input', { type: 'search', 'aria-label': t('Find a move'), placeholder: t('Search'), autocomplete: 'off', value: game.filter.search, oninput }));
}
