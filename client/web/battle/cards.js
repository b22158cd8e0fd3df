// A card for each move, and for each target of the chosen one. What they promise comes from the server.

import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
import { affinity } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { capitalise, lookUp, plural } from '../lib/text.js';
import { catalog } from '../net/catalog.js';
import { meter } from '../ui/widgets.js';
import { aimsAtFoes, listedMoves } from './categories.js';

/** @import { Game } from '../game/game.js' */
/** @import { Battle, Option, Participant } from '../game/types.js' */

const LAST_KEY = 9;
const MAX_WARNINGS = 2;
const BLOCKED = {
  cannot_pay: 'You cannot pay for it',
  bad_target: 'Nobody to use it on',
  no_such_item: 'None left',
  not_usable: 'It cannot be used now',
};
const WASTES = { immune: 'Immune', drains: 'Drains', repels: 'Repels', full: 'Full' };
const WARNINGS = { immune: 'is immune', drains: 'drains it', repels: 'repels it' };
const SCOPES = { all_enemy: 'all foes', all_ally: 'party', all: 'everyone' };
const MENDING = ['heal', 'cure', 'revive', 'regen'];
const TEAM_MOVES = { guard: { key: 'g', picture: 'offhand' }, baton: { key: 'b', picture: 'baton' }, allout: { key: 'a', picture: 'blast' } };

/** @param {Option} option */
function pictureOf(option) {
  if (option.action === 'item' || option.action === 'pass') return option.action;
  if (option.element) return option.element;
  if (option.action === 'attack') return 'weapon';
  if (aimsAtFoes(option)) return 'hex';
  return MENDING.includes(catalog.find('spells', option.name)?.effects?.[0]?.do) ? 'heal' : 'boon';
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
  return lookUp({ all_enemy: ienemy, all_ally: iparty, all: [...iparty, ...ienemy] }, scope) ?? [open];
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
  if (blocked === 'cooldown') return `Ready in ${plural(readyin, 'turn')}`;
  return lookUp(BLOCKED, blocked) ?? capitalise(blocked.replaceAll('_', ' '));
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
    return warning ? `${battle.participants[index].name} ${warning}` : [];
  });
  const words = warnings.slice(0, MAX_WARNINGS).join('. ') + (warnings.length > MAX_WARNINGS ? `, and ${warnings.length - MAX_WARNINGS} more` : '');
  if (knockdowns.length) return [flag('weak', 'Weak!'), words];
  if (reach(option, battle).some((index) => !wasted.includes(index))) return [null, words];
  return [aimsAtFoes(option) ? flag('wasted', 'No use') : flag('dull', 'No need'), words];
}

/**
 * @param {Game} game
 * @param {Battle} battle
 * @param {Option} option
 * @param {number} place among those with a number key
 * @param {boolean} first the arrows begin here
 */
function optionCard(game, battle, option, place, first) {
  const { action, name, description, cost, blocked, count, scope, readyin } = option;
  const team = lookUp(TEAM_MOVES, action);
  const picture = team?.picture ?? pictureOf(option);
  const terms = [count !== undefined && `×${count}`, cost, lookUp(SCOPES, scope)].filter(Boolean).join(' · ');
  const [mark, warning] = outlook(option, battle);
  return h('button.card.option', {
    'data-action': action,
    'data-element': picture,
    'data-key': team?.key ?? shortcut(place),
    'data-first': first,
    // Pressing it again only shows its targets again.
    'data-start': isSameMove(option, game.considered),
    'aria-disabled': Boolean(blocked),
    title: description,
    onclick: () => game.choose(option),
  },
  h('span.emblem', {}, blocked === 'cooldown' ? h('span.countdown', {}, readyin) : icon(picture)),
  h('span.card-text', {},
    h('span.card-head', {}, h('b', {}, name), mark, h('span.cost', {}, terms)),
    h('small', {}, warning && h('em', {}, `${warning}. `), description)));
}

/**
 * The chance of the moment comes first, and guard beside the pass.
 * @param {Game} game
 * @param {Battle} battle
 */
export function optionCards(game, battle) {
  const { options = [], teamoptions = [] } = battle;
  const own = listedMoves(options, game.category);
  const team = (/** @type {string} */ name) => teamoptions.filter(({ action, blocked }) => action === name && !blocked);
  const guard = ['All', 'Help'].includes(game.category) ? team('guard') : [];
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
  if (option.knockdowns.includes(index)) return flag('weak', 'Weak!');
  const harms = aimsAtFoes(option);
  const why = option.wastedwhy?.[option.wasted.indexOf(index)];
  if (why) return flag(harms ? 'wasted' : 'dull', lookUp(WASTES, why) ?? 'No use');
  return harms && affinity(target, option.element) === 'resists' && flag('dull', 'Resists');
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
    const { name, creature, hp, maxhp, sp, maxsp, down, steady, status } = target;
    const facts = [`${hp} / ${maxhp} HP`, friendly && `${sp} / ${maxsp} SP`, down && 'down', steady && !friendly && 'steady', status];
    const props = { 'data-key': shortcut(place), 'data-first': index === best, onclick: () => game.act(option, index) };
    return h('button.card.target', props,
      portrait(creature),
      h('span.card-text', {},
        h('span.card-head', {}, h('b', {}, h('bdi', {}, name)), targetFlag(option, target, index)),
        meter('hp', 'HP', hp, maxhp),
        friendly && meter('sp', 'SP', sp, maxsp),
        h('small', {}, facts.filter(Boolean).join(' · '))));
  });
}
