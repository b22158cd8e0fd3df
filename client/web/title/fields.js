// What the first screen asks for.

import { h } from '../lib/dom.js';
import { changeSettings, settings } from '../lib/settings.js';
import { t, tn } from '../lib/words.js';
import { field, form, inputOf } from '../ui/widgets.js';

/** @import { App } from '../app.js' */

const MAX_NAME_CHARACTERS = 24;
const TURN_SECONDS = [30, 60, 90, 180, 0];

/** @param {boolean} first the keyboard starts here */
export function nameField(first) {
  const tooLong = [...settings.name.trim()].length > MAX_NAME_CHARACTERS;
  return [
    field(t('Your name'), h('input', {
      name: 'name',
      value: settings.name,
      placeholder: t('Traveller'),
      autocomplete: 'nickname',
      'aria-invalid': tooLong,
      'data-start': first,
      oninput: (/** @type {Event} */ event) => changeSettings({ name: inputOf(event).value }),
    })),
    tooLong && h('p.notice', { role: 'alert' }, t('A name can have at most {limit} characters.', { limit: MAX_NAME_CHARACTERS })),
  ];
}

/**
 * A form of its own, so that Enter repeats whatever needed the password, or else hosts a room.
 * @param {App} app
 */
export function passwordForm(app) {
  const oninput = (/** @type {Event} */ event) => (app.password = inputOf(event).value);
  return form('form', () => (app.wantsPassword ? app.wantsPassword() : app.host()),
    field(t('Server password (to open a room)'), h('input', { type: 'password', autocomplete: 'current-password', value: app.password, oninput })));
}

/** @param {App} app */
export function roomOptions({ roomOptions: options }) {
  const setPublic = (/** @type {Event} */ event) => (options.public = inputOf(event).checked);
  const setSeconds = (/** @type {Event} */ event) => (options.turnseconds = Number(inputOf(event).value));
  // A public listing is never hidden in a folded box.
  const mounted = (/** @type {HTMLDetailsElement} */ details) => (details.open = options.public);
  return h('details', { mounted },
    h('summary.link', {}, t('Room options')),
    h('p.faint', {}, t('These apply when you host a room.')),
    h('label.check', {}, h('input', { type: 'checkbox', checked: options.public, onchange: setPublic }), t('List it publicly')),
    field(t('Time for a turn'), h('select', { onchange: setSeconds }, TURN_SECONDS.map((value) =>
      h('option', { value, selected: value === options.turnseconds }, value ? tn(value, '{count} second', '{count} seconds') : t('No limit'))))));
}
