// Texts, numbers and dates in the player's language. The build finds the texts for `oncemore words`
// by the calls of t, tn and mark, so their texts must be plain literals.

import { looks } from './looks.js';
import { redraw } from './redraw.js';

/** @import { View } from './dom.js' */

/** @typedef {Record<string, string | number>} Values */
/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Translation */

const PLACEHOLDER = /\{([A-Za-z]+)\}/;
/** These fill themselves in, so that a game renames them once for every sentence. */
const TERMS = [mark('HP'), mark('SP'), mark('Stamina')];

/** @type {Map<string, Translation>} */
let table = new Map();
let formats = formatsOf(looks.language);

/** @param {string} tag */
function formatsOf(tag) {
  return {
    tag,
    plural: new Intl.PluralRules(tag),
    number: new Intl.NumberFormat(tag, { maximumFractionDigits: 2 }),
    percent: new Intl.NumberFormat(tag, { style: 'percent', maximumFractionDigits: 2 }),
    and: new Intl.ListFormat(tag === 'en' ? 'en-GB' : tag),
    or: new Intl.ListFormat(tag === 'en' ? 'en-GB' : tag, { type: 'disjunction' }),
  };
}

/** The tag of the language that is shown. */
export function language() {
  return formats.tag;
}

/**
 * @param {string} tag
 * @param {Record<string, Translation>} translations
 */
export function speak(tag, translations) {
  table = new Map(Object.entries(translations));
  formats = formatsOf(tag);
  document.documentElement.lang = tag;
  redraw();
}

/**
 * @param {string} text
 * @param {unknown} count
 * @returns {string | undefined}
 */
function translationOf(text, count) {
  const found = table.get(text);
  if (typeof found !== 'object') return found || undefined;
  return (typeof count === 'number' && found[formats.plural.select(count)]) || found.other || undefined;
}

/**
 * @template T
 * @param {string} sentence
 * @param {Record<string, T | number>} values
 * @returns {(string | T)[]}
 */
function fill(sentence, values) {
  return sentence.split(PLACEHOLDER).map((part, place) => {
    if (place % 2 === 0) return part;
    if (!Object.hasOwn(values, part)) return TERMS.includes(part) ? translationOf(part, undefined) ?? part : `{${part}}`;
    const value = values[part];
    return typeof value === 'number' ? number(value) : value;
  });
}

/**
 * Marks a text of a table, to be translated when it is shown.
 * @param {string} text
 */
export function mark(text) {
  return text;
}

/**
 * For a text that is no literal: a marked one, or a name or a description from the pack.
 * @param {string | undefined} text
 * @param {Values} [values]
 */
export function translate(text = '', values = {}) {
  return fill(translationOf(text, values.count) ?? text, values).join('');
}

/** @type {(text: string, values?: Values) => string} */
export const t = translate;

/** @type {(count: number, one: string, other: string, values?: Values) => string} */
export const tn = (count, one, other, values) => fill(translationOf(other, count) ?? (count === 1 ? one : other), { ...values, count }).join('');

/**
 * A marked sentence whose values may be views, such as a player's name in a `bdi`.
 * @param {string} text
 * @param {Record<string, View | string | number>} values
 */
export function rich(text, values) {
  return fill(translationOf(text, values.count) ?? text, values);
}

/** @param {number} value */
export function number(value) {
  return formats.number.format(value);
}

/** @param {number} value 100 is the whole */
export function percent(value) {
  return formats.percent.format(value / 100);
}

/** @param {string[]} names */
export function listed(names) {
  return formats.and.format(names);
}

/** @param {string[]} names */
export function eitherOf(names) {
  return formats.or.format(names);
}

/**
 * @param {Date} moment
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function dateTime(moment, parts) {
  return new Intl.DateTimeFormat(formats.tag, parts).format(moment);
}
