// The journeys on offer in camp.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { mark, t, tn, translate } from '../lib/words.js';

/** @import { Game } from '../game/game.js' */
/** @import { Difficulty, JourneyOffer } from '../../js/generated/protocol.js' */

/** @typedef {{name?: string, difficulty?: Difficulty}} Selection */

/** @type {Record<Difficulty, {label: string, about: string}>} */
const DIFFICULTIES = {
  story: { label: mark('Story'), about: mark('Gentle foes, for a first evening.') },
  normal: { label: mark('Normal'), about: mark('A fair fight for a party that helps each other.') },
  hard: { label: mark('Hard'), about: mark('Strong foes, for a party that makes few mistakes.') },
};

/** @type {WeakMap<Game, Selection>} */
const picks = new WeakMap();

/** @param {Difficulty} difficulty */
export function difficultyName(difficulty) {
  return translate(DIFFICULTIES[difficulty].label);
}

/**
 * @param {Game} game
 * @param {Selection} change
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
    h('b', {}, translate(name)),
    h('span.facts', {}, t('For level {level}', { level }), ' · ', tn(stops, '{count} stop', '{count} stops'),
      level > game.room.level + 1 && [' · ', t('beyond your party')]),
    h('small', {}, translate(description)),
    cleared && h('span.cleared', {}, icon('crown'), t('Cleared on {difficulty}', { difficulty: difficultyName(cleared.difficulty) })));
}

/** @param {Game} game */
export function journeyPicker(game) {
  const journeys = game.session.offer?.journeys ?? [];
  if (!journeys.length) return null;
  const { name, difficulty = game.room.difficulty } = { ...game.journey?.next, ...picks.get(game) };
  const chosen = journeys.find((offer) => offer.name === name)
    ?? journeys.find((offer) => !game.room.cleared.some((entry) => entry.name === offer.name)) ?? journeys[journeys.length - 1];
  const setOut = () => game.startJourney(chosen.name, difficulty).then(() => picks.delete(game));
  return h('section.journeys', {},
    h('h2', {}, t('Journeys'), ' ', h('small', {}, t('an evening with a boss at its end'))),
    h('div.journey-cards', { role: 'group', 'aria-label': t('Journeys'), 'data-arrows': true },
      journeys.map((offer) => journeyCard(game, offer, offer === chosen))),
    game.isHost && h('div.setting-out', {},
      h('div.segmented', { role: 'group', 'aria-label': t('Difficulty'), 'data-arrows': true },
        /** @type {Difficulty[]} */ (Object.keys(DIFFICULTIES)).map((word) =>
          h('button', { 'aria-pressed': word === difficulty, onclick: () => pick(game, { difficulty: word }) }, difficultyName(word)))),
      h('p.faint', {}, translate(DIFFICULTIES[difficulty].about)),
      h('button.button.primary.big', { onclick: setOut }, icon('flag'), t('Set out'))));
}
