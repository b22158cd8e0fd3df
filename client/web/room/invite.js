import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { openDialog } from '../ui/dialog.js';
import { form } from '../ui/widgets.js';

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

let feedback = '';

/** @param {string} text */
function say(text) {
  feedback = text;
  redraw();
}

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.focus();
  input.select();
  // Over plain http, as on a home network, there is no navigator.clipboard.
  const written = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
  say(written || document.execCommand('copy') ? 'Link copied.' : 'The link is selected: copy it with your keyboard or menu.');
}

/** @param {string} code */
export function invite(code) {
  return h('div.invite', {},
    form('form.inline', (_, element) => copy(/** @type {HTMLInputElement} */ (element.elements[0])),
      h('input', { readonly: true, 'aria-label': 'Invite link', value: `${location.origin}/r/${code}`, onblur: () => say('') }),
      h('button.button.gold', { type: 'submit' }, icon('link'), 'Copy link')),
    h('p.feedback', { role: 'status' }, feedback),
    LOOPBACK.test(location.hostname) && h('p.faint', {},
      'This link works only on this computer. Friends need the network address that the server printed, followed by ',
      h('code', {}, `/r/${code}`), '.'));
}

/** @param {string} code */
export function openInvite(code) {
  openDialog('Invite friends', () => [
    h('p', {}, 'A friend opens the link, types a name and is in. During a battle they take over from a bot.'),
    invite(code),
  ]);
}
