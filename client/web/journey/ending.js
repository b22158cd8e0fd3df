// The end of an evening: what each hero did, and what comes next.

import { icon } from '../art/icons.js';
import { bow, curtainCall, onToTheMap, record, spoils } from '../battle/result.js';
import { h } from '../lib/dom.js';
import { capitalise } from '../lib/text.js';

/** @import { Game } from '../game/game.js' */
/** @import { Journey, Tally } from '../game/types.js' */

/** What is counted, and the title of whoever has the most. @type {[keyof Tally, string, string][]} */
const FEATS = [
  ['damage', 'Damage', 'Heavy hitter'],
  ['healing', 'Healing', 'Lifesaver'],
  ['knockdowns', 'Knockdowns', 'Toppler'],
  ['batons', 'Batons', 'Team player'],
  ['allouts', 'All-outs', 'Ringleader'],
  ['eliminations', 'Foes felled', 'Finisher'],
  ['taken', 'Endured', 'Bulwark'],
];

/**
 * @param {Tally} own
 * @param {Tally[]} tallies
 */
function feats(own, tallies) {
  const best = FEATS.filter(([key]) => own[key] > 0 && tallies.every((other) => other[key] <= own[key]));
  return [
    h('b.epithet', {}, best[0]?.[2] ?? 'Good company'),
    h('dl.tally', {}, FEATS.map((feat) =>
      h('div', { classes: { best: best.includes(feat) } }, h('dt', {}, feat[1]), h('dd', {}, own[feat[0]].toLocaleString('en'))))),
  ];
}

/** @param {Journey} journey */
function verdict({ name, difficulty, outcome, abandoned, stop, stops }) {
  if (outcome === 'victory') return `${name}, cleared on ${difficulty}`;
  return `${name}: the party ${abandoned ? 'turned back' : 'fell'} at stop ${stop} of ${stops}`;
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
function whatIsNext(game, { name, next, outcome }) {
  if (game.travelling) return onToTheMap(game);
  const about = next?.name !== name && game.session.offer?.journeys?.find((offer) => offer.name === next?.name)?.description;
  return [
    h('div.sequel', {},
      h('h3', {}, next ? `Next: ${next.name} · ${capitalise(next.difficulty)}` : 'Nothing is left to beat'),
      h('p', {}, about || 'Levels and gear are kept.', next && !game.isHost && ' The host sets out.')),
    h('div.actions', {},
      h('button.button.big', { onclick: () => game.putResultAway() }, 'Back to camp'),
      next && game.isHost && h('button.button.primary.big', { onclick: () => game.startJourney(next.name, next.difficulty) },
        icon('flag'), outcome === 'victory' ? 'Set out' : 'Once more!')),
  ];
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
export function endingScreen(game, journey) {
  const { outcome, abandoned, tallies } = journey;
  const battle = abandoned ? undefined : game.battle;
  const { encounter = '', powerlevel = 1, rewards } = battle ?? {};
  const cast = game.room.seats.map((seat, place) => {
    const tally = tallies.find((entry) => entry.seat === seat.seat);
    return tally && bow(seat, place, rewards, ...feats(tally, tallies));
  });
  return h('main.result.ending', { key: 'ending', tabindex: -1, 'data-outcome': outcome },
    curtainCall({ encounter, powerlevel, outcome }, outcome === 'victory' ? 'Bravo!' : 'The End',
      h('p.ribbon', {}, verdict(journey)), h('ul.bows', {}, cast)),
    h('div.takings', {}, rewards && spoils(game, rewards), whatIsNext(game, journey), battle && record(battle)));
}
