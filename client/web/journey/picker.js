// The journeys on offer in camp.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { capitalise, lookUp } from '../lib/text.js';

/** @import { Game } from '../game/game.js' */
/** @import { JourneyOffer } from '../game/types.js' */

const DIFFICULTIES = { story: 'Gentle foes, for a first evening.', normal: 'A fair fight for a party that helps each other.', hard: 'Only teamwork gets through.' };

/** @type {WeakMap<Game, {name?: string, difficulty?: string}>} */
const picks = new WeakMap();

/**
 * @param {Game} game
 * @param {{name?: string, difficulty?: string}} change
 */
function pick(game, change) {
  picks.set(game, { ...picks.get(game), ...change });
  redraw();
}

/**
 * @param {Game} game
 * @param {JourneyOffer} offer
 * @param {boolean} chosen
 */
function journeyCard(game, { name, description, level, stops }, chosen) {
  const cleared = game.room.cleared.find((entry) => entry.name === name);
  const props = { 'aria-pressed': chosen && game.isHost, disabled: !game.isHost, onclick: () => pick(game, { name }) };
  return h('button.journey-card', props,
    h('b', {}, name),
    h('span.facts', { classes: { steep: level > game.room.level + 1 } }, `For level ${level} · ${stops} stops`),
    h('small', {}, description),
    cleared && h('span.cleared', {}, icon('crown'), `Cleared on ${cleared.difficulty}`));
}

/** @param {Game} game */
export function journeyPicker(game) {
  const journeys = game.session.offer?.journeys ?? [];
  if (!journeys.length) return null;
  const { name, difficulty = 'normal' } = picks.get(game) ?? {};
  const chosen = journeys.find((offer) => offer.name === name)
    ?? journeys.find((offer) => !game.room.cleared.some((entry) => entry.name === offer.name)) ?? journeys[journeys.length - 1];
  return h('section.journeys', {},
    h('h2', {}, 'Journeys ', h('small', {}, 'an evening with a boss at its end')),
    h('div.journey-cards', { role: 'group', 'aria-label': 'Journey', 'data-arrows': true },
      journeys.map((offer) => journeyCard(game, offer, offer === chosen))),
    game.isHost && h('div.setting-out', {},
      h('div.segmented', { role: 'group', 'aria-label': 'Difficulty', 'data-arrows': true }, Object.keys(DIFFICULTIES).map((word) =>
        h('button', { 'aria-pressed': word === difficulty, onclick: () => pick(game, { difficulty: word }) }, capitalise(word)))),
      h('p.faint', {}, lookUp(DIFFICULTIES, difficulty)),
      h('button.button.primary.big', { onclick: () => game.startJourney(chosen.name, difficulty) }, icon('flag'), 'Set out')));
}
