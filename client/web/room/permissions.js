// Which controls a member is offered. The server has the last word on each.

import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { ticketsFor } from '../net/tickets.js';
import { smallButton } from '../ui/widgets.js';

/** @import { App } from '../app.js' */
/** @import { Game } from '../game/game.js' */
/** @import { Seat } from '../../js/generated/protocol.js' */

export const SEATS = 4;

/** @param {Game} game */
export function hostOf({ room }) {
  return room.seats.find(({ seat }) => seat === room.host);
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @returns {{kind: string, text: string}[]}
 */
export function seatRoles(game, { seat, presence, auto, commander }) {
  const leader = game.room.seats.find((other) => other.seat === commander);
  const commanded = leader !== undefined;
  return [
    seat === game.seat && { kind: 'you', text: t('you') },
    seat === game.room.host && { kind: 'host', text: t('host') },
    presence === 'away' && { kind: 'away', text: t('away') },
    presence === 'bot' && !commanded && { kind: 'bot', text: t('bot') },
    commanded && (leader === game.me ? { kind: 'you', text: t('you command') } : { kind: 'commanded', text: t('{name} commands', { name: leader.name }) }),
    auto && (presence !== 'bot' || commanded) && { kind: 'auto', text: t('auto') },
  ].filter((role) => role !== false);
}

/**
 * A match's party is its backend's.
 * @param {Game} game
 */
export function governs(game) {
  return game.isHost && !game.room.match;
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function mayRemove(game, seat) {
  return governs(game) && seat.seat !== game.seat && (seat.presence !== 'bot' || game.room.phase === 'lobby');
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function mayDress(game, { seat, presence, commander }) {
  const { phase, match } = game.room;
  return phase === 'lobby' && !match && Boolean(game.me) && ([seat, commander].includes(game.seat) || (game.isHost && presence === 'bot'));
}

/** @param {Game} game */
export function mayPause(game) {
  return game.isHost || (Boolean(game.me) && hostOf(game)?.presence === 'away');
}

/**
 * The owner may take the host's role at any time, and any player once the host has been idle.
 * @param {Game} game
 */
export function claimButton(game) {
  const { owner, claimat, match } = game.room;
  const may = game.me && !game.isHost && !match && (game.seat === owner || (claimat >= 0 && game.now >= claimat));
  return may && smallButton(t('Take over as host'), () => game.request('room.host', { seat: game.seat }));
}

/**
 * A spectator's way into the party.
 * @param {App} app
 * @param {Game} game
 */
export function seatOffer(app, { room: { code, seats, match } }) {
  const [ticket] = ticketsFor(code);
  const goBack = () => {
    app.goHome();
    app.resume(ticket);
  };
  if (ticket) return h('button.button.small.gold', { onclick: goBack }, t('Return to your seat'));
  const free = !match && seats.filter(({ presence }) => presence !== 'bot').length < SEATS;
  return free && h('button.button.small.gold', { onclick: () => app.sit() }, t('Take a seat'));
}
