// Everything that the dump says of one participant.

import { elementEmblem, elementIcon, entryIcon } from '../art/emblems.js';
import { figure } from '../art/sprite.js';
import { nameOf, statusEntry } from '../game/names.js';
import { STATUS_LISTS, affinity } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { elementName, heroAtLevel, shownStats } from '../lib/terms.js';
import { number, percent, t, tn, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { closeDialog, openDialog } from '../ui/dialog.js';
import { meter } from '../ui/widgets.js';
import { poolsOf } from './pools.js';

/** @import { Scene } from '../game/scene.js' */
/** @import { Pool } from './pools.js' */
/** @import { Participant, Sheet, Status } from '../../js/generated/protocol.js' */

/** @param {Pool} pool */
function vital({ kind, label, value, max }) {
  return h('p.vital', {}, h('b', {}, label), meter(kind, label, value, max), `${number(value)} / ${number(max)}`);
}

/** @param {Status} entry */
function status({ name, turns, uses, stacks = 1 }) {
  const entry = statusEntry(name);
  const lasts = [turns > 0 && tn(turns, '{count} turn', '{count} turns'), uses && tn(uses, '{count} use', '{count} uses')];
  return h('li.row', {},
    entryIcon(entry),
    h('div', {}, h('b', {}, translate(name), stacks > 1 && ` ×${number(stacks)}`), h('small', {}, translate(entry?.description))),
    lasts.filter(Boolean).join(' · '));
}

/**
 * A pack's formulas for hitting and for crits replace the chances that they do not read.
 * @param {Participant | Sheet} participant
 */
export function shownChances({ crit, dodge, block, magicresist }) {
  const defences = [{ label: t('Dodge'), value: dodge }, { label: t('Block'), value: block }, { label: t('Resist'), value: magicresist }];
  return [...(catalog.rules.crit ? [] : [{ label: t('Crit'), value: crit }]), ...(catalog.rules.hit ? [] : defences)];
}

/** @param {Participant | Sheet} participant */
export function figures(participant) {
  const cell = (/** @type {string} */ label, /** @type {string} */ value) => h('div', {}, h('dt', {}, label), h('dd', {}, value));
  return h('dl.figures', {},
    shownStats(participant.stats).map(({ label, value }) => cell(label, number(value))),
    shownChances(participant).map(({ label, value }) => cell(label, percent(value))));
}

/** @param {Participant | Sheet} participant */
export function damageTaken(participant) {
  const shares = Object.entries(participant.resistances).sort((a, b) => b[1] - a[1]);
  return shares.length > 0 && [
    h('h3', {}, t('Damage taken')),
    h('ul.affinities', {}, shares.map(([element, share]) =>
      h('li', { 'data-affinity': affinity(participant, element) }, elementIcon(element), `${elementName(element)} ${percent(share)}`))),
  ];
}

/** @param {Participant} participant */
function buildup(participant) {
  const meters = Object.entries(participant.buildup).sort((a, b) => b[1] - a[1]);
  return meters.length > 0 && [
    h('h3', {}, t('Buildup')),
    h('div', {}, meters.map(([element, value]) => h('div', { vars: { element: elementEmblem(element).color } },
      vital({ kind: 'buildup-bar', label: elementName(element), value, max: catalog.rules.buildupMax })))),
  ];
}

/** @param {Participant} participant */
function sheet(participant) {
  const { creature, level } = participant;
  const statuses = STATUS_LISTS.flatMap((list) => participant[list]);
  return [
    h('div.profile', {}, figure(creature), h('div', {},
      h('b', {}, heroAtLevel({ level, hero: creature })),
      h('p', {}, translate(catalog.find('creatures', creature)?.description)),
      poolsOf(participant).map(vital))),
    participant.steady && h('p', {}, t('It has just got up, and cannot be knocked down before its next turn.')),
    figures(participant),
    damageTaken(participant),
    buildup(participant),
    statuses.length > 0 && [h('h3', {}, t('Statuses and traits')), h('ul.rows', {}, statuses.map(status))],
  ];
}

/**
 * The sheet follows the playback, and closes with its battle.
 * @param {{shown: Scene | null}} playback
 * @param {number} index
 */
export function inspect(playback, index) {
  const seedhash = playback.shown?.seedhash;
  const current = () => (playback.shown?.seedhash === seedhash ? playback.shown?.participants[index] : undefined);
  const title = () => {
    const participant = current();
    return participant ? nameOf(participant) : '';
  };
  openDialog(title, () => {
    const participant = current();
    if (!participant) queueMicrotask(closeDialog);
    return participant && sheet(participant);
  });
}
