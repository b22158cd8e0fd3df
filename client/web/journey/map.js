// Between a journey's fights: where the party stands, and the vote on where it goes.

import { backdrop } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { figure, portrait } from '../art/sprite.js';
import { dicePanel } from '../battle/dice.js';
import { timer } from '../battle/timer.js';
import { h } from '../lib/dom.js';
import { capitalise } from '../lib/text.js';
import { openGear } from '../lobby/gear.js';
import { catalog } from '../net/catalog.js';
import { confirmFirst } from '../ui/confirm.js';
import { meter } from '../ui/widgets.js';
import { kindOf, route, voters } from './route.js';

/** @import { Game } from '../game/game.js' */
/** @import { Choice, Journey } from '../game/types.js' */

const MAX_SHOWN_FOES = 4;

/** @param {string[]} foes */
function roster(foes) {
  return [...new Set(foes)].map((name) => {
    const count = foes.filter((foe) => foe === name).length;
    return count > 1 ? `${name} ×${count}` : name;
  }).join(', ');
}

/**
 * @param {Game} game
 * @param {Choice} choice
 * @param {number} place
 */
function choiceCard(game, choice, place) {
  const { kind, name, description, foes, votes } = choice;
  const { picture, label } = kindOf(kind);
  const props = { 'data-kind': kind, 'data-key': place + 1, 'aria-pressed': votes.includes(game.seat), disabled: !game.me };
  return h('button.choice', { ...props, vars: { place }, onclick: () => game.vote(place) },
    h('span.vignette', {}, foes.length ? [...new Set(foes)].slice(0, MAX_SHOWN_FOES).map(figure) : icon(picture)),
    h('span.choice-text', {},
      h('span.kind', {}, icon(picture), label),
      h('b', {}, name),
      h('small', {}, description, foes.length > 0 && h('span.roster', {}, ` ${roster(foes)}.`)),
      h('span.votes', {}, voters(game, choice))));
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
function prompt({ voting, undecided }, { choices }) {
  if (voting && choices.length === 1) return 'Ready?';
  if (voting) return choices.every(({ kind }) => kind === 'boon') ? 'Which boon?' : 'Which way?';
  return h('bdi', {}, `Waiting for ${undecided.map(({ name }) => name).join(', ') || 'the party'}`);
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
function party({ room, seat: mine }, { heroes }) {
  return h('ul.travellers', { 'aria-label': 'The party' }, room.seats.map(({ seat, name, hero, level }) => {
    const vitals = heroes.find((entry) => entry.seat === seat);
    return vitals && h('li', { classes: { mine: seat === mine } },
      portrait(hero),
      h('div', {},
        h('p', {}, h('bdi.name', {}, name), h('small', {}, `Lv ${level}`)),
        h('span.gauge', {}, meter('hp', 'HP', vitals.hp, vitals.maxhp), h('span.amount', {}, vitals.hp)),
        h('span.gauge', {}, meter('sp', 'SP', vitals.sp, vitals.maxsp), h('span.amount', {}, vitals.sp))));
  }));
}

/** @param {Journey} journey */
function boonList({ boons }) {
  return boons.length > 0 && h('ul.boons', { 'aria-label': 'Boons' }, boons.map(({ name, description }) =>
    h('li', {}, icon('star'), h('p', {}, h('b', {}, name), ' ', description))));
}

/** @param {Game} game */
function gearButton(game) {
  const unworn = game.room.bag.reduce((sum, { slot, count }) => sum + (slot ? count : 0), 0);
  return h('button.button.small.gold', { onclick: () => openGear(game) }, icon('armor'), 'Gear', unworn > 0 && h('small', {}, `${unworn} in the bag`));
}

/** @param {Game} game */
function abandon(game) {
  const question = { title: 'Abandon the journey?', loses: 'The route so far and its boons are lost. Levels and gear are kept.', action: 'Abandon it' };
  confirmFirst(question, () => game.request('journey.abandon'));
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
export function mapScreen(game, journey) {
  const { name, difficulty, stop, stops, place, news, choices } = journey;
  const coming = choices.map((choice) => catalog.find('encounters', choice.name)?.powerlevel).find(Boolean);
  return h('main.journey', { key: `journey ${stop}`, tabindex: -1 },
    h('div.crossroads', {},
      backdrop(Number(coming ?? game.battle?.powerlevel ?? 1)),
      h('header.poster-text', {},
        h('p', {}, `${name} · ${capitalise(difficulty)} · Stop ${stop} of ${stops}`),
        h('h2', {}, place || name)),
      route(game, journey),
      news && h('p.tidings', { role: 'status' }, news),
      h('div.ballot', {}, h('h3', { 'aria-live': 'polite' }, prompt(game, journey)), timer(game)),
      // A vote may start a fight, so the focus waits on the group.
      h('div.choices', { role: 'group', 'aria-label': 'Ways on', tabindex: -1, 'data-start': true, 'data-arrows': true },
        choices.map((choice, index) => choiceCard(game, choice, index)))),
    h('div.baggage', {},
      h('div', {},
        party(game, journey),
        boonList(journey),
        h('div.actions', {},
          game.isHost && h('button.link', { onclick: () => abandon(game) }, 'Abandon the journey'),
          game.me && gearButton(game))),
      dicePanel(game)));
}
