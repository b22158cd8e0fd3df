import { hueOf, portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { changeSettings } from '../lib/settings.js';
import { mayDress } from '../room/permissions.js';
import { wardrobeOf } from './wardrobe.js';

/** @import { Game } from '../game/game.js' */

/**
 * The heroes that the seat whose sheet is open could be.
 * @param {Game} game
 */
export function heroCards(game) {
  const wardrobe = wardrobeOf(game);
  const { seat } = wardrobe;
  if (!seat || !mayDress(game, seat) || game.journey?.outcome === '') return null;
  const { offer } = game.session;
  const ours = seat === game.me;
  const learned = wardrobe.look(seat)?.sheet?.spells.map(({ name }) => name);
  const pick = async (/** @type {string} */ hero) => {
    if (await game.request('hero.pick', { seat: seat.seat, hero }) && ours) changeSettings({ hero });
  };
  return h('section', {},
    h('h2', {}, ours ? 'Your hero' : 'This bot’s hero'),
    offer?.current === false && h('p.faint', {}, 'This room is kept on an older pack than the server’s, so it offers that pack’s heroes and fights.'),
    h('div.hero-cards', { 'data-arrows': true }, offer?.heroes.map(({ name, description, spells }) =>
      h('button.hero-card', { 'aria-pressed': name === seat.hero, vars: { hue: hueOf(name) }, onclick: () => pick(name) },
        portrait(name),
        h('span', {},
          h('b', {}, name),
          h('span.about', {}, description),
          h('small', {}, name === seat.hero && learned ? learned.join(' · ') : spells.length > 0 && `Starts with ${spells.join(' · ')}`))))));
}
