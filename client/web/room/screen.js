// The frame round the lobby and the battle: the bar on top, the log and the chat.

import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { battleScreen } from '../battle/screen.js';
import { h } from '../lib/dom.js';
import { lobbyScreen } from '../lobby/screen.js';
import { form, iconButton, lineList, muteButton } from '../ui/widgets.js';
import { openHelp } from './help.js';
import { openInvite } from './invite.js';
import { openRoomMenu } from './menu.js';

/** @import { App } from '../app.js' */
/** @import { Game } from '../game/game.js' */

const MAX_CHAT_CHARACTERS = 500;

/**
 * @param {App} app
 * @param {Game} game
 */
function topBar(app, game) {
  const { code, locked, spectators } = game.room;
  return h('header.top-bar', {},
    h('h1', {}, lettering('Oncemore')),
    h('button.code', { onclick: () => openInvite(code), 'aria-label': `Invite friends to room ${code}` },
      icon(locked ? 'lock' : 'link'), code),
    spectators > 0 && h('span.audience', { title: 'Spectators' }, icon('eye'), spectators, h('span.unseen', {}, 'watching')),
    h('span.spacer'),
    muteButton(),
    iconButton('help', 'How to play', openHelp),
    iconButton('menu', 'Room menu', () => openRoomMenu(app, game)));
}

/** @param {Game} game */
function chatPanel(game) {
  /** @type {Parameters<typeof form>[1]} */
  const send = async ({ text }, element) => {
    if (!text.trim()) return;
    const input = /** @type {HTMLInputElement} */ (element.elements[0]);
    input.value = '';
    if (!(await game.request('room.chat', { text }))) input.value ||= text;
  };
  const input = { name: 'text', maxlength: MAX_CHAT_CHARACTERS, autocomplete: 'off', placeholder: 'Say something' };
  return h('section.chat', {},
    h('h2', {}, 'Chat'),
    lineList('Chat', game.chat, 'It is quiet in here.'),
    form('form.inline', send,
      h('input', { ...input, id: 'chat-input', 'aria-label': 'Message' }),
      h('button.round', { type: 'submit', 'aria-label': 'Send' }, icon('send'))));
}

/** @param {Game} game */
function interruption(game) {
  if (game.session.reconnecting) return h('p', {}, 'Connection lost. Reconnecting… your seat is kept.');
  return game.room.paused && h('p', {}, 'The host has paused the game.',
    game.isHost && h('button.button.small', { onclick: () => game.request('room.pause', { on: false }) }, 'Resume'));
}

/**
 * @param {App} app
 * @param {Game} game
 */
export function roomScreen(app, game) {
  const { scene } = game;
  return h('div.room', { key: 'room' },
    topBar(app, game),
    h('div.interruption', { role: 'status' }, interruption(game)),
    scene ? battleScreen(game, scene) : lobbyScreen(game),
    h('aside.wings', {},
      scene && h('section.log', {}, h('h2', {}, 'Battle log'), lineList('Battle log', game.playback.log, '')),
      chatPanel(game)));
}
