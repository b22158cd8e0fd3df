import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { closeDialog, openDialog } from './dialog.js';
import { form } from './widgets.js';

/** @import { Child } from '../lib/dom.js' */

/**
 * Asks before something that cannot be undone. The focus starts on the way out.
 * @param {{title: string, loses: Child, action: string, choices?: Child}} question
 * @param {(values: Record<string, string>) => unknown} proceed gets the fields of `choices`
 */
export function confirmFirst({ title, loses, action, choices }, proceed) {
  const submit = (/** @type {Record<string, string>} */ values) => {
    closeDialog();
    proceed(values);
  };
  openDialog(title, () => form('form.stack', submit,
    h('p', {}, loses),
    choices,
    h('div.actions', {},
      h('button.button', { onclick: closeDialog, autofocus: true }, t('Cancel')),
      h('button.button.primary', { type: 'submit' }, action))));
}
