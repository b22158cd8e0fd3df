// The pack's entries, for pictures and descriptions. The game is playable without them.

import { redraw } from '../lib/redraw.js';

/** @typedef {{name: string, description?: string, [field: string]: any}} Entry */

const KINDS = ['creatures', 'items', 'properties', 'spells', 'ailments', 'encounters'];

class Catalog {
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

  /** @param {number} powerlevel */
  encounters(powerlevel) {
    const all = [...(this.#kinds.get('encounters')?.values() ?? [])];
    return all.filter((encounter) => Number(encounter.powerlevel) === powerlevel);
  }
}

export const catalog = new Catalog();
