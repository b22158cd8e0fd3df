// Links that are meant for another device.

import { h } from '../lib/dom.js';
import { rich, t } from '../lib/words.js';
import { site } from '../net/site.js';
import { copyField } from '../ui/copy.js';
import { openDialog } from '../ui/dialog.js';

/** @import { Site } from '../net/site.js' */

/** @param {Site} site */
function caveat({ reach }) {
  if (reach === 'public') return null;
  return h('p.faint', {}, reach === 'network' ? t('This link works for friends on your network.')
    : rich('This link works only on this computer. To let friends in, start the server with {network} for your network, or with {internet} for the internet.',
      { network: h('code', {}, '--host 0.0.0.0'), internet: h('code', {}, '--public-url') }));
}

/**
 * @param {string} label
 * @param {string} path
 */
export function sharedLink(label, path) {
  return site && h('div.shared-link', {}, copyField(label, site.url + path), caveat(site));
}

/** @param {string} code */
function qrCode(code) {
  return site && site.reach !== 'none'
    && h('img.qr', { src: `/qr.svg?link=${encodeURIComponent(`${site.url}/r/${code}`)}`, alt: t('QR code of the invitation') });
}

/** @param {string} code */
export function openInvite(code) {
  openDialog(t('Invite friends'), () => [
    h('p', {}, t('A friend opens the link, types a name and is in. During a battle they take over from a bot.')),
    qrCode(code),
    sharedLink(t('Invite link'), `/r/${code}`),
  ]);
}

/** @param {string} code */
export function invite(code) {
  const picture = qrCode(code);
  return h('div.invite', {},
    sharedLink(t('Invite link'), `/r/${code}`),
    picture && h('button', { title: t('Enlarge the QR code'), onclick: () => openInvite(code) }, picture));
}
