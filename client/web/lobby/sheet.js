// A hero's figures as the next battle would start, and what an item would change.

import { elementIcon } from '../art/emblems.js';
import { damageTaken, figures, shownChances } from '../battle/inspect.js';
import { poolsOf } from '../battle/pools.js';
import { h } from '../lib/dom.js';
import { descriptionOf, elementName, shownStats } from '../lib/terms.js';
import { eitherOf, number, percent, t, tn, translate } from '../lib/words.js';

/** @import { Pool } from '../battle/pools.js' */
/** @import { Sheet, SheetAttack, SheetSpell, Vitals } from '../../js/generated/protocol.js' */

/** @typedef {{label: string, value: number, format: (value: number) => string, lessIsBetter?: boolean}} Figure */

const UNRESISTED = 100;
const MAX_NAMED_SPELLS = 6;

/** @param {string[]} names */
export function spellsInBrief(names) {
  const named = names.slice(0, MAX_NAMED_SPELLS).map((name) => translate(name)).join(' · ');
  const others = names.length - MAX_NAMED_SPELLS;
  return others > 0 ? tn(others, '{names} and {count} more', '{names} and {count} more', { names: named }) : named;
}

/** @param {SheetAttack} attack */
function damageOf({ low, high, element }) {
  return t('{damage} {element}', { damage: low === high ? low : `${number(low)}–${number(high)}`, element: elementName(element) });
}

/**
 * @param {Sheet} sheet
 * @param {string[]} elements
 * @returns {Figure[]}
 */
function figuresOf(sheet, elements) {
  const { maxhp, maxsp, maxstamina, stats, resistances } = sheet;
  const amounts = [{ label: t('HP'), value: maxhp }, { label: t('SP'), value: maxsp }, { label: t('Stamina'), value: maxstamina }, ...shownStats(stats)];
  const chances = [
    ...shownChances(sheet),
    ...elements.map((key) => ({ label: t('{element} taken', { element: elementName(key) }), value: resistances[key] ?? UNRESISTED, lessIsBetter: true })),
  ];
  return [...amounts.map((figure) => ({ ...figure, format: number })), ...chances.map((figure) => ({ ...figure, format: percent }))];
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
  const text = eitherOf(blows.map((parts) => parts.map(damageOf).join(' + '))) || '–';
  return { text, weakest: Math.min(...forces), strongest: Math.max(...forces) };
}

/**
 * @param {Sheet} before
 * @param {Sheet} after
 */
function attackChange(before, after) {
  const [old, worn] = [before, after].map(attackInBrief);
  const gain = Math.sign(worn.weakest - old.weakest) + Math.sign(worn.strongest - old.strongest);
  return old.text === worn.text ? [] : [chip(`${t('Attack')} ${old.text} → ${worn.text}`, gain)];
}

/**
 * @param {Sheet} before
 * @param {Sheet} after
 */
export function changes(before, after) {
  const elements = Object.keys({ ...before.resistances, ...after.resistances });
  const [old, worn] = [before, after].map((sheet) => figuresOf(sheet, elements));
  const [had, has] = [before, after].map(({ properties, spells }) => [...properties, ...spells].map(({ name }) => translate(name)));
  const chips = [
    ...attackChange(before, after),
    ...worn.flatMap(({ label, value, format, lessIsBetter }, place) => {
      const rise = value - old[place].value;
      return rise ? [chip(`${label} ${format(old[place].value)} → ${format(value)}`, lessIsBetter ? -rise : rise)] : [];
    }),
    ...has.filter((name) => !had.includes(name)).map((name) => chip(t('Gains {name}', { name }), 0)),
    ...had.filter((name) => !has.includes(name)).map((name) => chip(t('Loses {name}', { name }), 0)),
  ];
  return h('ul.changes', { 'aria-label': t('If worn') }, chips.length ? chips : chip(t('No figure changes'), 0));
}

/** @param {Pool} pool */
function amount({ label, value, max }) {
  return h('span', {}, h('b', {}, value < max ? `${number(value)} / ${number(max)}` : number(max)), ' ', label);
}

/** @param {SheetSpell} spell */
function spellRow(spell) {
  return h('li.row', {}, h('div', {}, h('b', {}, translate(spell.name)), h('small', {}, descriptionOf('spells', spell))), h('small.price', {}, spell.cost));
}

/**
 * @param {Sheet} sheet
 * @param {Vitals} [vitals] of a hero who starts the next battle wounded
 */
export function sheetView(sheet, vitals) {
  const { attacks, spells } = sheet;
  return h('div.stack', {},
    h('p.pools', {}, poolsOf({ ...sheet, ...vitals }).map(amount)),
    figures(sheet),
    damageTaken(sheet),
    attacks.length > 0 && h('ul.rows', { 'aria-label': t('Attacks') }, attacks.map((attack) =>
      h('li.row', {}, elementIcon(attack.element), h('div', {}, h('b', {}, translate(attack.name))), h('small', {}, damageOf(attack))))),
    spells.length > 0 && h('details.spells', {},
      h('summary', {}, h('b', {}, t('Spells')), ' ', spellsInBrief(spells.map(({ name }) => name))),
      h('ul.rows', { tabindex: 0 }, spells.map(spellRow))));
}
