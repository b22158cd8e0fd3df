// Everything that the dump says of one participant.

import { elementIcon } from '../art/icons.js';
import { figure } from '../art/sprite.js';
import { STATUS_LISTS, affinity } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { capitalise, plural } from '../lib/text.js';
import { catalog } from '../net/catalog.js';
import { closeDialog, openDialog } from '../ui/dialog.js';
import { meter } from '../ui/widgets.js';
import { buildupBars } from './unit.js';

/** @import { Participant, Scene, StatusEntry } from '../game/types.js' */

/**
 * @param {string} kind
 * @param {string} label
 * @param {number} value
 * @param {number} max
 */
function vital(kind, label, value, max) {
  return h('p.vital', {}, h('b', {}, label), meter(kind, label, value, max), `${value} / ${max}`);
}

/** @param {StatusEntry} entry */
function status({ name, turns, uses }) {
  const source = catalog.find('ailments', name) ?? catalog.find('properties', name) ?? catalog.find('spells', name);
  const lasts = [turns > 0 && plural(turns, 'turn'), uses && plural(uses, 'use')].filter(Boolean).join(', ');
  return h('li.row', {}, h('div', {}, h('b', {}, name), h('small', {}, source?.description)), lasts);
}

/** @param {Participant} participant */
export function figures({ stats, crit, dodge, block, magicresist }) {
  const chances = Object.entries({ crit, dodge, block, resist: magicresist }).map(([name, value]) => [name, `${value}%`]);
  const short = Object.entries(stats).map(([name, value]) => [name === 'luck' ? name : name.slice(0, 3), value]);
  return h('dl.figures', {}, [...short, ...chances].map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))));
}

/** @param {Participant} participant */
export function damageTaken(participant) {
  const percents = Object.entries(participant.resistances).sort((a, b) => b[1] - a[1]);
  return percents.length > 0 && [
    h('h3', {}, 'Damage taken'),
    h('ul.affinities', {}, percents.map(([element, percent]) =>
      h('li', { 'data-affinity': affinity(participant, element) }, elementIcon(element), `${capitalise(element)} ${percent}%`))),
  ];
}

/** @param {Participant} participant */
function sheet(participant) {
  const { creature, level, hp, maxhp, sp, maxsp, stamina, maxstamina, buildup } = participant;
  const statuses = STATUS_LISTS.flatMap((list) => participant[list]);
  return [
    h('div.profile', {}, figure(creature), h('div', {},
      h('p', {}, h('b', {}, `Level ${level} ${creature}. `), catalog.find('creatures', creature)?.description),
      vital('hp', 'HP', hp, maxhp), vital('sp', 'SP', sp, maxsp), vital('xp', 'Stamina', stamina, maxstamina))),
    participant.steady && h('p', {}, h('b', {}, 'Steady. '), 'It has just got up, and cannot be knocked down before its next turn.'),
    figures(participant),
    damageTaken(participant),
    Object.keys(buildup).length > 0 && [h('h3', {}, 'Buildup'), buildupBars(participant, Infinity)],
    statuses.length > 0 && [h('h3', {}, 'Statuses and traits'), h('ul.rows', {}, statuses.map(status))],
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
  openDialog(() => current()?.name ?? '', () => {
    const participant = current();
    if (!participant) queueMicrotask(closeDialog);
    return participant && sheet(participant);
  });
}
