// The frame round the camp and the stage: the bar on top, what interrupts the game, the log and the chat.

import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { stageScreen } from '../battle/screen.js';
import { h } from '../lib/dom.js';
import { oneLine } from '../lib/text.js';
import { lobbyScreen } from '../lobby/screen.js';
import { form, iconButton, line, lineList, muteButton, smallButton } from '../ui/widgets.js';
import { openHelp } from './help.js';
import { openInvite } from './invite.js';
import { openRoomMenu } from './menu.js';
import { hostOf, mayPause, seatOffer } from './permissions.js';

/** @import { App } from '../app.js' */
/** @import { Game } from '../game/game.js' */
/** @import { Talk } from './talk.js' */

const MAX_CHAT_CHARACTERS = 500;

/** @param {Talk} talk */
function chatButton(talk) {
  const { open, unread } = talk;
  const props = { 'aria-label': unread ? `Chat, ${unread} unread` : 'Chat', 'aria-expanded': open, onclick: () => talk.show(!open) };
  return h('button.round.chat-button', props, icon('chat'), unread > 0 && h('span.unread', {}, unread));
}

/**
 * @param {App} app
 * @param {Game} game
 */
function topBar(app, game) {
  const { code, locked, spectators, match } = game.room;
  const openMenu = () => openRoomMenu(app, game);
  return h('header.top-bar', {},
    h('h1', {}, lettering('Oncemore')),
    !match && h('button.code', { onclick: () => openInvite(code), 'aria-label': `Invite friends to room ${code}` },
      icon(locked ? 'lock' : 'link'), code),
    spectators > 0 && h('button.audience', { onclick: openMenu, 'aria-label': `${spectators} watching` }, icon('eye'), spectators),
    h('span.spacer'),
    chatButton(app.talk),
    muteButton(),
    iconButton('help', 'How to play', openHelp),
    iconButton('menu', 'Room menu', openMenu));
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
  const input = { name: 'text', maxlength: MAX_CHAT_CHARACTERS, autocomplete: 'off', placeholder: 'Say something' };
  return h('section.chat', {},
    h('h2', {}, 'Chat'),
    lineList('Chat', talk, 'It is quiet in here.'),
    form('form.inline', send,
      h('input', { ...input, id: 'chat-input', 'aria-label': 'Message' }),
      h('button.round', { type: 'submit', 'aria-label': 'Send' }, icon('send'))));
}

/**
 * @param {App} app
 * @param {Game} game
 */
function interruption(app, game) {
  const { session, room, me } = game;
  const pauseButton = (/** @type {string} */ label) => smallButton(label, () => game.request('room.pause', { on: !room.paused }));
  if (session.reconnecting) return h('p', {}, 'Connection lost. Reconnecting…', me && ' Your seat is kept.');
  if (session.overdue) return h('p', {}, 'The server’s answer is overdue. Still waiting…');
  if (room.paused) return h('p', {}, 'The game is paused.', mayPause(game) && pauseButton('Resume'));
  if (!me) return h('p.calm', {}, 'You are watching.', seatOffer(app, game));
  const host = hostOf(game);
  return room.phase === 'battle' && host?.presence === 'away'
    && h('p.calm', {}, h('span', {}, h('bdi', {}, host.name), ' is away, and a bot will step in.'), pauseButton('Pause'));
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
    stageScreen(game) ?? lobbyScreen(game),
    h('div.glimpse', { 'aria-live': 'polite' }, talk.glimpse && line(talk.glimpse)),
    h('aside.wings', { classes: { open: talk.open } },
      iconButton('close', 'Close the chat', () => talk.show(false)),
      game.onStage && h('section.log', {}, h('h2', {}, 'Battle log'), lineList('Battle log', game.playback.log, '')),
      chatPanel(game, talk)));
}
