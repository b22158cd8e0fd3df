// The address at which a friend finds this server.

import { fetchJson } from '../lib/fetch.js';
import { redraw } from '../lib/redraw.js';

/** @typedef {{reach: 'public' | 'network' | 'none', url: string}} Site */

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @type {Site | null} null until the server has been asked */
export let site = null;

export async function loadSite() {
  /** @type {Partial<Site>} */
  const { reach = 'none', url } = await fetchJson('/site.json').catch(() => site ?? {});
  // An address that led here from elsewhere is better than the server's guess.
  const cameFromOutside = reach !== 'public' && !LOOPBACK.test(location.hostname);
  site = cameFromOutside ? { reach: 'public', url: location.origin } : { reach, url: url ?? location.origin };
  redraw();
}
