// The room's people and switches, and the ways out.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { plural } from '../lib/text.js';
import { confirmFirst } from '../ui/confirm.js';
import { openDialog } from '../ui/dialog.js';
import { smallButton } from '../ui/widgets.js';
import { openHistory } from './history.js';
import { audience, openSeatLink, seatRow } from './members.js';
import { claimButton, governs, mayPause } from './permissions.js';

/** @import { App } from '../app.js' */
/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../types.js' */

/**
 * @param {Game} game
 * @param {string} type a request that takes `on`
 * @param {boolean} on
 * @param {string} label
 */
function toggle(game, type, on, label) {
  return h('button.toggle', { role: 'switch', 'aria-checked': on, onclick: () => game.request(type, { on: !on }) }, label);
}

/**
 * @param {Game} game
 * @param {Seat} me
 */
function costOfLeaving({ room: { seats, bag, level, match } }, me) {
  const hero = `your level ${me.level} ${me.hero}`;
  if (match) return `A bot plays ${hero} for the rest of the match, and your link stops working.`;
  if (seats.some((seat) => seat !== me && seat.presence !== 'bot')) {
    return `You give up your seat and ${hero}, whose starting gear leaves the party. If you join again, you start at the party’s level, ${level}.`;
  }
  const items = bag.reduce((sum, { count }) => sum + count, 0);
  return `You are the last player, so the room is deleted, with ${hero}, the party’s gear and ${plural(items, 'item')} in the bag. `
    + 'To keep them, step away instead.';
}

/**
 * @param {App} app
 * @param {Game} game
 */
function waysOut(app, game) {
  const { me } = game;
  const leave = () => app.leaveForGood();
  if (!me) return h('div.actions', {}, h('button.button.primary', { onclick: leave }, 'Stop watching'));
  const question = { title: 'Leave for good?', loses: costOfLeaving(game, me), action: 'Leave for good' };
  return [
    h('p.faint', {}, 'Step away and your seat waits for you in this browser.'),
    h('div.actions', {},
      h('button.button', { onclick: () => confirmFirst(question, leave) }, 'Leave for good'),
      h('button.button.gold', { onclick: () => app.goHome() }, 'Step away')),
  ];
}

/** @param {Game} game */
function askToRetreat(game) {
  const loses = `Every hero flees, which is a defeat: no XP, no loot${game.journey?.outcome === '' ? ', and the journey ends' : ''}. Levels and gear are kept.`;
  confirmFirst({ title: 'Retreat from this battle?', loses, action: 'Retreat' }, () => game.request('battle.retreat'));
}

/** @param {Game} game */
function errands(game) {
  const { me, room: { phase, bans, match }, session: { ticket } } = game;
  const moveSeat = () => ticket && openSeatLink('Your seat', 'Open it on another device to play there, or keep it as a spare key.', ticket);
  return h('div.errands', {},
    me && h('button.button.small', { onclick: moveSeat }, icon('link'), 'Link to my seat'),
    !match && h('button.button.small', { onclick: () => openHistory(game) }, icon('history'), 'Earlier battles'),
    game.isHost && phase === 'battle' && h('button.button.small', { onclick: () => askToRetreat(game) }, icon('flag'), 'Retreat'),
    governs(game) && bans > 0 && smallButton('Lift all bans', () => game.request('room.unban')),
    claimButton(game));
}

/**
 * @param {App} app
 * @param {Game} game
 */
export function openRoomMenu(app, game) {
  const spectators = audience(game);
  openDialog(`${game.room.match ? 'Match' : 'Room'} ${game.room.code}`, () => [
    h('ul.rows', {}, game.room.seats.map((seat) => seatRow(game, seat))),
    spectators(),
    h('div', {},
      game.me && toggle(game, 'hero.auto', game.me.auto, 'Let a bot play my turns'),
      governs(game) && toggle(game, 'room.lock', game.room.locked, 'Lock the room against newcomers'),
      mayPause(game) && toggle(game, 'room.pause', game.room.paused, 'Pause the game')),
    errands(game),
    waysOut(app, game),
  ]);
}
