// The secrets by which a room knows who is joining again.

import { thisBrowser, thisTab } from '../lib/storage.js';

const SECRET_BYTES = 16;

export function newSecret() {
  return [...crypto.getRandomValues(new Uint8Array(SECRET_BYTES))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * @param {typeof thisTab} shelf
 * @param {string} name
 */
function kept(shelf, name) {
  const secret = shelf.read(name) ?? newSecret();
  shelf.write(name, secret);
  return /** @type {string} */ (secret);
}

/** Leads back to this browser's seat in any room. */
export const browserKey = kept(thisBrowser, 'key');

/** Tells this tab's own dead connection from another window's live one. */
export const tabId = kept(thisTab, 'client');
