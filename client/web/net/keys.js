// The secrets by which a room knows who is joining again.

import { thisBrowser, thisTab } from '../lib/storage.js';

const SECRET_BYTES = 16;

export function newSecret() {
  return [...crypto.getRandomValues(new Uint8Array(SECRET_BYTES))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Leads back to this browser's seat in any room. @type {string} */
export let browserKey;
adoptKey(thisBrowser.read('key') ?? newSecret());

/** @param {string} key */
export function adoptKey(key) {
  browserKey = key;
  thisBrowser.write('key', key);
}

/** Tells this tab's own dead connection from another window's live one. @type {string} */
export const tabId = thisTab.read('client') ?? newSecret();
// A duplicated tab gets a copy of the tab's storage, so the id is there only between two loads.
thisTab.write('client', null);
addEventListener('pagehide', () => thisTab.write('client', tabId));
addEventListener('pageshow', () => thisTab.write('client', null));
