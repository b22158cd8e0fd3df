// A hero's figures as the next battle would start, and what an item would change.

import { elementIcon } from '../art/icons.js';
import { damageTaken, figures } from '../battle/inspect.js';
import { h } from '../lib/dom.js';
import { capitalise } from '../lib/text.js';

/** @import { Sheet } from '../types.js' */

/** @typedef {{label: string, value: number, unit: string, lessIsBetter?: boolean}} Figure */

const UNRESISTED = 100;

/** @param {Sheet['attacks'][number]} attack */
const damageOf = ({ low, high, element }) => `${low === high ? low : `${low}–${high}`} ${element}`;

/**
 * @param {Sheet} sheet
 * @param {string[]} elements
 * @returns {Figure[]}
 */
function figuresOf({ maxhp, maxsp, maxstamina, stats, crit, dodge, block, magicresist, resistances }, elements) {
  const rows = (/** @type {Record<string, number>} */ values, unit = '') => Object.entries(values).map(([label, value]) => ({ label: capitalise(label), value, unit }));
  return [
    ...rows({ HP: maxhp, SP: maxsp, stamina: maxstamina, ...stats }),
    ...rows({ crit, dodge, block, resist: magicresist }, '%'),
    ...elements.map((element) => ({ label: `${capitalise(element)} taken`, value: resistances[element] ?? UNRESISTED, unit: '%', lessIsBetter: true })),
  ];
}

/**
 * @param {string} text
 * @param {number} gain its sign says whether the change is for the better
 */
const chip = (text, gain) => h('li', { classes: { better: gain > 0, worse: gain < 0 } }, text);

/**
 * Entries of one name are the parts of one attack; a turn draws one of the attacks.
 * @param {Sheet} sheet
 */
function attackInBrief({ attacks }) {
  const blows = [...new Set(attacks.map(({ name }) => name))].map((name) => attacks.filter((part) => part.name === name));
  const forces = blows.map((parts) => parts.reduce((sum, { low, high }) => sum + low + high, 0));
  const text = blows.map((parts) => parts.map(damageOf).join(' + ')).join(' or ') || 'none';
  return { text, weakest: Math.min(...forces), strongest: Math.max(...forces) };
}

/**
 * @param {Sheet} before
 * @param {Sheet} after
 */
function attackChange(before, after) {
  const [old, worn] = [before, after].map(attackInBrief);
  const gain = Math.sign(worn.weakest - old.weakest) + Math.sign(worn.strongest - old.strongest);
  return old.text === worn.text ? [] : [chip(`Attack ${old.text} → ${worn.text}`, gain)];
}

/**
 * @param {Sheet} before
 * @param {Sheet} after
 */
export function changes(before, after) {
  const elements = Object.keys({ ...before.resistances, ...after.resistances });
  const [old, worn] = [before, after].map((sheet) => figuresOf(sheet, elements));
  const [had, has] = [before, after].map(({ properties, spells }) => [...properties, ...spells].map(({ name }) => name));
  const chips = [
    ...attackChange(before, after),
    ...worn.flatMap(({ label, value, unit, lessIsBetter }, place) => {
      const rise = value - old[place].value;
      return rise ? [chip(`${label} ${old[place].value} → ${value}${unit}`, lessIsBetter ? -rise : rise)] : [];
    }),
    ...has.filter((name) => !had.includes(name)).map((name) => chip(`Gains ${name}`, 0)),
    ...had.filter((name) => !has.includes(name)).map((name) => chip(`Loses ${name}`, 0)),
  ];
  return h('ul.changes', { 'aria-label': 'If worn' }, chips.length ? chips : chip('No figure changes', 0));
}

/** @param {Sheet} sheet */
export function sheetView(sheet) {
  const { maxhp, maxsp, maxstamina, attacks, spells } = sheet;
  return h('div.stack', {},
    h('p.pools', {}, Object.entries({ HP: maxhp, SP: maxsp, Stamina: maxstamina }).map(([name, value]) => h('span', {}, h('b', {}, value), ` ${name}`))),
    figures(sheet),
    damageTaken(sheet),
    h('ul.rows', { 'aria-label': 'Attacks' }, attacks.map((attack) =>
      h('li.row', {}, elementIcon(attack.element), h('div', {}, h('b', {}, attack.name)), h('small', {}, damageOf(attack))))),
    spells.length > 0 && h('details.spells', {},
      h('summary', {}, h('b', {}, 'Spells: '), spells.map(({ name }) => name).join(', ')),
      h('ul.rows', {}, spells.map(({ name, description, cost }) =>
        h('li.row', {}, h('div', {}, h('b', {}, name), h('small', {}, description)), h('small.price', {}, cost))))));
}
