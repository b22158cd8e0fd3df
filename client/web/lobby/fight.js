// The single battle that the host is planning.

import { backdrop, placeName } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { figure } from '../art/sprite.js';
import { dicePanel } from '../battle/dice.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { catalog } from '../net/catalog.js';

/** @import { Game } from '../game/game.js' */

const MAX_PREVIEWED_FOES = 5;

/** The host's pick while the server has yet to confirm it, so that a quick Start means that one. */
let pending = -1;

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
 * @param {number} powerlevel
 */
async function plan(game, powerlevel) {
  pending = powerlevel;
  redraw();
  await game.request('room.plan', { powerlevel });
  if (pending === powerlevel) pending = -1;
  redraw();
}

/**
 * @param {Game} game
 * @param {number} chosen
 */
function startControls(game, chosen) {
  return h('div.start', {},
    h('div.powerlevels', { role: 'group', 'aria-label': 'Powerlevel', 'data-arrows': true },
      game.session.offer?.powerlevels.map((level) => h('button', {
        'aria-pressed': level === chosen,
        'aria-label': `Powerlevel ${level}`,
        classes: { suggested: level === game.room.suggested },
        onclick: () => plan(game, level),
      }, level))),
    h('button.button.primary.big', { onclick: () => game.start(chosen), disabled: chosen < 0 }, icon('slashing'), 'Start the battle'));
}

/**
 * @param {Game} game
 * @param {number} chosen
 */
function caption({ isHost, room: { planned, suggested } }, chosen) {
  if (chosen < 0) return 'This pack has no encounters';
  if (!isHost && planned < 0) return `Not chosen yet · powerlevel ${chosen} would suit your party`;
  return `${isHost ? 'Powerlevel' : 'The host plans powerlevel'} ${chosen} · ${verdict(chosen, suggested)}`;
}

/** @param {Game} game */
export function nextBattle(game) {
  const { planned, suggested } = game.room;
  const chosen = [pending, planned].find((level) => level >= 0) ?? suggested;
  return h('section.single', {},
    h('h2', {}, 'A single battle'),
    h('div.next-battle', {},
      h('div.poster', {},
        backdrop(chosen),
        h('div.poster-text', {}, h('p', {}, caption(game, chosen)), h('h3', {}, placeName(chosen))),
        likelyFoes(chosen)),
      game.isHost && startControls(game, chosen)),
    dicePanel(game));
}
