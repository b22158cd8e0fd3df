// The pack's entries, for pictures and descriptions. The game is playable without them.

import { fetchJson } from '../lib/fetch.js';
import { redraw } from '../lib/redraw.js';

/** @typedef {{name: string, description?: string, [field: string]: any}} Entry */

/**
 * @typedef {object} Rules
 * @property {{name: string, key: string, group: string, color: string, icon: string}[]} elements
 * @property {{name: string, key: string, label: string, hidden: boolean}[]} stats
 * @property {string} hit a formula, or "" for the built-in rolls
 * @property {string} crit the same
 * @property {'fixed' | 'round' | 'timeline'} order
 * @property {string} currency "" in a game without money
 * @property {boolean} knockdown
 * @property {boolean} buildup
 * @property {number} weakness the percent of damage taken from which an element is a weakness
 * @property {number} buildupMax
 * @property {string} guard the spell that a guard casts, or ""
 * @property {{guardMultiplier: number, batonBonus: number} | false} teamwork
 */

/** Until the catalog has come, nothing is said of a mechanic that may be off. @type {Rules} */
const UNKNOWN_RULES = {
  elements: [], stats: [], hit: '', crit: '', order: 'fixed', currency: '', knockdown: false, buildup: false, guard: '', teamwork: false,
  weakness: 150, buildupMax: 100,
};
const KINDS = ['creatures', 'items', 'properties', 'spells', 'ailments', 'encounters'];

class Catalog {
  rules = UNKNOWN_RULES;
  /** @type {Map<string, Map<string, Entry>>} */
  #kinds = new Map();
  /** @type {string | undefined} */
  #hash;

  /** @param {string} hash of the pack, "" for the one that new rooms get */
  async load(hash) {
    if (hash && hash === this.#hash) return;
    this.#hash = hash;
    try {
      const lists = await fetchJson(hash ? `/packs/${encodeURIComponent(hash)}/catalog.json` : '/catalog.json');
      if (hash !== this.#hash) return;
      this.rules = lists.rules;
      for (const kind of KINDS) {
        /** @type {Entry[]} */
        const entries = lists[kind] ?? [];
        this.#kinds.set(kind, new Map(entries.map((entry) => [entry.name, entry])));
      }
      redraw();
    } catch {
      this.#hash = undefined;
    }
  }

  /**
   * @param {string} kind
   * @param {string} name
   */
  find(kind, name) {
    return this.#kinds.get(kind)?.get(name);
  }

  /** @param {string} kind */
  all(kind) {
    return [...(this.#kinds.get(kind)?.values() ?? [])];
  }

  /** @param {number} powerlevel */
  encounters(powerlevel) {
    return this.all('encounters').filter((encounter) => (encounter.powerlevel ?? 1) === powerlevel);
  }
}

export const catalog = new Catalog();
