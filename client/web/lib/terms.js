// A pack's own elements, stats and money, as a player reads them. The state spells their names in lower case.

import { catalog } from '../net/catalog.js';
import { capitalise } from './text.js';
import { t, translate } from './words.js';

/**
 * @template {{name: string}} Row
 * @param {Row[]} rows
 * @param {string} key
 */
const rowOf = (rows, key) => rows.find(({ name }) => name.toLowerCase() === key.toLowerCase());

/** @param {string} key */
export function elementOf(key) {
  return rowOf(catalog.rules.elements, key);
}

/** @param {string} key */
export function elementName(key) {
  return translate(elementOf(key)?.name ?? capitalise(key));
}

/** @param {Record<string, number>} stats */
export function shownStats(stats) {
  return Object.entries(stats).flatMap(([key, value]) => {
    const row = rowOf(catalog.rules.stats, key);
    return row?.hidden ? [] : [{ key, label: translate(row?.label || row?.name || capitalise(key)), value }];
  });
}

/** @param {number} amount */
export function money(amount) {
  return t('{amount} {currency}', { amount, currency: translate(catalog.rules.currency) }).trim();
}

/** @param {'knockdown' | 'buildup'} mechanic */
export function isOn(mechanic) {
  return catalog.rules[mechanic];
}
