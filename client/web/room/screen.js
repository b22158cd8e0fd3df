// The frame round the camp and the battle: the bar on top, what interrupts the game, the log and the chat.

import { icon } from '../art/icons.js';
import { playScreen } from '../battle/screen.js';
import { h } from '../lib/dom.js';
import { oneLine } from '../lib/text.js';
import { number, rich, t, tn } from '../lib/words.js';
import { lobbyScreen } from '../lobby/screen.js';
import { brand } from '../ui/brand.js';
import { form, iconButton, line, lineList, muteButton, playerName, smallButton } from '../ui/widgets.js';
import { openHelp } from './help.js';
import { openInvite } from './invite.js';
import { openRoomMenu } from './menu.js';
import { hostOf, mayPause, seatOffer } from './permissions.js';
import { watchPanel } from './watch.js';

/** @import { App } from '../app.js' */
/** @import { Game } from '../game/game.js' */
/** @import { Talk } from './talk.js' */

const MAX_CHAT_CHARACTERS = 500;

/** @param {Talk} talk */
function chatButton(talk) {
  const { open, unread } = talk;
  const props = { 'aria-label': unread ? tn(unread, 'Chat, {count} unread', 'Chat, {count} unread') : t('Chat'), 'aria-expanded': open, onclick: () => talk.show(!open) };
  return h('button.round.chat-button', props, icon('chat'), unread > 0 && h('span.unread', {}, number(unread)));
}

/**
 * @param {App} app
 * @param {Game} game
 */
function topBar(app, game) {
  const { code, locked, spectators, match } = game.room;
  const openMenu = () => openRoomMenu(app, game);
  return h('header.top-bar', {},
    h('h1', {}, brand()),
    !match && h('button.code', { onclick: () => openInvite(code), 'aria-label': t('Invite friends to room {code}', { code }) },
      icon(locked ? 'lock' : 'link'), code),
    spectators > 0 && h('button.audience', { onclick: openMenu, 'aria-label': tn(spectators, '{count} watching', '{count} watching') },
      icon('eye'), number(spectators)),
    h('span.spacer'),
    chatButton(app.talk),
    muteButton(),
    iconButton('help', t('How to play'), openHelp),
    iconButton('menu', t('Room menu'), openMenu));
}

/**
 * @param {Game} game
 * @param {Talk} talk
 */
function chatPanel(game, talk) {
  /** @type {Parameters<typeof form>[1]} */
  const send = async (values, element) => {
    const text = oneLine(values.text);
    if (!text) return;
    const input = /** @type {HTMLInputElement} */ (element.elements[0]);
    input.value = '';
    if (!(await game.request('room.chat', { text }))) input.value ||= text;
  };
  const input = { name: 'text', maxlength: MAX_CHAT_CHARACTERS, autocomplete: 'off', placeholder: t('Say something') };
  return h('section.chat', {},
    h('h2', {}, t('Chat')),
    lineList(t('Chat'), talk, t('It is quiet in here.')),
    form('form.inline', send,
      h('input', { ...input, id: 'chat-input', 'aria-label': t('Message') }),
      h('button.round', { type: 'submit', 'aria-label': t('Send') }, icon('send'))));
}

/**
 * @param {App} app
 * @param {Game} game
 */
function interruption(app, game) {
  const { session, room, me } = game;
  const pauseButton = (/** @type {string} */ label) => smallButton(label, () => game.request('room.pause', { on: !room.paused }));
  if (session.reconnecting) return h('p', {}, me ? t('Connection lost. Reconnecting… Your seat is kept.') : t('Connection lost. Reconnecting…'));
  if (session.overdue) return h('p', {}, t('The server’s answer is overdue. Still waiting…'));
  if (room.paused) return h('p', {}, t('The game is paused.'), mayPause(game) && pauseButton(t('Resume')));
  if (!me) return h('p.calm', {}, t('You are watching.'), seatOffer(app, game));
  const host = hostOf(game);
  return room.phase === 'battle' && host?.presence === 'away'
    && h('p.calm', {}, h('span', {}, rich('{name} is away, and a bot will step in.', { name: playerName(host.name) })), pauseButton(t('Pause')));
}

/**
 * @param {App} app
 * @param {Game} game
 */
export function roomScreen(app, game) {
  const { talk } = app;
  return h('div.room.live', { key: 'room' },
    topBar(app, game),
    h('div.interruption', { role: 'status' }, interruption(app, game)),
    watchPanel(game, app.watch),
    playScreen(game) ?? lobbyScreen(game),
    h('div.glimpse', { 'aria-live': 'polite' }, talk.glimpse && line(talk.glimpse)),
    h('aside.wings', { classes: { open: talk.open } },
      iconButton('close', t('Close the chat'), () => talk.show(false)),
      game.showsBattle && h('section.log', {}, h('h2', {}, t('Battle log')), lineList(t('Battle log'), game.playback.log, '')),
      chatPanel(game, talk)));
}
