// The end of an evening: what each hero did, and what comes next.

import { icon } from '../art/icons.js';
import { againLabel, bow, curtainCall, onToTheMap, record, spoils } from '../battle/result.js';
import { outcomeWord } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { looks } from '../lib/looks.js';
import { isOn } from '../lib/terms.js';
import { mark, number, rich, t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { difficultyName } from './picker.js';

/** @import { Game } from '../game/game.js' */
/** @import { Journey, Tally } from '../../js/generated/protocol.js' */

const hasTeamwork = () => isOn('knockdown') && Boolean(catalog.rules.teamwork);

/** What is counted, and the title of whoever has the most. @type {{key: keyof Tally, label: string, title: string, exists?: () => boolean}[]} */
const FEATS = [
  { key: 'damage', label: mark('Damage'), title: mark('Heavy hitter') },
  { key: 'healing', label: mark('Healing'), title: mark('Lifesaver') },
  { key: 'knockdowns', label: mark('Knockdowns'), title: mark('Toppler'), exists: () => isOn('knockdown') },
  { key: 'batons', label: mark('Batons'), title: mark('Team player'), exists: hasTeamwork },
  { key: 'allouts', label: mark('All-outs'), title: mark('Ringleader'), exists: hasTeamwork },
  { key: 'eliminations', label: mark('Foes felled'), title: mark('Finisher') },
  { key: 'taken', label: mark('Endured'), title: mark('Bulwark') },
];

/**
 * @param {Game} game
 * @param {Tally} own
 * @param {Tally[]} tallies
 */
function feats(game, own, tallies) {
  const counted = FEATS.filter(({ exists }) => exists?.() ?? true);
  const best = counted.filter(({ key }) => own[key] > 0 && tallies.every((other) => other[key] <= own[key]));
  const player = game.playerOf(own.seat);
  return [
    player && player.seat !== own.seat && h('span.played-by', {}, rich('Played by {name}', { name: h('bdi', {}, player.name) })),
    h('b.epithet', {}, translate(best[0]?.title ?? mark('Good company'))),
    h('dl.tally', {}, counted.map((feat) =>
      h('div', { classes: { best: best.includes(feat) } }, h('dt', {}, translate(feat.label)), h('dd', {}, number(own[feat.key]))))),
  ];
}

/** @param {Journey} journey */
function headline({ outcome }) {
  if (looks.title) return outcomeWord(outcome);
  return outcome === 'victory' ? t('Bravo!') : t('The End');
}

/** @param {Journey} journey */
function verdict({ name, difficulty, outcome, abandoned, stop, stops }) {
  const values = { journey: translate(name), difficulty: difficultyName(difficulty), stop, stops };
  if (outcome === 'victory') return t('{journey}, cleared on {difficulty}', values);
  return abandoned ? t('{journey}: the party turned back at stop {stop} of {stops}', values) : t('{journey}: the party fell at stop {stop} of {stops}', values);
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
function sequel(game, { name, next }) {
  const about = next?.name !== name && game.session.offer?.journeys?.find((offer) => offer.name === next?.name)?.description;
  return h('div.sequel', {},
    h('h3', {}, next ? t('Next: {journey} · {difficulty}', { journey: translate(next.name), difficulty: difficultyName(next.difficulty) })
      : t('Nothing is left to beat')),
    h('p', {}, about ? translate(about) : t('Levels and gear are kept.'), next && !game.isHost && [' ', t('The host sets out.')]));
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
function waysOn(game, { next, outcome }) {
  if (game.travelling) return onToTheMap(game);
  return h('div.actions', {},
    h('button.button.big', { onclick: () => game.putResultAway() }, t('Back to camp')),
    next && game.isHost && h('button.button.primary.big', { onclick: () => game.startJourney(next.name, next.difficulty) },
      icon('flag'), outcome === 'victory' ? t('Set out') : againLabel()));
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
export function endingScreen(game, journey) {
  const { outcome, abandoned, tallies } = journey;
  const battle = abandoned || !journey.ownsbattle ? undefined : game.battle;
  const { encounter = '', powerlevel = 1, rewards } = battle ?? {};
  const cast = game.room.seats.map((seat, place) => {
    const tally = tallies.find((entry) => entry.seat === seat.seat);
    return tally && bow(seat, place, rewards, ...feats(game, tally, tallies));
  });
  return h('main.result.ending', { key: 'ending', tabindex: -1, 'data-outcome': outcome },
    curtainCall({ encounter, powerlevel, outcome }, headline(journey),
      h('p.ribbon', {}, verdict(journey)), h('ul.bows', {}, cast)),
    h('div.takings', {}, rewards && spoils(game, rewards), !game.travelling && sequel(game, journey), battle && record(battle)),
    h('footer.ways-on', {}, waysOn(game, journey)));
}
