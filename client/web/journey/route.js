// The small map: the road behind, the fork at hand with everyone's vote, and the stops ahead.

import { icon } from '../art/icons.js';
import { figure, portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { lookUp } from '../lib/text.js';
import { eitherOf, mark, t, translate } from '../lib/words.js';

/** @import { Game } from '../game/game.js' */
/** @import { Choice, Journey } from '../../js/generated/protocol.js' */

/** @typedef {{x: number, y: number}} Spot in percent of the map */

const KINDS = {
  fight: { picture: 'weapon', label: mark('Fight') },
  elite: { picture: 'hex', label: mark('Hard fight') },
  boss: { picture: 'crown', label: mark('Boss') },
  rest: { picture: 'tent', label: mark('Rest') },
  treasure: { picture: 'chest', label: mark('Treasure') },
  boon: { picture: 'star', label: mark('Boon') },
};
/** The fork takes as much of the map's width as this many stops. */
const FORK_WIDTH = 3.4;
const BRANCH_GAP = 31;

/** @param {string} kind */
export function kindOf(kind) {
  const { picture = 'help', label = kind } = lookUp(KINDS, kind) ?? {};
  return { picture, label: translate(label) };
}

/**
 * @param {Game} game
 * @param {Choice} choice
 */
export function voters({ room }, { votes }) {
  return room.seats.filter(({ seat }) => votes.includes(seat)).map(({ seat, name, hero }) =>
    h('span.voter', { key: seat, title: name }, portrait(hero), h('bdi', {}, name)));
}

/** @type {(from: Spot, to: Spot) => string} */
const road = (from, to) => `M${from.x} ${from.y}C${(from.x + to.x) / 2} ${from.y} ${(from.x + to.x) / 2} ${to.y} ${to.x} ${to.y}`;

/**
 * @param {Journey} journey
 * @returns {Spot[][]} for the start and then each stop, its places
 */
function layOut({ stop, stops, choices }) {
  const step = 100 / (stops + FORK_WIDTH + 0.4);
  return Array.from({ length: stops + 1 }, (_, number) => {
    const x = step * (0.7 + number + (Math.sign(number - stop) + 1) * (FORK_WIDTH - 1) / 2);
    if (number !== stop) return [{ x, y: 54 + 20 * Math.sin(number * 1.7) * Number(number !== stop - 1) }];
    return choices.map((__, place) => ({ x, y: 50 + (place - (choices.length - 1) / 2) * BRANCH_GAP }));
  });
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
export function route(game, journey) {
  const { stop, choices } = journey;
  const spots = layOut(journey);
  const roads = (/** @type {number} */ first, /** @type {number} */ last) => spots.slice(first, last).flatMap((places, offset) =>
    places.flatMap((from) => spots[first + offset + 1].map((to) => road(from, to)))).join('');
  const [here] = spots[stop - 1];
  const wanted = spots[stop].filter((_, place) => choices[place].votes.length).map((to) => road(here, to)).join('');

  const stops = journey.route.map(({ place, kinds, kind, name }, index) => {
    const shown = kind || (kinds.length === 1 ? kinds[0] : '');
    const title = [translate(place), translate(name) || eitherOf(kinds.map((offered) => kindOf(offered).label))].filter(Boolean).join(': ');
    return index + 1 !== stop && h('li.stop', { 'data-kind': shown, title, 'aria-label': title, vars: spots[index + 1][0], classes: { passed: Boolean(kind) } },
      icon(kindOf(shown).picture));
  });
  const fork = choices.map((choice, place) =>
    h('li.stop.branch', { 'data-kind': choice.kind, title: translate(choice.name), vars: spots[stop][place], onclick: () => game.vote(place) },
      icon(kindOf(choice.kind).picture), h('span.votes', {}, voters(game, choice))));
  const leader = game.me ?? game.room.seats[0];

  return h('div.route.paper', {},
    h('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': true },
      h('path.ahead', { d: roads(stop - 1, journey.stops) }), h('path.behind', { d: roads(0, stop - 1) }), h('path.wanted', { d: wanted })),
    h('ol', { 'aria-label': t('The route') }, h('li.stop.passed', { 'aria-label': t('Camp'), vars: spots[0][0] }, icon('flag')), stops),
    h('ul', { key: stop, 'aria-hidden': true }, fork),
    h('span.pawn', { vars: here }, leader && figure(leader.hero)));
}
