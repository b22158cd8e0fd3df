import { find, h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { t } from '../lib/words.js';
import { iconButton } from './widgets.js';

/** @import { Child } from '../lib/dom.js' */

/** @typedef {{onClose?: () => void, outlastsBattleStart?: boolean}} Options */

/** @type {Options & {title: string | (() => string), body: () => Child, key: number} | null} */
let current = null;
let opened = 0;

/**
 * Takes the place of a dialog that is open.
 * @param {string | (() => string)} title
 * @param {() => Child} body drawn anew with the page, so it stays current
 * @param {Options} [options]
 */
export function openDialog(title, body, options) {
  current?.onClose?.();
  current = { title, body, ...options, key: ++opened };
  redraw();
}

export function closeDialog() {
  // Closing it before it is removed gives the focus back.
  /** @type {HTMLDialogElement | null} */ (find('dialog'))?.close();
  current?.onClose?.();
  current = null;
  redraw();
}

/** A battle that starts must be seen. */
export function clearForBattle() {
  if (current && !current.outlastsBattleStart) closeDialog();
}

/** @param {HTMLElement} sheet */
function present(sheet) {
  const frame = sheet.closest('dialog');
  if (!frame?.isConnected) return;
  if (!frame.open) frame.showModal();
  /** @type {HTMLElement} */ (sheet.querySelector('[autofocus]') ?? sheet.querySelector('button')).focus();
}

/**
 * The open dialog, if any, with `overlays` on top: a modal dialog covers all that is outside it.
 * @param {Child[]} overlays
 */
export function topLayer(...overlays) {
  if (!current) return h('div', {}, ...overlays);
  const { title, body, key } = current;
  const props = {
    'aria-labelledby': 'dialog-title',
    oncancel: closeDialog,
    onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && closeDialog(),
  };
  return h('dialog', props,
    h('div.sheet.paper', { key, mounted: present },
      h('header', {},
        h('h2', { id: 'dialog-title' }, typeof title === 'string' ? title : title()),
        iconButton('close', t('Close'), closeDialog)),
      body()),
    ...overlays);
}
