// What the first screen asks for.

import { h } from '../lib/dom.js';
import { changeSettings, settings } from '../lib/settings.js';
import { field, form, inputOf } from '../ui/widgets.js';

/** @import { App } from '../app.js' */

const MAX_NAME_CHARACTERS = 24;
const TURN_SECONDS = [30, 60, 90, 180, 0];

/** @param {boolean} first the keyboard starts here */
export function nameField(first) {
  const tooLong = [...settings.name.trim()].length > MAX_NAME_CHARACTERS;
  return [
    field('Your name', h('input', {
      name: 'name',
      value: settings.name,
      placeholder: 'Traveller',
      autocomplete: 'nickname',
      'aria-invalid': tooLong,
      'data-start': first,
      oninput: (/** @type {Event} */ event) => changeSettings({ name: inputOf(event).value }),
    })),
    tooLong && h('p.notice', { role: 'alert' }, `A name can have at most ${MAX_NAME_CHARACTERS} characters.`),
  ];
}

/**
 * A form of its own, so that Enter repeats whatever needed the password, or else hosts a room.
 * @param {App} app
 */
export function passwordForm(app) {
  const oninput = (/** @type {Event} */ event) => (app.password = inputOf(event).value);
  return form('form', () => (app.wantsPassword ? app.wantsPassword() : app.host()),
    field('Server password (to open a room)', h('input', { type: 'password', autocomplete: 'current-password', value: app.password, oninput })));
}

/** @param {App} app */
export function roomOptions({ roomOptions: options }) {
  const setPublic = (/** @type {Event} */ event) => (options.public = inputOf(event).checked);
  const setSeconds = (/** @type {Event} */ event) => (options.turnseconds = Number(inputOf(event).value));
  return h('details', {},
    h('summary.link', {}, 'Room options'),
    h('label.check', {}, h('input', { type: 'checkbox', checked: options.public, onchange: setPublic }), 'List it publicly'),
    field('Time for a turn', h('select', { onchange: setSeconds }, TURN_SECONDS.map((value) =>
      h('option', { value, selected: value === options.turnseconds }, value ? `${value} seconds` : 'No limit')))));
}
