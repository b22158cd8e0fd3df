import { h } from '../lib/dom.js';
import { copyField } from '../ui/copy.js';
import { openDialog } from '../ui/dialog.js';

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {string} label
 * @param {string} path
 */
export function sharedLink(label, path) {
  return h('div.invite', {},
    copyField(label, location.origin + path),
    LOOPBACK.test(location.hostname) && h('p.faint', {},
      'This link works only on this computer. Elsewhere, put the network address that the server printed in place of ',
      h('code', {}, location.host), '.'));
}

/** @param {string} code */
export function invite(code) {
  return sharedLink('Invite link', `/r/${code}`);
}

/** @param {string} code */
export function openInvite(code) {
  openDialog('Invite friends', () => [
    h('p', {}, 'A friend opens the link, types a name and is in. During a battle they take over from a bot.'),
    invite(code),
  ]);
}
