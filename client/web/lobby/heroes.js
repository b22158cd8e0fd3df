import { hueOf, portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { changeSettings } from '../lib/settings.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../types.js' */

/**
 * @param {Game} game
 * @param {Seat} me
 */
export function heroCards(game, me) {
  const pick = async (/** @type {string} */ hero) => {
    if (await game.request('hero.pick', { hero })) changeSettings({ hero });
  };
  return h('section', {},
    h('h2', {}, 'Your hero'),
    h('div.hero-cards', { 'data-arrows': true }, game.session.hello?.heroes.map(({ name, description, spells }) =>
      h('button.hero-card', { 'aria-pressed': name === me.hero, vars: { hue: hueOf(name) }, onclick: () => pick(name) },
        portrait(name),
        h('span', {}, h('b', {}, name), h('span.about', {}, description), h('small', {}, spells.join(' · ')))))));
}
