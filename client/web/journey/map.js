// Between a journey's fights: where the party stands, and the vote on where it goes.

import { setting } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { figure, portrait } from '../art/sprite.js';
import { autoSwitch } from '../battle/command.js';
import { dicePanel } from '../battle/dice.js';
import { gauge, poolsOf } from '../battle/pools.js';
import { timer } from '../battle/timer.js';
import { seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { money } from '../lib/terms.js';
import { listed, number, t, translate } from '../lib/words.js';
import { openGear } from '../lobby/gear.js';
import { catalog } from '../net/catalog.js';
import { confirmFirst } from '../ui/confirm.js';
import { difficultyName } from './picker.js';
import { kindOf, route, voters } from './route.js';
import { settledNote, votePrompt } from './vote.js';

/** @import { Game } from '../game/game.js' */
/** @import { Choice, Journey } from '../../js/generated/protocol.js' */

const MAX_SHOWN_FOES = 4;

/** @param {string[]} foes */
function roster(foes) {
  return listed([...new Set(foes)].map((name) => {
    const count = foes.filter((foe) => foe === name).length;
    return count > 1 ? `${translate(name)} ×${number(count)}` : translate(name);
  }));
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
  const onclick = (/** @type {MouseEvent} */ event) => game.vote(place, event.detail === 0);
  return h('button.choice', { ...props, vars: { place }, onclick },
    h('span.vignette', {}, foes.length ? [...new Set(foes)].slice(0, MAX_SHOWN_FOES).map(figure) : icon(picture)),
    h('span.choice-text', {},
      h('span.kind', {}, icon(picture), label),
      h('b', {}, translate(name)),
      h('small', {}, translate(description), foes.length > 0 && h('span.roster', {}, roster(foes))),
      h('span.votes', {}, voters(game, choice))));
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
function party(game, { heroes }) {
  return h('ul.travellers', { 'aria-label': t('The party') }, game.room.seats.map((seat) => {
    const vitals = heroes.find((entry) => entry.seat === seat.seat);
    return vitals && h('li', { classes: { mine: game.plays(seat.seat) } },
      portrait(seat.hero),
      h('div', {},
        h('p', {}, h('bdi.name', {}, seatName(seat)), h('small', {}, t('Lv {level}', { level: seat.level }))),
        poolsOf(vitals).map(gauge)));
  }));
}

/** @param {Journey} journey */
function boonList({ boons }) {
  return boons.length > 0 && h('ul.boons', { 'aria-label': t('Boons') }, boons.map(({ name, description }) =>
    h('li', {}, icon('star'), h('p', {}, h('b', {}, translate(name)), ' ', translate(description)))));
}

/** @param {Game} game */
function gearButton(game) {
  const unworn = game.room.bag.reduce((sum, { slot, count }) => sum + (slot ? count : 0), 0);
  return h('button.button.small.gold', { onclick: () => openGear(game) },
    icon('armor'), t('Gear'), unworn > 0 && h('small', {}, t('{count} in the bag', { count: unworn })));
}

/**
 * @param {Game} game
 * @param {number} stop
 */
function abandon(game, stop) {
  const loses = t('The route so far and its boons are lost. Levels and gear are kept.');
  confirmFirst({ title: t('Abandon the journey?'), loses, action: t('Abandon it') }, () => game.request('journey.abandon', { stop }));
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
export function mapScreen(game, journey) {
  const { name, difficulty, stop, stops, place, news, choices } = journey;
  const coming = choices.map((choice) => catalog.find('encounters', choice.name)).find(Boolean);
  const { encounter = '', powerlevel = 1 } = coming ? { encounter: coming.name, powerlevel: Number(coming.powerlevel) } : game.battle ?? {};
  return h('main.journey', { key: `journey ${stop}`, tabindex: -1 },
    h('div.crossroads', {},
      setting({ encounter, powerlevel }),
      h('header.poster-text', {},
        h('p', {}, t('{journey} · {difficulty} · Stop {stop} of {stops}', { journey: translate(name), difficulty: difficultyName(difficulty), stop, stops })),
        h('h2', {}, translate(place || name))),
      route(game, journey),
      settledNote(journey),
      news && h('p.tidings', { role: 'status' }, news),
      h('div.ballot', {}, h('h3', { 'aria-live': 'polite' }, votePrompt(game, journey)), timer(game)),
      // A vote may start a fight, so the focus waits on the group.
      h('div.choices', { role: 'group', 'aria-label': t('Ways on'), tabindex: -1, 'data-start': true, 'data-arrows': true },
        choices.map((choice, index) => choiceCard(game, choice, index)))),
    h('div.baggage', {},
      h('div', {},
        party(game, journey),
        boonList(journey),
        h('div.actions', {},
          game.isHost && h('button.link', { onclick: () => abandon(game, stop) }, t('Abandon the journey')),
          h('span.spacer'),
          game.room.money > 0 && h('b.purse', {}, money(game.room.money)),
          game.me && autoSwitch(game),
          game.me && gearButton(game))),
      dicePanel(game)));
}
