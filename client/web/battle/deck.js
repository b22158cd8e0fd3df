// The player's moves as cards, then the targets of the chosen one.

import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
import { affinity } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { changeSettings, settings } from '../lib/settings.js';
import { capitalise, lookUp } from '../lib/text.js';
import { catalog } from '../net/catalog.js';
import { toggle } from '../room/menu.js';
import { scrollToTop } from '../ui/focus.js';
import { iconButton, meter } from '../ui/widgets.js';
import { aimsAtFoes, hand, suitButtons } from './hand.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Battle, Option, Participant } from '../game/types.js' */

const LAST_KEY = 9;
const HURRY_MS = 10000;
const BLOCKED = { cannot_pay: 'You cannot pay for it', bad_target: 'Nobody to use it on', no_such_item: 'None left' };
const SCOPES = { all_enemy: 'all foes', all_ally: 'party', all: 'everyone' };
const MENDING = ['heal', 'cure', 'revive', 'regen'];
const AFFINITIES = { weak: 'Weak!', resists: 'Resists', immune: 'Immune' };

/**
 * @param {Option} option
 * @param {Participant[]} participants
 */
function hitsWeakness(option, participants) {
  return aimsAtFoes(option) && participants.some((foe) =>
    foe.seat < 0 && !foe.out && !foe.down && affinity(foe, option.element) === 'weak');
}

/** @param {Option} option */
function pictureOf(option) {
  if (option.action === 'item' || option.action === 'pass') return option.action;
  if (option.element) return option.element;
  if (option.action === 'attack') return 'weapon';
  if (aimsAtFoes(option)) return 'hex';
  return MENDING.includes(catalog.find('spells', option.name)?.effects?.[0]?.do) ? 'heal' : 'boon';
}

/** @param {keyof typeof AFFINITIES} effect */
function flag(effect) {
  return h(`span.flag.${effect}`, {}, AFFINITIES[effect]);
}

/** @param {number} place */
function shortcut(place) {
  return place < LAST_KEY ? place + 1 : undefined;
}

/**
 * @param {Game} game
 * @param {Option} option
 * @param {number} place
 * @param {Participant[]} participants
 */
function optionCard(game, option, place, participants) {
  const { name, description, cost, blocked, count, scope } = option;
  const picture = pictureOf(option);
  const terms = [count !== undefined && `×${count}`, cost, lookUp(SCOPES, scope)].filter(Boolean).join(' · ');
  const weak = !blocked && hitsWeakness(option, participants);
  return h('button.card.option', {
    'data-element': picture,
    'data-key': shortcut(place),
    'data-start': place === 0,
    'aria-disabled': Boolean(blocked),
    title: description,
    onclick: () => game.choose(option),
  },
  h('span.emblem', {}, icon(picture)),
  h('span.card-text', {},
    h('span.card-head', {}, h('b', {}, name), weak && flag('weak'), h('span.cost', {}, terms)),
    h('small', {}, blocked && h('em', {}, `${lookUp(BLOCKED, blocked) ?? capitalise(blocked.replaceAll('_', ' '))}. `), description)));
}

/**
 * @param {Game} game
 * @param {Option} option
 * @param {Participant[]} participants
 */
function targetCards(game, option, participants) {
  const effectOn = (/** @type {number} */ index) => (aimsAtFoes(option) ? affinity(participants[index], option.element) : '');
  const best = option.targets.find((index) => effectOn(index) === 'weak' && !participants[index].down) ?? option.targets[0];
  return option.targets.map((index, place) => {
    const { name, creature, hp, maxhp, down } = participants[index];
    const effect = effectOn(index);
    const props = { 'data-key': shortcut(place), 'data-start': index === best, onclick: () => game.act(option, index) };
    return h('button.card.target', props,
      portrait(creature),
      h('span.card-text', {},
        h('span.card-head', {}, h('b', {}, h('bdi', {}, name)), effect && flag(effect)),
        meter('hp', 'HP', hp, maxhp),
        h('small', {}, `${hp} / ${maxhp} HP`, down && ' · down')));
  });
}

/** @param {Game} game */
function timer({ timeLeft, room }) {
  if (timeLeft === Infinity) return null;
  const vars = { fill: Math.min(timeLeft / (room.turnseconds * 1000), 1) };
  return h('span.timer', { role: 'timer', 'aria-label': 'Time left', vars, classes: { hurry: timeLeft < HURRY_MS } },
    `${Math.ceil(timeLeft / 1000)} s`);
}

function hint() {
  return h('div.hint', {},
    h('p', {}, 'Pick a move marked ', h('b', {}, 'Weak!'), ' to knock a foe down and act ', h('b', {}, 'once more'), '.'),
    iconButton('close', 'Hide the hint', () => changeSettings({ hinted: true })));
}

/**
 * @param {Game} game
 * @param {Battle} scene
 * @returns {Child} what to say while it is not ours to choose
 */
function standby(game, { participants, open, waiting }) {
  const { playback, fighter, me } = game;
  if (playback.busy) return playback.log.list.at(-1)?.text;
  if (game.room.paused) return 'Paused.';
  if (waiting && !game.awaited) return [h('bdi', {}, participants[open]?.name), ' is choosing…'];
  return me && !fighter ? 'You fight from the next battle on.' : '…';
}

/** @param {Game} game */
function heading({ choosing, aiming, me, fighter }) {
  if (choosing) return aiming ? `${aiming.name} on…` : 'Your turn';
  if (!me) return 'Watching';
  if (!fighter) return 'You fight next time';
  return me.auto ? 'A bot is playing for you' : 'Stand by';
}

/**
 * @param {Game} game
 * @param {Battle} scene
 */
export function deck(game, scene) {
  const { choosing, aiming, me, battle } = game;
  const { participants, options = [] } = battle ?? scene;
  const actor = scene.participants[game.playback.actor];
  const cards = () => (aiming ? targetCards(game, aiming, participants)
    : hand(options, game.suit).map((option, place) => optionCard(game, option, place, participants)));
  return h('section.deck', { classes: { choosing } },
    h('header', {},
      h('h2', { 'aria-live': 'polite' }, heading(game)),
      timer(game),
      choosing && !aiming && suitButtons(game, options),
      choosing && !aiming && !settings.hinted && hint(),
      h('span.spacer'),
      choosing && aiming ? h('button.button.small', { onclick: () => game.aim(null) }, 'Back')
        : me && toggle(game, 'hero.auto', me.auto, 'Auto')),
    choosing ? h('div.cards', { key: `${battle?.turn} ${aiming?.name} ${game.suit}`, 'data-arrows': true }, cards())
      : h('p.standby', { mounted: scrollToTop }, actor && portrait(actor.creature), h('span', {}, standby(game, scene))));
}
