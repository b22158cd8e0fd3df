// Who is in the room, and what the host can do about them.

import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { confirmFirst } from '../ui/confirm.js';
import { openDialog } from '../ui/dialog.js';
import { complain } from '../ui/toast.js';
import { smallButton } from '../ui/widgets.js';
import { sharedLink } from './invite.js';
import { governs, mayRemove, seatRoles } from './permissions.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Seat } from '../types.js' */

/** @typedef {{id: number, name: string}} Spectator */

/**
 * @param {string} title
 * @param {Child} purpose
 * @param {{room: string, token: string}} place
 */
export function openSeatLink(title, purpose, { room, token }) {
  openDialog(title, () => [
    h('p', {}, purpose, ' Whoever has this link can take the seat, so show it to nobody else.'),
    sharedLink('Seat link', `/r/${room}#seat=${token}`),
  ]);
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {string} loses
 * @param {object} whom
 */
function askToKick(game, name, loses, whom) {
  const choices = h('label.check', {}, h('input', { type: 'checkbox', name: 'ban' }), 'Ban them, and newcomers from their address');
  confirmFirst({ title: `Remove ${name}?`, loses, choices, action: 'Remove' }, (values) => game.request('room.kick', { ...whom, ban: 'ban' in values }));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function remove(game, { seat, name, level, hero, presence }) {
  if (presence === 'bot') {
    const loses = `This level ${level} ${hero} goes, and its starting gear with it, whoever wears that now. Loot that it wears returns to the bag.`;
    return confirmFirst({ title: `Remove ${name}?`, loses, action: 'Remove' }, () => game.request('room.kick', { seat }));
  }
  askToKick(game, name, `They lose their seat and their level ${level} ${hero}, whose starting gear leaves the party. `
    + `If they join again, they start at the party’s level, ${game.room.level}.`, { seat });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function askToHandBack(game, { seat, name }) {
  const loses = 'You get a link to pass on, which opens this seat with its hero and gear. Wherever the seat was saved before, it stops working.';
  confirmFirst({ title: `Hand ${name}’s seat back?`, loses, action: 'Make the link' }, async () => {
    const place = await game.session.ask('room.reseat', { seat }).catch(complain);
    if (place) openSeatLink(`${name}’s seat`, ['Send it to ', h('bdi', {}, name), '.'], place);
  });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function askToPromote(game, { seat, name }) {
  const loses = 'They will choose the fights, and can remove players. You stop being the host.';
  confirmFirst({ title: `Make ${name} the host?`, loses, action: 'Make host' }, () => game.request('room.host', { seat }));
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function seatRow(game, seat) {
  const { name, presence } = seat;
  const other = governs(game) && seat.seat !== game.seat;
  const roles = [...seatRoles(game, seat), ...(seat.seat === game.room.owner && !game.room.match ? ['owner'] : [])];
  return h('li.row.member', { key: `${seat.seat} ${name}` },
    portrait(seat.hero),
    h('div', {}, h('b', {}, h('bdi', {}, name)), h('small', {}, [`Level ${seat.level} ${seat.hero}`, ...roles].join(' · '))),
    h('span.actions', {},
      other && presence === 'online' && smallButton('Make host', () => askToPromote(game, seat), `Make ${name} the host`),
      other && presence === 'away' && smallButton('Hand back', () => askToHandBack(game, seat), `Hand back ${name}’s seat`),
      mayRemove(game, seat) && smallButton('Remove', () => remove(game, seat), `Remove ${name}`)));
}

/**
 * The dump has only the spectators' number, so their names are asked for when it changes.
 * @param {Game} game
 * @returns a view
 */
export function audience(game) {
  /** @type {Spectator[]} */
  let spectators = [];
  let count = 0;
  const row = (/** @type {Spectator} */ { id, name }) => h('li.row', { key: id },
    icon('eye'),
    h('div', {}, h('bdi', {}, name)),
    governs(game) && smallButton('Remove', () => askToKick(game, name, 'They stop watching and chatting.', { spectator: id }), `Remove ${name}`));
  return () => {
    if (count !== game.room.spectators) game.session.ask('room.spectators').then((reply) => (spectators = reply.spectators), complain).then(redraw);
    count = game.room.spectators;
    return count > 0 && h('section', {}, h('h3', {}, 'Watching'), h('ul.rows', {}, spectators.map(row)));
  };
}
