// What the map and the screens round it say about a vote.

import { h } from '../lib/dom.js';
import { listed, rich, t } from '../lib/words.js';

/** @import { Game } from '../game/game.js' */
/** @import { Journey } from '../../js/generated/protocol.js' */

/**
 * How the latest vote ended, unless everyone simply agreed.
 * @param {Journey} journey
 */
export function settledNote({ settled }) {
  return settled && (settled.by !== 'agreement' || settled.timedout) && h('p.settled', { role: 'status' }, settled.text);
}

/**
 * @param {Game} game
 * @param {Journey} journey
 */
export function votePrompt({ voting, room }, { choices, awaited }) {
  if (voting && choices.length === 1) return t('Ready?');
  if (voting) return choices.every(({ kind }) => kind === 'boon') ? t('Which boon?') : t('Which way?');
  const names = room.seats.filter(({ seat }) => awaited.includes(seat)).map(({ name }) => name);
  return names.length ? rich('Waiting for {names}', { names: h('bdi', {}, listed(names)) }) : t('Waiting for the party');
}

/**
 * For a player who is still reading a result while the next vote runs.
 * @param {Game} game
 */
export function voteSoFar({ room, journey, voting }) {
  const voted = room.seats.filter(({ seat }) => journey?.choices.some(({ votes }) => votes.includes(seat))).map(({ name }) => name);
  const names = h('bdi', {}, listed(voted));
  const urgent = voting && voted.length > 0;
  const words = !urgent ? t('The vote on the way ahead is open')
    : voted.length > 1 ? rich('{names} have voted: your turn', { names }) : rich('{name} has voted: your turn', { name: names });
  return h('span', { role: 'status', classes: { awaited: urgent } }, words);
}
