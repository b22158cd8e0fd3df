// A hero's sheet and five slots, and the party's bag.

import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { capitalise } from '../lib/text.js';
import { catalog } from '../net/catalog.js';
import { mayDress } from '../room/permissions.js';
import { openDialog } from '../ui/dialog.js';
import { smallButton } from '../ui/widgets.js';
import { changes, sheetView } from './sheet.js';
import { wardrobeOf } from './wardrobe.js';

/** @import { Game } from '../game/game.js' */
/** @import { BagEntry, Seat, Sheet } from '../types.js' */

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
 * @param {Seat} seat
 * @param {string} slot
 */
function worn(game, seat, slot) {
  const item = seat.equipment[slot];
  return h('li.row', { classes: { empty: !item } },
    itemBadge(item ?? '', slot),
    h('div', {}, h('b', {}, item ?? `No ${slot}`), item && h('small', {}, catalog.find('items', item)?.description ?? capitalise(slot))),
    item && mayDress(game, seat) && smallButton('Take off', () => game.request('hero.unequip', { seat: seat.seat, slot }), `Take off ${item}`));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {Sheet | undefined} before
 * @param {BagEntry} entry
 */
function carried(game, seat, before, { item, count, slot, description }) {
  const { sheet: after, refusal } = (slot && wardrobeOf(game).look(seat, item)) || {};
  const onclick = () => game.request('hero.equip', { seat: seat.seat, item });
  // The key keeps the focus from passing to the next item when this one is put on.
  return h('li.row', { key: `${item} ${count}` },
    itemBadge(item, slot),
    h('div', {}, h('b', {}, item, count > 1 && ` ×${count}`), h('small', {}, description), refusal && h('small.refusal', {}, refusal)),
    slot && mayDress(game, seat) && h('button.button.small.gold', { onclick, 'aria-label': `Equip ${item}` }, 'Equip'),
    before && after && changes(before, after));
}

/** @param {Game} game */
function seatTabs(game) {
  const wardrobe = wardrobeOf(game);
  const { seats } = game.room;
  return seats.length > 1 && h('div.seat-tabs', { role: 'group', 'aria-label': 'Whose sheet', 'data-arrows': true }, seats.map((seat) =>
    h('button', { 'aria-pressed': seat === wardrobe.seat, 'aria-label': `Sheet of ${seat.name}`, onclick: () => wardrobe.choose(seat) },
      portrait(seat.hero), h('bdi', {}, seat.name))));
}

/** @param {Game} game */
export function kit(game) {
  const wardrobe = wardrobeOf(game);
  const { seat } = wardrobe;
  if (!seat) return null;
  const { bag } = game.room;
  const { sheet } = wardrobe.look(seat) ?? {};
  const outfit = mayDress(game, seat) && bag.some(({ slot }) => slot);
  const wearableFirst = [...bag].sort((a, b) => Number(!a.slot) - Number(!b.slot));
  return h('div.kit', {},
    seatTabs(game),
    h('section.hero-sheet', {}, h('h2', {}, `Level ${seat.level} ${seat.hero}`), sheet && sheetView(sheet)),
    h('section.worn', {}, h('h2', {}, 'Equipment'), h('ul.rows', {}, SLOTS.map((slot) => worn(game, seat, slot)))),
    h('section.bag', {},
      h('header', {}, h('h2', {}, 'The bag'), outfit && smallButton('Wear the best', () => game.request('hero.outfit', { seat: seat.seat }))),
      bag.length ? h('ul.rows', {}, wearableFirst.map((entry) => carried(game, seat, sheet, entry)))
        : h('p.faint', {}, game.room.match ? 'Empty.' : 'Empty for now. Heroes bring supplies to their first battle, and foes drop loot.')));
}

/** @param {Game} game */
export function openGear(game) {
  openDialog('Heroes and gear', () => kit(game));
}
