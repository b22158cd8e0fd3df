import { h } from '../lib/dom.js';
import { nameOfLanguage } from '../lib/language.js';
import { looks } from '../lib/looks.js';
import { field, inputOf } from './widgets.js';

/**
 * Each language is offered in its own words, so that whoever reads no other finds it.
 * @param {string} label
 * @param {string} chosen
 * @param {(tag: string) => unknown} choose
 */
export function languageMenu(label, chosen, choose) {
  const onchange = (/** @type {Event} */ event) => choose(inputOf(event).value);
  return looks.languages.length > 1 && field(label, h('select', { value: chosen, onchange },
    looks.languages.map((tag) => h('option', { value: tag, lang: tag }, nameOfLanguage(tag)))));
}
