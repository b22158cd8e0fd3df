import { find, h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { iconButton } from './widgets.js';

/** @import { Child } from '../lib/dom.js' */

/** @type {{title: string, body: () => Child} | null} */
let current = null;

/**
 * @param {string} title
 * @param {() => Child} body drawn anew with the page, so it stays current
 */
export function openDialog(title, body) {
  current = { title, body };
  redraw();
}

export function closeDialog() {
  // Closing it before it is removed gives the focus back.
  /** @type {HTMLDialogElement | null} */ (find('dialog'))?.close();
  current = null;
  redraw();
}

export function dialog() {
  if (!current) return null;
  const props = {
    key: current.title,
    'aria-labelledby': 'dialog-title',
    mounted: (/** @type {HTMLDialogElement} */ element) => element.isConnected && element.showModal(),
    oncancel: closeDialog,
    onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && closeDialog(),
  };
  return h('dialog', props,
    h('div.sheet.paper', {},
      h('header', {}, h('h2', { id: 'dialog-title' }, current.title), iconButton('close', 'Close', closeDialog)),
      current.body()));
}
