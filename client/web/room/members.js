// Who is in the room, and what the host can do about them. Each question sends the `occupant` that
// it showed, so the server refuses it if someone else has taken the seat since.

import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
import { seatName } from '../game/names.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { heroAtLevel } from '../lib/terms.js';
import { rich, t, translate } from '../lib/words.js';
import { confirmFirst } from '../ui/confirm.js';
import { openDialog } from '../ui/dialog.js';
import { complain, notify } from '../ui/toast.js';
import { playerName, smallButton } from '../ui/widgets.js';
import { commandButton } from './command.js';
import { sharedLink } from './invite.js';
import { governs, mayRemove, seatRoles } from './permissions.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Seat, Spectator } from '../../js/generated/protocol.js' */

/**
 * @param {string} title
 * @param {Child} purpose
 * @param {{room: string, token: string}} place
 */
export function openSeatLink(title, purpose, { room, token }) {
  openDialog(title, () => [
    h('p', {}, purpose, ' ', t('Whoever has this link can take the seat, so show it to nobody else.')),
    sharedLink(t('Seat link'), `/r/${room}#seat=${token}`),
  ], { outlastsBattleStart: true });
}

/** @param {{code?: string}} error of a request that a host may make of any seat but the owner's */
function complainOfOwner(error) {
  if (error.code === 'not_allowed') notify(t('Only a host who has won a battle with the room’s owner can do that to the owner.'));
  else complain(error);
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {string} loses
 * @param {{seat: number, occupant: number} | {spectator: number}} whom
 */
function askToKick({ session }, name, loses, whom) {
  const choices = h('label.check', {}, h('input', { type: 'checkbox', name: 'ban' }), t('Ban them, and newcomers from their address'));
  confirmFirst({ title: t('Remove {name}?', { name }), loses, choices, action: t('Remove') },
    (values) => session.ask('room.kick', { ...whom, ban: 'ban' in values }).catch(complainOfOwner));
}

/**
 * @param {Game} game
 * @param {Seat} target
 */
export function remove(game, target) {
  const { seat, occupant, level, hero, presence } = target;
  const name = seatName(target);
  const values = { level, hero: translate(hero), party: game.room.level };
  if (presence === 'bot') {
    const loses = t('This level {level} {hero} goes, and its starting gear with it, whoever wears that now. Loot that it wears returns to the bag.', values);
    return confirmFirst({ title: t('Remove {name}?', { name }), loses, action: t('Remove') }, () => game.request('room.kick', { seat, occupant }));
  }
  const loses = t('They lose their seat and their level {level} {hero}, whose starting gear leaves the party. If they join again, they start at the party’s level, {party}.', values);
  askToKick(game, name, loses, { seat, occupant });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function askToHandBack(game, { seat, occupant, name }) {
  const loses = t('You get a link to pass on, which opens this seat with its hero and gear. Wherever the seat was saved before, it stops working.');
  confirmFirst({ title: t('Hand {name}’s seat back?', { name }), loses, action: t('Make the link') }, async () => {
    const place = await game.session.ask('room.reseat', { seat, occupant }).catch(complainOfOwner);
    if (place) openSeatLink(t('{name}’s seat', { name }), rich('Send it to {name}.', { name: playerName(name) }), place);
  });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function askToPromote(game, { seat, occupant, name }) {
  const loses = t('They will choose the fights, and can remove players. You stop being the host.');
  confirmFirst({ title: t('Make {name} the host?', { name }), loses, action: t('Make host') }, () => game.request('room.host', { seat, occupant }));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function seatRow(game, seat) {
  const { presence } = seat;
  const name = seatName(seat);
  const other = governs(game) && seat.seat !== game.seat;
  const owner = seat.seat === game.room.owner && !game.room.match;
  const facts = [heroAtLevel(seat), ...seatRoles(game, seat).map(({ text }) => text), ...(owner ? [t('owner')] : [])];
  return h('li.row.member', { key: `${seat.seat} ${name}` },
    portrait(seat.hero),
    h('div', {}, h('b', {}, playerName(name)), h('small', {}, facts.join(' · '))),
    h('span.actions', {},
      commandButton(game, seat),
      other && presence === 'online' && smallButton(t('Make host'), () => askToPromote(game, seat), t('Make {name} the host', { name })),
      other && presence === 'away' && smallButton(t('Hand back'), () => askToHandBack(game, seat), t('Hand back {name}’s seat', { name })),
      mayRemove(game, seat) && smallButton(t('Remove'), () => remove(game, seat), t('Remove {name}', { name }))));
}

/**
 * The state has only the spectators' number, so their names are asked for when it changes.
 * @param {Game} game
 * @returns a view
 */
export function audience(game) {
  /** @type {Spectator[]} */
  let spectators = [];
  let count = 0;
  const row = (/** @type {Spectator} */ { id, name }) => h('li.row', { key: id },
    icon('eye'),
    h('div', {}, playerName(name)),
    governs(game) && smallButton(t('Remove'), () => askToKick(game, name, t('They stop watching and chatting.'), { spectator: id }), t('Remove {name}', { name })));
  return () => {
    if (count !== game.room.spectators) game.session.ask('room.spectators').then((reply) => (spectators = reply.spectators), complain).then(redraw);
    count = game.room.spectators;
    return count > 0 && h('section', {}, h('h3', {}, t('Spectators')), h('ul.rows', {}, spectators.map(row)));
  };
}
