// Which of the game's languages this player reads.

import { fetchJson } from './fetch.js';
import { looks } from './looks.js';
import { changeSettings, settings } from './settings.js';
import { speak } from './words.js';

/** @param {string} tag */
const baseOf = (tag) => tag.toLowerCase().split('-')[0];

/**
 * @param {string} wish
 * @returns the game's language for it: pt-BR, else pt, else any other Portuguese
 */
function nearest(wish) {
  const kin = looks.languages.filter((tag) => baseOf(tag) === baseOf(wish));
  const covers = (/** @type {string} */ tag) => `${wish}-`.toLowerCase().startsWith(`${tag}-`.toLowerCase());
  return kin.filter(covers).sort((a, b) => b.length - a.length)[0] ?? kin[0];
}

/** The player's choice, else the first of the browser's languages that the game has, else the game's own. */
export function preferredLanguage() {
  return [settings.language, ...navigator.languages].map(nearest).find(Boolean) ?? looks.language;
}

/** Leaves the words as they are if the server cannot be reached. */
export async function loadLanguage() {
  const tag = preferredLanguage();
  const translations = await fetchJson(`/locales/${tag}.json`).catch(() => null);
  if (translations && tag === preferredLanguage()) speak(tag, translations);
}

/** @param {string} language */
export function chooseLanguage(language) {
  changeSettings({ language });
  return loadLanguage();
}

/** @param {string} tag */
export function nameOfLanguage(tag) {
  return new Intl.DisplayNames(tag, { type: 'language' }).of(tag) ?? tag;
}
