// The pack's entries, for pictures and descriptions. The game is playable without them.

import { redraw } from '../lib/redraw.js';

/** @typedef {{name: string, description?: string, [field: string]: any}} Entry */

/** @typedef {{name: string, group?: string, color?: string, icon?: string}} Element */
/** @typedef {{name: string, label?: string, hidden?: boolean}} Stat */
/** @typedef {{elements: Element[], stats: Stat[], order: string, currency: string, knockdown: boolean, buildup: boolean}} Rules */
/** @typedef {{guardMultiplier: number, batonBonus: number}} Teamwork */

/** Until the catalog has come, nothing is said of a mechanic that may be off. @type {Rules} */
const UNKNOWN_RULES = { elements: [], stats: [], order: 'fixed', currency: '', knockdown: false, buildup: false };
const KINDS = ['creatures', 'items', 'properties', 'spells', 'ailments', 'encounters'];

class Catalog {
  rules = UNKNOWN_RULES;
  /** @type {Teamwork | false} */
  teamwork = false;
  /** @type {Map<string, Map<string, Entry>>} */
  #kinds = new Map();
  /** @type {string | undefined} */
  #hash;

  /** @param {string} hash of the pack, "" for the one that new rooms get */
  async load(hash) {
    if (hash && hash === this.#hash) return;
    this.#hash = hash;
    try {
      const lists = await (await fetch(hash ? `/packs/${encodeURIComponent(hash)}/catalog.json` : '/catalog.json')).json();
      if (hash !== this.#hash) return;
      this.rules = { ...UNKNOWN_RULES, knockdown: true, buildup: true, ...lists.rules };
      this.teamwork = lists.teamwork ?? false;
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
    return this.all('encounters').filter((encounter) => Number(encounter.powerlevel) === powerlevel);
  }
}

export const catalog = new Catalog();
