// Small controls that several screens share.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { changeSettings, settings } from '../lib/settings.js';
import { t } from '../lib/words.js';

/** @import { Child, Props } from '../lib/dom.js' */
/** @import { Line } from '../game/lines.js' */

const SPEEDS = [1, 2, 4];

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(picture, label, onclick, props) {
  return h('button.round', { 'aria-label': label, title: label, onclick, ...props }, icon(picture));
}

/**
 * @param {string} kind a class: hp, sp, xp…
 * @param {string} label
 * @param {number} value
 * @param {number} max
 */
export function meter(kind, label, value, max) {
  const fill = max > 0 ? Math.min(Math.max(value / max, 0), 1) : 0;
  const aria = { role: 'meter', 'aria-label': label, 'aria-valuenow': value, 'aria-valuemax': max };
  return h(`span.meter.${kind}`, { ...aria, vars: { fill }, classes: { low: fill < 0.3 } });
}

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h('label.field', {}, h('span', {}, label), control);
}

/**
 * @param {string} selector
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {Child[]} children
 */
export function form(selector, submit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])), element);
  };
  return h(selector, { onsubmit }, ...children);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [fullLabel] for those who cannot see whom it is next to
 */
export function smallButton(label, onclick, fullLabel) {
  return h('button.button.small', { onclick, 'aria-label': fullLabel }, label);
}

/** @param {string} text a name that a player typed, which may run in either direction */
export function playerName(text) {
  return h('bdi', {}, text);
}

/** @param {Event} event */
export function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

export function toggleSound() {
  changeSettings({ muted: !settings.muted });
}

export function muteButton() {
  return iconButton(settings.muted ? 'muted' : 'sound', t('Mute'), toggleSound, { 'aria-pressed': settings.muted });
}

export function changeSpeed() {
  changeSettings({ speed: SPEEDS[(SPEEDS.indexOf(settings.speed) + 1) % SPEEDS.length] });
}

export function speedButton() {
  const label = t('Speed {speed}×', { speed: settings.speed });
  return h('button.round', { onclick: changeSpeed, 'aria-label': label, title: `${label} (F)`, 'data-repeat': true }, `${settings.speed}×`);
}

/** @param {Line} line */
export function line({ id, text, tone, speaker }) {
  return h(`p.${tone}`, { key: id },
    speaker && [h('bdi.speaker', {}, speaker), ' '],
    tone === 'spectator' && [h('small.aside', {}, t('watching')), ' '],
    h('bdi', {}, text));
}

/**
 * @param {string} label
 * @param {{list: Line[]}} lines
 * @param {string} placeholder
 */
export function lineList(label, { list }, placeholder) {
  const aria = { role: 'log', 'aria-live': 'polite', 'aria-label': label, tabindex: 0 };
  return h('div.lines', aria, h('div', { 'data-placeholder': placeholder }, list.map(line)));
}
