import { redraw } from './redraw.js';
import { thisBrowser } from './storage.js';

const DEFAULTS = { name: '', hero: '', muted: false, speed: 1, hinted: false, language: '', announced: 0 };

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...thisBrowser.read('settings') };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  thisBrowser.write('settings', Object.assign(settings, changes));
  redraw();
}

export function prefersCalm() {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
