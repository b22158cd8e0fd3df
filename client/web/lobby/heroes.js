// The heroes that a seat could be.

import { hueOf, portrait } from '../art/sprite.js';
import { seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { changeSettings } from '../lib/settings.js';
import { descriptionOf } from '../lib/terms.js';
import { t, translate } from '../lib/words.js';
import { mayDress } from '../room/permissions.js';
import { confirmFirst } from '../ui/confirm.js';
import { complain } from '../ui/toast.js';
import { spellsInBrief } from './sheet.js';
import { wardrobeOf } from './wardrobe.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../../js/generated/protocol.js' */

/**
 * A hero that goes takes its starting gear along, so the player is asked first if another seat wears some.
 * @param {Game} game
 * @param {Seat} seat
 * @param {string} hero
 */
async function pick(game, { seat, occupant, hero: former }, hero) {
  const change = async (/** @type {boolean} */ reclaim) => {
    await game.session.ask('hero.pick', { seat, occupant, hero, reclaim });
    if (seat === game.seat) changeSettings({ hero });
  };
  try {
    await change(false);
  } catch (error) {
    const { reclaims } = await game.session.ask('hero.sheet', { seat }).catch(() => ({ reclaims: [] }));
    if (!reclaims.length) return complain(error);
    const nameOf = (/** @type {number} */ wearer) => game.room.seats.filter((other) => other.seat === wearer).map(seatName).join('');
    confirmFirst({
      title: t('Change to {hero}?', { hero: translate(hero) }),
      loses: t('The starting gear of {hero} leaves the party, also where others wear it.', { hero: translate(former) }),
      choices: h('ul.rows', {}, reclaims.map((loss) => h('li.row', {}, t('{name} loses {item}.', { name: nameOf(loss.seat), item: translate(loss.item) })))),
      action: t('Change hero'),
    }, () => change(true).catch(complain));
  }
}

/**
 * For the seat whose sheet is open.
 * @param {Game} game
 */
export function heroCards(game) {
  const wardrobe = wardrobeOf(game);
  const { seat } = wardrobe;
  if (!seat || !mayDress(game, seat) || game.travelling) return null;
  const { offer } = game.session;
  const learned = wardrobe.look(seat)?.sheet?.spells.map(({ name }) => name);
  return h('section.heroes', {},
    h('h2', {}, seat === game.me ? t('Your hero') : t('This bot’s hero')),
    offer && 'current' in offer && !offer.current && h('p.faint', {}, t('This room is kept on an older pack than the server’s, so it offers that pack’s heroes and fights.')),
    h('div.hero-cards', { 'data-arrows': true }, offer?.heroes.map((hero) => {
      const { name, spells } = hero;
      return h('button.hero-card', { 'aria-pressed': name === seat.hero, vars: { hue: hueOf(name) }, onclick: () => pick(game, seat, name) },
        portrait(name),
        h('span', {},
          h('b', {}, translate(name)),
          h('span.about', {}, descriptionOf('creatures', hero)),
          h('small', {}, name === seat.hero && learned ? spellsInBrief(learned) : spells.length > 0 && t('Starts with {spells}', { spells: spellsInBrief(spells) }))));
    })));
}
