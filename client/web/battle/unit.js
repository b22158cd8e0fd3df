// One participant on the battlefield: the figure, and the plate under it.

import { dieFace, elementIcon, icon } from '../art/icons.js';
import { figure, sizeOf } from '../art/sprite.js';
import { STATUS_LISTS, affinity, isFoe } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { catalog } from '../net/catalog.js';
import { meter } from '../ui/widgets.js';

/** @import { Dice, Participant } from '../game/types.js' */
/** @import { Audience } from './battlefield.js' */

const OVERLOAD_AT = 100;
const MAX_CHIPS = 3;
const MAX_BUILDUP_BARS = 3;
const STACKS_PER_DIE = 4;
const MAX_ORBITING_DICE = 15;
const STACKS_AT_FULL_GLOW = 50;

/** @param {Participant} participant */
export function weaknesses(participant) {
  return Object.keys(participant.resistances).filter((element) => affinity(participant, element) === 'weak');
}

/** @param {string} name */
function statusTone(name) {
  if (catalog.find('ailments', name)) return 'ailment';
  const harmful = catalog.find('properties', name)?.type === 'DEBUFF' || /ENEMY/.test(catalog.find('spells', name)?.target ?? '');
  return harmful ? 'debuff' : 'buff';
}

/**
 * Passives and traits would crowd the battlefield; they are one click away.
 * @param {Participant} participant
 */
function chips(participant) {
  const passing = STATUS_LISTS.flatMap((list) => participant[list])
    .filter(({ name, turns }) => turns >= 0 || name === participant.status || isCast(name));
  const entries = [...new Map(passing.map((entry) => [entry.name, entry])).values()]
    .sort((a, b) => Number(b.name === participant.status) - Number(a.name === participant.status));
  return h('span.chips', {},
    entries.slice(0, MAX_CHIPS).map(({ name, turns }) =>
      h(`span.chip.${statusTone(name)}`, {}, h('span', {}, name), turns > 0 && h('i', {}, turns))),
    // The style sheet shows as many whole names as there is room for, and the count that goes with that.
    Array.from({ length: Math.min(entries.length - 1, MAX_CHIPS) }, (_, place) =>
      h('span.chip.more', { 'data-after': place + 1 }, `+${entries.length - place - 1}`)));
}

/** @param {string} name */
function isCast(name) {
  const spell = catalog.find('spells', name);
  return Boolean(spell && !spell.passive);
}

/**
 * @param {Participant} participant
 * @param {number} [most]
 */
export function buildupBars({ buildup }, most = MAX_BUILDUP_BARS) {
  const highest = Object.entries(buildup).sort((a, b) => b[1] - a[1]).slice(0, most);
  return h('span.buildups', {}, highest.map(([element, amount]) =>
    h('span.buildup', { 'data-element': element, title: `${element} buildup: ${amount} of ${OVERLOAD_AT}` },
      elementIcon(element), meter('buildup-bar', `${element} buildup`, amount, OVERLOAD_AT))));
}

/** @param {Dice} dice */
function orbit({ stacks }) {
  // The first few taps each bring a die of their own.
  const count = Math.min(stacks, 2 + Math.ceil(stacks / STACKS_PER_DIE), MAX_ORBITING_DICE);
  return h('span.orbit', { vars: { count, luck: Math.min(stacks / STACKS_AT_FULL_GLOW, 1) } },
    Array.from({ length: count }, (_, place) => h('span', { vars: { place } }, dieFace(place))));
}

/**
 * @param {Participant} participant
 * @param {string} note
 */
function plate(participant, note) {
  const { name, seat, hp, maxhp, sp, maxsp } = participant;
  const weak = weaknesses(participant);
  // "Goblin Scrapper B" must keep its B, however little room there is.
  const [, stem, letter] = (seat < 0 && /^(.+)( [A-Z]{1,2})$/.exec(name)) || [name, name];
  return h('span.plate', {},
    h('bdi.name', {}, h('span', {}, stem), letter),
    note && h('span.note', {}, note),
    h('span.gauge', {}, meter('hp', 'HP', hp, maxhp), h('span.amount', {}, hp)),
    seat >= 0 && h('span.gauge', {}, meter('sp', 'SP', sp, maxsp), h('span.amount', {}, sp)),
    isFoe(participant) && h('span.weaknesses', {}, h('span.label', {}, weak.length ? 'weak' : 'no weakness'), weak.map(elementIcon)));
}

/** @param {Participant} participant */
function spoken(participant) {
  const { name, hp, maxhp, out, down, steady, guarding, baton, status } = participant;
  const weak = weaknesses(participant).join(' and ');
  const stances = [down && 'down', steady && 'steady', guarding && 'guarding', baton && 'holding the baton'];
  return [name, out || `${hp} of ${maxhp} HP`, ...stances, status, weak && `weak to ${weak}`].filter(Boolean).join(', ');
}

/** @param {Participant} participant */
function stance({ down, steady, guarding, baton, out }) {
  if (out) return null;
  if (down) return h('span.stance', { key: 'down' }, 'Down');
  if (baton) return h('span.held', { key: baton }, h('i.baton'), h('span.stance.bonus', {}, `+${baton}%`));
  if (guarding) return h('span.guard', { key: 'guard' }, icon('offhand'));
  return steady && h('span.stance.steady', { key: 'steady', title: 'It cannot be knocked down before its next turn' }, 'Steady');
}

/**
 * @param {Participant} participant
 * @param {number} index
 * @param {boolean} acting
 * @param {Audience} audience
 */
export function unit(participant, index, acting, { select, aiming, mySeat = -1, seats, bubbles }) {
  const { creature, seat, side, down, steady, out, dice } = participant;
  const holder = seats?.find((candidate) => candidate.seat === seat);
  const mine = seat >= 0 && seat === mySeat;
  const note = mine ? 'you' : side === 'party' ? 'summon' : (holder?.presence ?? '').replace('online', '');
  const targetable = Boolean(aiming?.targets.includes(index));
  const bubble = seat >= 0 && bubbles?.get(seat);
  return h('button.unit', {
    key: index,
    'data-unit': index,
    'data-size': sizeOf(creature),
    'aria-label': spoken(participant),
    classes: { acting, mine, down, steady, targetable, out: Boolean(out), fled: out === 'fled' },
    vars: { index },
    onclick: () => select(index),
  },
  h('span.body', {}, dice && dice.stacks > 0 && !out && orbit(dice), h('span.puppet', {}, figure(creature)), stance(participant)),
  plate(participant, note),
  h('span.conditions', {}, buildupBars(participant), chips(participant)),
  bubble && h('span.bubble', {}, h('bdi', {}, bubble.text)));
}
