// A hero's five slots and the party's bag.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { capitalise } from '../lib/text.js';
import { catalog } from '../net/catalog.js';

/** @import { Game } from '../game/game.js' */
/** @import { BagEntry, Seat } from '../types.js' */

const SLOTS = ['weapon', 'offhand', 'helmet', 'armor', 'legwear'];

/**
 * @param {string} item
 * @param {string} slot "" for a consumable
 */
export function itemBadge(item, slot) {
  const rarity = String(catalog.find('items', item)?.rarity ?? '').toLowerCase();
  return h('span.badge', { 'data-rarity': rarity, title: rarity || undefined }, icon(slot || 'item'));
}

/**
 * @param {Game} game
 * @param {string} slot
 * @param {string | undefined} item
 */
function worn(game, slot, item) {
  const onclick = () => game.request('hero.unequip', { slot });
  return h('li.row', { classes: { empty: !item } },
    itemBadge(item ?? '', slot),
    h('div', {}, h('b', {}, item ?? `No ${slot}`), item && h('small', {}, catalog.find('items', item)?.description ?? capitalise(slot))),
    item && h('button.button.small', { onclick, 'aria-label': `Take off ${item}` }, 'Take off'));
}

/**
 * @param {Game} game
 * @param {BagEntry} entry
 */
function carried(game, { item, count, slot, description }) {
  const onclick = () => game.request('hero.equip', { item });
  return h('li.row', {},
    itemBadge(item, slot),
    h('div', {}, h('b', {}, item, count > 1 && ` ×${count}`), h('small', {}, description)),
    slot && h('button.button.small.gold', { onclick, 'aria-label': `Equip ${item}` }, 'Equip'));
}

/**
 * @param {Game} game
 * @param {Seat} me
 */
export function gearPanel(game, me) {
  const { bag } = game.room;
  return [
    h('section', {}, h('h2', {}, 'Equipment'), h('ul.rows', {}, SLOTS.map((slot) => worn(game, slot, me.equipment[slot])))),
    h('section', {}, h('h2', {}, 'The party’s bag'),
      bag.length ? h('ul.rows', {}, bag.map((entry) => carried(game, entry)))
        : h('p.faint', {}, 'Empty for now. Heroes bring supplies to their first battle, and foes drop loot.')),
  ];
}
