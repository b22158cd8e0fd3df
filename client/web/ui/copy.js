import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { t } from '../lib/words.js';
import { form } from './widgets.js';

let feedback = { link: '', text: '' };

/**
 * @param {string} link
 * @param {string} text
 */
function say(link, text) {
  feedback = { link, text };
  redraw();
}

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.focus();
  input.select();
  // Over plain http, as on a home network, there is no navigator.clipboard.
  const written = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
  say(input.value, written || document.execCommand('copy') ? t('Link copied.') : t('The link is selected: copy it with your keyboard or menu.'));
}

/**
 * A link, with a button that copies it.
 * @param {string} label
 * @param {string} link
 */
export function copyField(label, link) {
  return h('div.copy', {},
    form('form.inline', (_, element) => copy(/** @type {HTMLInputElement} */ (element.elements[0])),
      h('input', { readonly: true, 'aria-label': label, value: link, onblur: () => say('', '') }),
      h('button.button.gold', { type: 'submit' }, icon('link'), t('Copy link'))),
    h('p.feedback', { role: 'status' }, feedback.link === link && feedback.text));
}
