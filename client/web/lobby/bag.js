// The party's bag. A large one can be searched, and is shown a page at a time, since the server
// is asked what each item on the page would change.

import { entryIcon } from '../art/emblems.js';
import { h } from '../lib/dom.js';
import { descriptionOf, itemCount, money } from '../lib/terms.js';
import { lookUp } from '../lib/text.js';
import { mark, t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { mayDress } from '../room/permissions.js';
import { inputOf, smallButton } from '../ui/widgets.js';
import { changes } from './sheet.js';
import { wardrobeOf } from './wardrobe.js';

/** @import { Game } from '../game/game.js' */
/** @import { BagEntry, Seat, Sheet } from '../../js/generated/protocol.js' */

export const SLOTS = {
  weapon: { name: mark('Weapon'), empty: mark('No weapon') },
  offhand: { name: mark('Offhand'), empty: mark('No offhand') },
  helmet: { name: mark('Helmet'), empty: mark('No helmet') },
  armor: { name: mark('Armor'), empty: mark('No armor') },
  legwear: { name: mark('Legwear'), empty: mark('No legwear') },
};
const RARITIES = { common: mark('Common'), uncommon: mark('Uncommon'), rare: mark('Rare'), epic: mark('Epic'), legendary: mark('Legendary') };
const KINDS = { ...SLOTS, supplies: { name: mark('Supplies') } };
const PAGE = 10;

/**
 * @param {string} item
 * @param {string} slot "" for a consumable
 */
export function itemBadge(item, slot) {
  const entry = catalog.find('items', item);
  const rarity = String(entry?.rarity ?? '').toLowerCase();
  return h('span.badge', { 'data-rarity': rarity, title: translate(lookUp(RARITIES, rarity)) || undefined }, entryIcon(entry, slot || 'item'));
}

/** @param {BagEntry} entry */
const kindOf = ({ slot }) => slot || 'supplies';

/** @param {string} text */
const folded = (text) => text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '').toLowerCase().trim();

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {Sheet | undefined} before
 * @param {BagEntry} entry
 */
function carried(game, seat, before, entry) {
  const { item, count, slot, description } = entry;
  const { sheet: after, refusal } = (slot && wardrobeOf(game).look(seat, item)) || {};
  const onclick = () => game.request('hero.equip', { seat: seat.seat, occupant: seat.occupant, item });
  // The key keeps the focus from passing to the next item when this one is put on.
  return h('li.row', { key: `${item} ${count}` },
    itemBadge(item, slot),
    h('div', {}, h('b', {}, itemCount(entry)), h('small', {}, descriptionOf('items', { name: item, description })), refusal && h('small.refusal', {}, refusal)),
    slot && mayDress(game, seat) && suits(seat, entry)
      && h('button.button.small.gold', { onclick, 'aria-label': t('Equip {item}', { item: translate(item) }) }, t('Equip')),
    before && after && changes(before, after));
}

/**
 * @param {Seat} seat
 * @param {BagEntry} entry
 */
function suits({ hero }, { item }) {
  const wearers = catalog.find('items', item)?.wornBy;
  return !wearers?.length || wearers.includes(hero);
}

/** @param {Game} game */
function searchBar(game) {
  const wardrobe = wardrobeOf(game);
  const { words, kind } = wardrobe.search;
  const narrow = (/** @type {string} */ key) => (/** @type {Event} */ event) => wardrobe.browse({ [key]: inputOf(event).value, page: 0 });
  const kinds = Object.entries(KINDS).filter(([key]) => key === kind || game.room.bag.some((entry) => kindOf(entry) === key));
  return h('div.inline', {},
    h('input', { type: 'search', value: words, placeholder: t('Search the bag'), 'aria-label': t('Search the bag'), oninput: narrow('words') }),
    h('select', { value: kind, 'aria-label': t('Kind of item'), onchange: narrow('kind') },
      h('option', { value: '' }, t('Everything')),
      kinds.map(([key, { name }]) => h('option', { key, value: key }, translate(name)))));
}

/**
 * @param {Game} game
 * @param {number} page
 * @param {number} pages
 */
function pager(game, page, pages) {
  /** @type {(label: string, to: number) => ReturnType<typeof h>} */
  const turn = (label, to) => h('button.button.small', { 'data-repeat': true, onclick: () => wardrobeOf(game).browse({ page: (to + pages) % pages }) }, label);
  return h('div.pager', {}, turn(t('Previous'), page - 1), h('span', {}, t('Page {page} of {pages}', { page: page + 1, pages })), turn(t('Next'), page + 1));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {Sheet | undefined} sheet
 */
function contents(game, seat, sheet) {
  const { bag } = game.room;
  const { search } = wardrobeOf(game);
  const words = folded(search.words);
  const matches = (/** @type {BagEntry} */ entry) => [kindOf(entry), ''].includes(search.kind)
    && (!words || folded(`${translate(entry.item)} ${descriptionOf('items', { name: entry.item })}`).includes(words));
  // What this hero can wear comes first, and what only others can wear last.
  const rank = (/** @type {BagEntry} */ entry) => (!entry.slot ? 1 : suits(seat, entry) ? 0 : 2);
  const found = bag.filter(matches).sort((a, b) => rank(a) - rank(b));
  const pages = Math.ceil(found.length / PAGE);
  const page = Math.max(0, Math.min(search.page, pages - 1));
  return h('div.stack', {},
    (bag.length > PAGE || search.words || search.kind) && searchBar(game),
    pages > 1 && pager(game, page, pages),
    found.length ? h('ul.rows', {}, found.slice(page * PAGE, (page + 1) * PAGE).map((entry) => carried(game, seat, sheet, entry)))
      : h('p.faint', {}, t('Nothing in the bag matches.')));
}

/**
 * @param {Game} game
 * @param {Seat} seat whom its items would be put on
 * @param {Sheet | undefined} sheet
 */
export function bagView(game, seat, sheet) {
  const { bag, match, money: purse } = game.room;
  const outfit = () => game.request('hero.outfit', { seat: seat.seat, occupant: seat.occupant });
  return h('section.bag', {},
    h('header', {},
      h('h2', {}, t('The bag'), ' ', (purse > 0 || catalog.rules.currency) && h('small.purse', {}, money(purse))),
      mayDress(game, seat) && bag.some(({ slot }) => slot) && smallButton(t('Wear the best'), outfit)),
    bag.length ? contents(game, seat, sheet)
      : h('p.faint', {}, match ? t('Empty.') : t('Empty for now. Heroes bring supplies to their first battle, and foes drop loot.')));
}
