import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { changeSettings, settings } from '../lib/settings.js';
import { dateTime, t } from '../lib/words.js';
import { explain } from './errors.js';
import { iconButton } from './widgets.js';

/** @import { NoticeMessage } from '../../js/generated/protocol.js' */

const SHOWN_MS = 5000;

let message = '';
/** The message has been on a screen. */
let seen = false;
let timer = 0;
/** @type {NoticeMessage | null} */
let announcement = null;

/** @param {string} text */
export function notify(text) {
  message = text;
  seen = false;
  clearTimeout(timer);
  if (text) timer = setTimeout(notify, SHOWN_MS, '');
  redraw();
}

/**
 * A message stays behind with the screen that it was about.
 * @param {boolean} newScreen
 */
export function settleToast(newScreen) {
  if (newScreen && seen && message) notify('');
  else seen = true;
}

/** @param {NoticeMessage} notice the operator's words, which each new connection is sent again */
export function announce(notice) {
  announcement = notice;
  redraw();
}

/**
 * @param {unknown} error
 * @returns {false}
 */
export function complain(error) {
  notify(explain(error));
  return false;
}

/** @param {NoticeMessage} notice */
function announcementCard({ text, time }) {
  return time !== settings.announced && h('div.toast.announcement', {},
    h('p', {}, h('small', {}, t('From the server at {time}', { time: dateTime(new Date(time), { timeStyle: 'short' }) })), h('bdi', {}, text)),
    iconButton('close', t('Put the announcement away'), () => changeSettings({ announced: time })));
}

export function toast() {
  return h('div.toasts', { role: 'status' }, announcement && announcementCard(announcement), message && h('p.toast', { key: message }, message));
}
