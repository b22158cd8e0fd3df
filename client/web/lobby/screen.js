// The camp between battles.

import { icon } from '../art/icons.js';
import { journeyPicker } from '../journey/picker.js';
import { h } from '../lib/dom.js';
import { listed } from '../lib/text.js';
import { openHistory } from '../room/history.js';
import { invite } from '../room/invite.js';
import { SEATS, claimButton, hostOf } from '../room/permissions.js';
import { nextBattle } from './fight.js';
import { kit } from './gear.js';
import { heroCards } from './heroes.js';
import { seatCards } from './seats.js';

/** @import { Game } from '../game/game.js' */

/** @param {Game} game */
export function waitingForHost(game) {
  return h('p.waiting', {}, h('span', {}, h('bdi', {}, hostOf(game)?.name ?? 'The host'), ' chooses what comes next.'), claimButton(game));
}

/** @param {Game} game */
function matchStatus({ battle, now, room: { seats, startat } }) {
  if (battle?.outcome) {
    return h('p.match-status', {}, `This match ended in ${battle.outcome === 'draw' ? 'a draw' : battle.outcome}. Go back to the game that sent you here. `,
      battle.replay && h('a', { href: `/?replay=${encodeURIComponent(battle.replay)}`, target: '_blank', rel: 'noopener' }, 'Watch the replay'));
  }
  const missing = seats.filter(({ presence }) => presence === 'away').map(({ name }) => name);
  return h('p.match-status', {},
    missing.length > 0 && ['Waiting for ', h('bdi', {}, listed(missing)), '. '],
    startat >= 0 && `The battle starts in ${Math.max(0, Math.ceil((startat - now) / 1000))} s at the latest.`);
}

/** @param {Game} game */
function party(game) {
  const { seats, code, match } = game.room;
  return h('section.party-sheet', {},
    h('header', {}, h('h2', {}, 'The party ', !match && h('small', {}, `${seats.length} of ${SEATS}`)), !match && invite(code)),
    seatCards(game),
    h('footer', {},
      match ? matchStatus(game) : !game.isHost && waitingForHost(game),
      !match && game.battle && h('button.button.small', { onclick: () => openHistory(game) }, icon('history'), 'Earlier battles')));
}

/** @param {Game} game */
export function lobbyScreen(game) {
  const { match } = game.room;
  return h('main.lobby', { key: 'lobby', tabindex: -1 },
    party(game),
    !match && journeyPicker(game),
    !match && nextBattle(game),
    kit(game),
    heroCards(game));
}
