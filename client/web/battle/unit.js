// One participant on the battlefield: the figure, and the plate under it.

import { elementEmblem, elementIcon, entryIcon } from '../art/emblems.js';
import { dieFace, icon } from '../art/icons.js';
import { figure, sizeOf } from '../art/sprite.js';
import { nameOf, nameParts, statusEntry } from '../game/names.js';
import { STATUS_LISTS, affinity, isFoe } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { elementName, isOn } from '../lib/terms.js';
import { listed, number, percent, t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { meter } from '../ui/widgets.js';
import { gauge, poolsToWatch } from './pools.js';

/** @import { Audience } from './battlefield.js' */
/** @import { Dice, Participant } from '../../js/generated/protocol.js' */

/** With more than this, the word in front of them gives up its place. */
const MAX_LABELLED_WEAKNESSES = 2;
const MAX_CHIPS = 3;
const MAX_BUILDUP_BARS = 3;
const STACKS_PER_DIE = 4;
const MAX_ORBITING_DICE = 15;
const STACKS_AT_FULL_GLOW = 50;

/** @param {Participant} participant */
function weaknesses(participant) {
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
    entries.slice(0, MAX_CHIPS).map(({ name, turns, stacks = 1 }) => h(`span.chip.${statusTone(name)}`, {},
      entryIcon(statusEntry(name)), h('span', {}, translate(name), stacks > 1 && ` ×${stacks}`), turns > 0 && h('i', {}, number(turns)))),
    // The style sheet shows as many whole names as there is room for, and the count that goes with that.
    Array.from({ length: Math.min(entries.length - 1, MAX_CHIPS) }, (_, place) =>
      h('span.chip.more', { 'data-after': place + 1 }, `+${entries.length - place - 1}`)));
}

/** @param {string} name */
function isCast(name) {
  const spell = catalog.find('spells', name);
  return Boolean(spell && !spell.passive);
}

/** @param {Participant} participant */
function buildupBars({ buildup }) {
  const highest = Object.entries(buildup).sort((a, b) => b[1] - a[1]).slice(0, MAX_BUILDUP_BARS);
  return h('span.buildups', {}, highest.map(([element, amount]) => h('span.buildup', { vars: { element: elementEmblem(element).color } },
    elementIcon(element), meter('buildup-bar', t('{element} buildup', { element: elementName(element) }), amount, catalog.rules.buildupMax))));
}

/** @param {Dice} dice */
function orbit({ stacks }) {
  // The first few taps each bring a die of their own.
  const count = Math.min(stacks, 2 + Math.ceil(stacks / STACKS_PER_DIE), MAX_ORBITING_DICE);
  return h('span.orbit', { vars: { count, luck: Math.min(stacks / STACKS_AT_FULL_GLOW, 1) } },
    Array.from({ length: count }, (_, place) => h('span', { vars: { place } }, dieFace(place))));
}

/** @param {Participant} foe */
function weaknessRow(foe) {
  const weak = weaknesses(foe);
  // Only where a weakness earns a turn is its lack worth a word.
  const label = weak.length ? weak.length <= MAX_LABELLED_WEAKNESSES && t('Weak') : isOn('knockdown') && t('No weakness');
  return (label || weak.length > 0) && h('span.weaknesses', {}, label && h('span.label', {}, label), weak.map(elementIcon));
}

/**
 * @param {Participant} participant
 * @param {string} note
 */
function plate(participant, note) {
  // "Goblin Scrapper B" must keep its B, however little room there is.
  const [stem, suffix] = nameParts(participant);
  return h('span.plate', {},
    h('bdi.name', {}, h('span', {}, stem), suffix),
    note && h('bdi.note', {}, note),
    poolsToWatch(participant).slice(0, participant.seat < 0 ? 1 : undefined).map(gauge),
    isFoe(participant) && weaknessRow(participant));
}

/** @param {Participant} participant */
function spoken(participant) {
  const { hp, maxhp, out, down, steady, guarding, baton, status } = participant;
  const weak = weaknesses(participant).map(elementName);
  return [
    nameOf(participant),
    out ? (out === 'fled' ? t('fled') : t('eliminated')) : t('{hp} of {max} {HP}', { hp, max: maxhp }),
    down && t('Down'),
    steady && t('Steady'),
    guarding && t('guarding'),
    baton && t('holding the baton'),
    translate(status),
    weak.length > 0 && t('weak to {elements}', { elements: listed(weak) }),
  ].filter(Boolean).join(', ');
}

/** @param {Participant} participant */
function stance({ down, steady, guarding, baton, out }) {
  if (out) return null;
  if (down) return h('span.stance', { key: 'down' }, t('Down'));
  if (baton) return h('span.held', { key: baton }, h('i.baton'), h('span.stance.bonus', {}, `+${percent(baton)}`));
  if (guarding) return h('span.guard', { key: 'guard' }, icon('offhand'));
  const title = t('It has just got up, and cannot be knocked down before its next turn.');
  return steady && h('span.stance.steady', { key: 'steady', title }, t('Steady'));
}

/**
 * Says who plays it.
 * @param {Participant} participant
 * @param {Audience} audience
 */
function noteOn({ seat, side }, { game }) {
  if (side === 'party') return t('summon');
  if (!game || seat < 0) return '';
  const player = game.playerOf(seat);
  if (!player) return t('bot');
  if (player === game.me) return t('you');
  if (player.presence === 'away') return t('away');
  return player.seat === seat ? '' : player.name;
}

/**
 * @param {Participant} participant
 * @param {number} index
 * @param {boolean} acting
 * @param {Audience} audience
 */
export function unit(participant, index, acting, audience) {
  const { select, game } = audience;
  const { creature, seat, down, steady, out, dice } = participant;
  const bubble = seat >= 0 && game?.bubbles.get(seat);
  return h('button.unit', {
    key: index,
    'data-unit': index,
    'data-size': sizeOf(creature),
    'aria-label': spoken(participant),
    classes: { acting, mine: game?.plays(seat), down, steady, targetable: game?.aiming?.targets.includes(index), out: Boolean(out), fled: out === 'fled' },
    vars: { index },
    onclick: () => select(index),
  },
  h('span.body', {}, dice && dice.stacks > 0 && !out && orbit(dice), h('span.puppet', {}, figure(creature)), stance(participant)),
  plate(participant, noteOn(participant, audience)),
  h('span.conditions', {}, buildupBars(participant), chips(participant)),
  bubble && h('span.bubble', {}, h('bdi', {}, bubble.text)));
}
