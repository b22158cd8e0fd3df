// A card for each move, and for each target of the chosen one. What they promise comes from the server.

import { drawnEmblem, elementEmblem, entryIcon } from '../art/emblems.js';
import { portrait } from '../art/sprite.js';
import { nameOf } from '../game/names.js';
import { affinity } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { lookUp } from '../lib/text.js';
import { mark, number, t, tn, translate } from '../lib/words.js';
import { meter } from '../ui/widgets.js';
import { aimsAtFoes, descriptionOf, entryOf, listedMoves } from './categories.js';
import { poolsToWatch } from './pools.js';

/** @import { Game } from '../game/game.js' */
/** @import { Battle, Option, Participant } from '../../js/generated/protocol.js' */

const LAST_KEY = 9;
const MAX_WARNINGS = 2;
const BLOCKED = { cannot_pay: mark('You cannot pay for it.'), bad_target: mark('There is nobody to use it on.'), no_such_item: mark('None are left.') };
const WASTES = { immune: mark('Immune'), drains: mark('Drains'), repels: mark('Repels'), full: mark('Already full') };
const WARNINGS = { immune: mark('{name} is immune.'), drains: mark('{name} drains it.'), repels: mark('{name} repels it.') };
const SCOPES = { all_enemy: mark('all foes'), random_enemy: mark('a random foe'), all_ally: mark('party'), all_dead: mark('all the fallen'), all: mark('everyone') };
const MENDING = ['heal', 'cure', 'revive', 'regen'];
const TEAM_MOVES = { guard: { key: 'g', picture: 'offhand' }, baton: { key: 'b', picture: 'baton' }, allout: { key: 'a', picture: 'blast' } };

/**
 * For a move that has neither an icon nor an element.
 * @param {Option} option
 */
function drawnIcon(option) {
  if (option.action === 'item' || option.action === 'pass') return option.action;
  if (option.action === 'attack') return 'weapon';
  if (aimsAtFoes(option)) return 'hex';
  return MENDING.includes(entryOf(option)?.effects?.[0]?.do) ? 'heal' : 'boon';
}

/** @param {Option} option */
function emblem(option) {
  const { action, element, blocked, readyin } = option;
  const team = lookUp(TEAM_MOVES, action);
  const { picture, color } = element && !team && action !== 'item'
    ? elementEmblem(element, action === 'attack' ? 'weapon' : undefined) : drawnEmblem(team?.picture ?? drawnIcon(option));
  return h('span.emblem', { vars: { element: color } },
    blocked === 'cooldown' ? h('span.countdown', {}, number(readyin)) : entryIcon(entryOf(option)) ?? picture);
}

/**
 * @param {'weak' | 'wasted' | 'dull'} tone
 * @param {string} text
 */
function flag(tone, text) {
  return h(`span.flag.${tone}`, {}, text);
}

/** @param {number} place */
function shortcut(place) {
  return place < LAST_KEY ? place + 1 : undefined;
}

/**
 * @param {Option} option
 * @param {Battle} battle
 * @returns {number[]} everyone whom it could reach
 */
function reach({ targets, scope }, { iparty, ienemy, open }) {
  if (targets.length) return targets;
  return lookUp({ all_enemy: ienemy, random_enemy: ienemy, all_ally: iparty, all: [...iparty, ...ienemy] }, scope) ?? [open];
}

/**
 * @param {Option} option
 * @param {Option | null} other
 */
function isSameMove({ action, name }, other) {
  return action === other?.action && name === other.name;
}

/** @param {Option} option */
function obstacle({ blocked, readyin }) {
  if (blocked === 'cooldown') return tn(readyin, 'Ready in {count} turn.', 'Ready in {count} turns.');
  return translate(lookUp(BLOCKED, blocked) ?? mark('It cannot be used now.'));
}

/**
 * @param {Option} option
 * @param {Battle} battle
 * @returns {[ReturnType<typeof flag> | null, string]} a flag, and a warning in words
 */
function outlook(option, battle) {
  const { blocked, knockdowns, wasted, wastedwhy = [] } = option;
  if (blocked) return [null, obstacle(option)];
  const warnings = wasted.flatMap((index, place) => {
    const warning = lookUp(WARNINGS, wastedwhy[place]);
    return warning ? translate(warning, { name: nameOf(battle.participants[index]) }) : [];
  });
  const others = warnings.splice(MAX_WARNINGS).length;
  if (others) warnings.push(tn(others, 'It is wasted on {count} more.', 'It is wasted on {count} others.'));
  const words = warnings.join(' ');
  if (knockdowns.length) return [flag('weak', t('Weak!')), words];
  if (reach(option, battle).some((index) => !wasted.includes(index))) return [null, words];
  return [aimsAtFoes(option) ? flag('wasted', t('No use')) : flag('dull', t('No need')), words];
}

/**
 * @param {Game} game
 * @param {Battle} battle
 * @param {Option} option
 * @param {number} place among those with a number key
 * @param {boolean} first the arrows begin here
 */
function optionCard(game, battle, option, place, first) {
  const { action, name, cost, blocked, count, scope } = option;
  const description = descriptionOf(option);
  const terms = [count !== undefined && `×${number(count)}`, cost, translate(lookUp(SCOPES, scope))].filter(Boolean).join(' · ');
  const [badge, warning] = outlook(option, battle);
  return h('button.card.option', {
    'data-action': action,
    'data-key': lookUp(TEAM_MOVES, action)?.key ?? shortcut(place),
    'data-first': first,
    // Pressing it again only shows its targets again.
    'data-start': isSameMove(option, game.considered),
    'aria-disabled': Boolean(blocked),
    title: description,
    onclick: () => game.choose(option),
  },
  emblem(option),
  h('span.card-text', {},
    h('span.card-head', {}, h('b', {}, translate(name)), badge, h('span.cost', {}, terms)),
    h('small', {}, warning && h('em', {}, warning, ' '), description)));
}

/**
 * The chance of the moment comes first, and guard beside the attack.
 * @param {Game} game
 * @param {Battle} battle
 */
export function optionCards(game, battle) {
  const { options, teamoptions } = battle;
  const { category, search } = game.filter;
  const own = listedMoves(options, game.filter);
  const team = (/** @type {string} */ name) => teamoptions.filter(({ action, blocked }) => action === name && !blocked);
  const guard = !search && (category === 'all' || category === 'help') ? team('guard') : [];
  const all = [...team('allout'), ...team('baton'), ...own.slice(0, 1), ...guard, ...own.slice(1)];
  const first = team('allout')[0] ?? own[0];
  return all.map((option) => optionCard(game, battle, option, own.indexOf(option), option === first));
}

/**
 * @param {Option} option
 * @param {Participant} target
 * @param {number} index
 */
function targetFlag(option, target, index) {
  if (option.knockdowns.includes(index)) return flag('weak', t('Weak!'));
  const harms = aimsAtFoes(option);
  const why = option.wastedwhy?.[option.wasted.indexOf(index)];
  if (why) return flag(harms ? 'wasted' : 'dull', translate(lookUp(WASTES, why) ?? mark('No use')));
  return harms && affinity(target, option.element) === 'resists' && flag('dull', t('Resists'));
}

/**
 * @param {Game} game
 * @param {Battle} battle
 * @param {Option} option
 */
export function targetCards(game, { participants }, option) {
  const { targets, knockdowns, wasted } = option;
  const best = knockdowns[0] ?? targets.find((index) => !wasted.includes(index)) ?? targets[0];
  const friendly = !aimsAtFoes(option);
  return targets.map((index, place) => {
    const target = participants[index];
    const { creature, down, steady, status } = target;
    const pools = poolsToWatch(target).slice(0, friendly ? undefined : 1);
    const amounts = pools.map(({ label, value, max }) => t('{value} / {max} {pool}', { value, max, pool: label }));
    const facts = [...amounts, down && t('Down'), steady && !friendly && t('Steady'), translate(status)];
    const props = { 'data-key': shortcut(place), 'data-first': index === best, onclick: () => game.act(option, index) };
    return h('button.card.target', props,
      portrait(creature),
      h('span.card-text', {},
        h('span.card-head', {}, h('b', {}, h('bdi', {}, nameOf(target))), targetFlag(option, target, index)),
        pools.map(({ kind, label, value, max }) => meter(kind, label, value, max)),
        h('small', {}, facts.filter(Boolean).join(' · '))));
  });
}
