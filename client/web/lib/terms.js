// A pack's own elements, stats and money, as a player reads them. The state spells their names in lower case.

import { catalog } from '../net/catalog.js';
import { capitalise } from './text.js';
import { number, t, translate } from './words.js';

/**
 * @template {{key: string}} Row
 * @param {Row[]} rows
 * @param {string} key
 */
const rowOf = (rows, key) => rows.find((row) => row.key === key);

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
  const { currency } = catalog.rules;
  return currency ? t('{amount} {currency}', { amount, currency: translate(currency) }) : number(amount);
}

/**
 * A message may carry a description cut short, for which there is no translation.
 * @param {string} kind
 * @param {{name: string, description?: string}} entry
 */
export function descriptionOf(kind, { name, description }) {
  return translate(catalog.find(kind, name)?.description ?? description);
}

/** @param {{item: string, count: number}} entry */
export function itemCount({ item, count }) {
  return count > 1 ? t('{item} ×{count}', { item: translate(item), count }) : translate(item);
}

/** @param {{level: number, hero: string}} seat */
export function heroAtLevel({ level, hero }) {
  return t('Level {level} {hero}', { level, hero: translate(hero) });
}

/** @param {'knockdown' | 'buildup'} mechanic */
export function isOn(mechanic) {
  return catalog.rules[mechanic];
}
