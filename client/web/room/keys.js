// Shortcuts. Everything that they do can also be reached with Tab and Enter.

import { find } from '../lib/dom.js';
import { lookUp } from '../lib/text.js';
import { isTyping, moveFocus, startingPoint } from '../ui/focus.js';
import { changeSpeed, toggleSound } from '../ui/widgets.js';
import { openHelp } from './help.js';

/** @import { App } from '../app.js' */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, (app: App) => unknown>} */
const SHORTCUTS = {
  escape: ({ game }) => game?.aim(null),
  d: ({ game }) => game?.roll(),
  s: ({ game, viewer }) => (game ?? viewer)?.playback.skip(),
  f: changeSpeed,
  m: toggleSound,
  t: ({ talk }) => {
    talk.show(true);
    // After the redraw, which brings the chat up on a narrow screen.
    queueMicrotask(() => find('#chat-input')?.focus());
  },
  '?': openHelp,
};

/**
 * @param {KeyboardEvent} event
 * @param {App} app
 */
export function handleKey(event, app) {
  // Autofill sends key events that name no key.
  if (!event.key || event.ctrlKey || event.metaKey || event.altKey || find('dialog')) return;
  if (event.key === 'Escape' && app.talk.open) app.talk.show(false);
  if (isTyping()) {
    if (event.key === 'Escape') startingPoint()?.focus();
    return;
  }
  const arrow = lookUp(ARROWS, event.key);
  if (arrow && moveFocus(arrow[0], arrow[1])) return event.preventDefault();
  if (!app.game && !app.viewer) return;
  const card = /^[a-z\d]$/i.test(event.key) && find(`[data-key="${event.key.toLowerCase()}"]`);
  if (card) return event.repeat || card.click();
  const shortcut = lookUp(SHORTCUTS, event.key.toLowerCase());
  if (!shortcut) return;
  event.preventDefault();
  shortcut(app);
}
