// One seat's sheet and equipment, beside the party's bag.

import { portrait } from '../art/sprite.js';
import { seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { descriptionOf, heroAtLevel } from '../lib/terms.js';
import { t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { mayDress } from '../room/permissions.js';
import { openDialog } from '../ui/dialog.js';
import { playerName, smallButton } from '../ui/widgets.js';
import { SLOTS, bagView, itemBadge } from './bag.js';
import { sheetView } from './sheet.js';
import { wardrobeOf } from './wardrobe.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Seat, Slot } from '../../js/generated/protocol.js' */

export { itemBadge };

/**
 * A slot for which the game has no item is left out.
 * @param {Game} game
 */
function slotsInUse({ room: { seats, bag } }) {
  const used = new Set([
    ...seats.flatMap(({ equipment }) => Object.keys(equipment)),
    ...bag.map(({ slot }) => slot),
    ...catalog.all('items').map(({ equipmentSlot, itemType }) => String(equipmentSlot ?? itemType).toLowerCase()),
  ]);
  return /** @type {Slot[]} */ (Object.keys(SLOTS)).filter((slot) => used.has(slot));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {Slot} slot
 */
function worn(game, seat, slot) {
  const item = seat.equipment[slot];
  if (!item) return h('li.row.empty', {}, itemBadge('', slot), h('div', {}, h('b', {}, translate(SLOTS[slot].empty))));
  const takeOff = () => game.request('hero.unequip', { seat: seat.seat, occupant: seat.occupant, slot });
  return h('li.row', {},
    itemBadge(item, slot),
    h('div', {}, h('b', {}, translate(item)), h('small', {}, descriptionOf('items', { name: item }) || translate(SLOTS[slot].name))),
    mayDress(game, seat) && smallButton(t('Take off'), takeOff, t('Take off {item}', { item: translate(item) })));
}

/** @param {Game} game */
function seatTabs(game) {
  const wardrobe = wardrobeOf(game);
  const { seats } = game.room;
  return seats.length > 1 && h('div.seat-tabs', { role: 'group', 'aria-label': t('Whose sheet'), 'data-arrows': true }, seats.map((seat) =>
    h('button', { 'aria-pressed': seat === wardrobe.seat, 'aria-label': t('Sheet of {name}', { name: seatName(seat) }), onclick: () => wardrobe.choose(seat) },
      portrait(seat.hero), playerName(seatName(seat)))));
}

/**
 * @param {Game} game
 * @param {Child} [heroes] the choice of heroes, which follows the seats' tabs too
 */
export function kit(game, heroes) {
  const wardrobe = wardrobeOf(game);
  const { seat } = wardrobe;
  if (!seat) return null;
  const { sheet } = wardrobe.look(seat) ?? {};
  const slots = slotsInUse(game);
  const vitals = seat.vitals ?? (game.travelling ? game.journey?.heroes.find((hero) => hero.seat === seat.seat) : undefined);
  return h('div.kit', {},
    seatTabs(game),
    heroes,
    h('section.hero-sheet', {}, h('h2', {}, heroAtLevel(seat)), sheet && sheetView(sheet, vitals)),
    slots.length > 0 && h('section.worn', {}, h('h2', {}, t('Equipment')), h('ul.rows', {}, slots.map((slot) => worn(game, seat, slot)))),
    bagView(game, seat, sheet));
}

/** @param {Game} game */
export function openGear(game) {
  openDialog(t('Heroes and gear'), () => kit(game));
}
