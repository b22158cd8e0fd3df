// The camp between battles.

import { backdrop, placeName } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { figure } from '../art/sprite.js';
import { dicePanel } from '../battle/dice.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { catalog } from '../net/catalog.js';
import { invite } from '../room/invite.js';
import { gearPanel } from './gear.js';
import { heroCards } from './heroes.js';
import { SEATS, seatCards } from './seats.js';

/** @import { Game } from '../game/game.js' */

const MAX_PREVIEWED_FOES = 5;

/**
 * @param {number} powerlevel
 * @param {number} suggested
 */
function verdict(powerlevel, suggested) {
  if (powerlevel === suggested) return 'Suits your party';
  if (powerlevel < suggested) return 'An easy fight';
  return powerlevel === suggested + 1 ? 'A hard fight' : 'Far beyond your party';
}

/** @param {number} powerlevel */
function likelyFoes(powerlevel) {
  /** @type {Set<string>} */
  const names = new Set(catalog.encounters(powerlevel).flatMap(({ enemies }) => enemies ?? []));
  return h('div.likely-foes', {}, [...names].slice(0, MAX_PREVIEWED_FOES).map((name) =>
    h('span', { key: name, title: name }, figure(name))));
}

/**
 * @param {Game} game
 * @param {number} chosen
 */
function startControls(game, chosen) {
  const choose = (/** @type {number} */ powerlevel) => {
    game.powerlevel = powerlevel;
    redraw();
  };
  return h('div.start', {},
    h('div.powerlevels', { role: 'group', 'aria-label': 'Powerlevel', 'data-arrows': true },
      game.session.hello?.powerlevels.map((level) => h('button', {
        'aria-pressed': level === chosen,
        'aria-label': `Powerlevel ${level}`,
        classes: { suggested: level === game.room.suggested },
        onclick: () => choose(level),
      }, level))),
    h('button.button.primary.big', { onclick: () => game.start(chosen), disabled: chosen < 0 },
      icon('slashing'), 'Start the battle'));
}

/** @param {Game} game */
export function waitingForHost({ room }) {
  const host = room.seats.find(({ seat }) => seat === room.host);
  return h('p.waiting', {}, h('bdi', {}, host?.name ?? 'The host'), ' will start the battle.');
}

/** @param {Game} game */
function nextBattle(game) {
  const { suggested } = game.room;
  const chosen = game.powerlevel ?? suggested;
  return h('section.next-battle', {},
    h('div.poster', {},
      backdrop(chosen),
      h('div.poster-text', {},
        h('p', {}, chosen < 0 ? 'This pack has no encounters' : `Powerlevel ${chosen} · ${verdict(chosen, suggested)}`),
        h('h2', {}, placeName(chosen))),
      likelyFoes(chosen)),
    game.isHost ? startControls(game, chosen) : h('div.start', {}, waitingForHost(game)));
}

/** @param {Game} game */
function takenSeats(game) {
  const { seats, code } = game.room;
  return h('section.party-sheet', {},
    h('header', {}, h('h2', {}, 'The party ', h('small', {}, `${seats.length} of ${SEATS}`)), invite(code)),
    seatCards(game));
}

/** @param {Game} game */
export function lobbyScreen(game) {
  const { me } = game;
  return h('main.lobby', { key: 'lobby', tabindex: -1 },
    takenSeats(game),
    nextBattle(game),
    me ? [heroCards(game, me), h('div.kit', {}, gearPanel(game, me), dicePanel(game))]
      : h('p.faint', {}, 'You are watching. The battle appears here when it starts.'));
}
