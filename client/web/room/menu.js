// The room's people and switches, and the ways out.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { chooseLanguage, preferredLanguage } from '../lib/language.js';
import { t, tn, translate } from '../lib/words.js';
import { confirmFirst } from '../ui/confirm.js';
import { openDialog } from '../ui/dialog.js';
import { languageMenu } from '../ui/languages.js';
import { smallButton } from '../ui/widgets.js';
import { commandAllButton } from './command.js';
import { historyButton } from './history.js';
import { audience, openSeatLink, seatRow } from './members.js';
import { claimButton, governs, mayPause } from './permissions.js';

/** @import { App } from '../app.js' */
/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../../js/generated/protocol.js' */

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} set
 */
function toggle(label, on, set) {
  return h('button.toggle', { role: 'switch', 'aria-checked': on, onclick: () => set(!on) }, label);
}

/** @param {Game} game */
function isOnlyPlayer({ room: { seats }, me }) {
  return seats.every((seat) => seat === me || seat.presence === 'bot');
}

/** @param {Game} game */
function switches(game) {
  const { me, room } = game;
  return h('div', {},
    me && toggle(t('Let a bot play my turns'), game.auto, (on) => game.setAuto(on)),
    governs(game) && toggle(t('List the room publicly'), room.public, (on) => game.request('room.public', { on })),
    governs(game) && toggle(t('Lock the room against newcomers'), room.locked, (on) => game.request('room.lock', { on })),
    mayPause(game) && toggle(t('Pause the game'), room.paused, (on) => game.request('room.pause', { on })),
    !governs(game) && room.public && h('p.faint', {}, t('This room is listed publicly, so anyone can find it.')));
}

/**
 * The server writes the log in one language for the whole room. A host who plays alone sets both at once.
 * @param {Game} game
 */
function languages(game) {
  const setForRoom = (/** @type {string} */ language) => game.request('room.language', { language });
  const alone = game.isHost && isOnlyPlayer(game);
  const setOwn = (/** @type {string} */ language) => Promise.all([chooseLanguage(language), alone && setForRoom(language)]);
  const apart = game.isHost && (!alone || game.room.language !== preferredLanguage());
  return h('div.inline', {},
    languageMenu(t('Language'), preferredLanguage(), setOwn),
    apart && languageMenu(t('Everyone’s battle log'), game.room.language, setForRoom));
}

/**
 * @param {Game} game
 * @param {Seat} me
 */
function costOfLeaving(game, me) {
  const { bag, level, match } = game.room;
  const values = { level: me.level, hero: translate(me.hero), party: level };
  if (match) return t('A bot plays your level {level} {hero} for the rest of the match, and your link stops working.', values);
  if (!isOnlyPlayer(game)) {
    return t('You give up your seat and your level {level} {hero}, whose starting gear leaves the party. If you join again, you start at the party’s level, {party}.', values);
  }
  return tn(bag.reduce((sum, { count }) => sum + count, 0),
    'You are the last player, so the room is deleted, with your level {level} {hero}, the party’s gear and {count} item in the bag. To keep them, step away instead.',
    'You are the last player, so the room is deleted, with your level {level} {hero}, the party’s gear and {count} items in the bag. To keep them, step away instead.',
    values);
}

/**
 * @param {App} app
 * @param {Game} game
 * @param {Seat} me
 */
function askToLeave(app, game, me) {
  const guard = game.room.match ? {} : { last: isOnlyPlayer(game) };
  confirmFirst({ title: t('Leave for good?'), loses: costOfLeaving(game, me), action: t('Leave for good') }, () => app.leaveForGood(guard));
}

/**
 * @param {App} app
 * @param {Game} game
 */
function waysOut(app, game) {
  const { me, room, battle } = game;
  const only = (/** @type {string} */ label, /** @type {() => unknown} */ onclick) => h('div.actions', {}, h('button.button.primary', { onclick }, label));
  if (!me) return only(t('Stop watching'), () => app.leaveForGood({}));
  if (room.match && battle?.outcome) return only(t('Main menu'), () => app.goHome());
  return [
    h('p.faint', {}, t('Step away and your seat waits for you in this browser.')),
    h('div.actions', {},
      h('button.button', { onclick: () => askToLeave(app, game, me) }, t('Leave for good')),
      h('button.button.gold', { onclick: () => app.goHome() }, t('Step away'))),
  ];
}

/** @param {Game} game */
function costOfRetreat({ room, travelling }) {
  if (room.match) return t('Every hero flees, and the match ends in defeat.');
  return travelling ? t('Every hero flees, which is a defeat: no XP, no loot, and the journey ends. Levels and gear are kept.')
    : t('Every hero flees, which is a defeat: no XP, no loot. Levels and gear are kept.');
}

/** @param {Game} game */
function askToRetreat(game) {
  const seedhash = game.battle?.seedhash;
  confirmFirst({ title: t('Retreat from this battle?'), loses: costOfRetreat(game), action: t('Retreat') }, () => game.request('battle.retreat', { seedhash }));
}

/** @param {Game} game */
function roomButtons(game) {
  const { me, room: { phase, bans }, session: { ticket } } = game;
  const moveSeat = () => ticket && openSeatLink(t('Your seat'), t('Open it on another device to play there, or keep it as a spare key.'), ticket);
  return h('div.room-buttons', {},
    commandAllButton(game),
    me && h('button.button.small', { onclick: moveSeat }, icon('link'), t('Link to my seat')),
    historyButton(game),
    game.isHost && phase === 'battle' && h('button.button.small', { onclick: () => askToRetreat(game) }, icon('flag'), t('Retreat')),
    governs(game) && bans > 0 && smallButton(t('Lift all bans'), () => game.request('room.unban')),
    claimButton(game));
}

/**
 * @param {App} app
 * @param {Game} game
 */
export function openRoomMenu(app, game) {
  const spectators = audience(game);
  const { match, code } = game.room;
  openDialog(() => (match ? t('Match {code}', { code }) : t('Room {code}', { code })), () => [
    h('ul.rows', {}, game.room.seats.map((seat) => seatRow(game, seat))),
    spectators(),
    switches(game),
    roomButtons(game),
    languages(game),
    waysOut(app, game),
  ]);
}
