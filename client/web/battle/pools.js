// HP, SP and stamina. A game need not use the last two.

import { h } from '../lib/dom.js';
import { number, t } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { meter } from '../ui/widgets.js';

/** @typedef {{hp: number, maxhp: number, sp: number, maxsp: number, stamina?: number, maxstamina?: number}} Vitals */
/** @typedef {{kind: string, label: string, value: number, max: number}} Pool */

/**
 * @param {Vitals} vitals
 * @returns {Pool[]} those that this creature has, HP first
 */
export function poolsOf({ hp, maxhp, sp, maxsp, stamina = 0, maxstamina = 0 }) {
  return [
    { kind: 'hp', label: t('HP'), value: hp, max: maxhp },
    { kind: 'sp', label: t('SP'), value: sp, max: maxsp },
    { kind: 'stamina', label: t('Stamina'), value: stamina, max: maxstamina },
  ].filter(({ kind, max }) => kind === 'hp' || max > 0);
}

/**
 * Stamina is worth its place only in a game where a choice depends on it.
 * @param {Vitals} vitals
 */
export function poolsToWatch(vitals) {
  return poolsOf(vitals).filter(({ kind }) => kind !== 'stamina' || catalog.all('spells').some(({ cost }) => cost?.stamina));
}

/** @param {Pool} pool */
export function gauge({ kind, label, value, max }) {
  return h('span.gauge', {}, meter(kind, label, value, max), h('span.amount', {}, number(value)));
}
