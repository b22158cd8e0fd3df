// The camp between battles.

import { journeyPicker } from '../journey/picker.js';
import { h } from '../lib/dom.js';
import { rich, t } from '../lib/words.js';
import { commandAllButton } from '../room/command.js';
import { historyButton } from '../room/history.js';
import { invite } from '../room/invite.js';
import { matchStatus } from '../room/match.js';
import { SEATS, claimButton, hostOf } from '../room/permissions.js';
import { playerName } from '../ui/widgets.js';
import { nextBattle } from './fight.js';
import { kit } from './gear.js';
import { heroCards } from './heroes.js';
import { seatCards } from './seats.js';

/** @import { Game } from '../game/game.js' */

/** @param {Game} game */
export function waitingForHost(game) {
  const host = hostOf(game);
  const sentence = host ? rich('{name} chooses what comes next.', { name: playerName(host.name) }) : t('The host chooses what comes next.');
  return h('p.waiting', {}, h('span', {}, sentence), claimButton(game));
}

/** @param {Game} game */
function party(game) {
  const { seats, code, match, public: listed } = game.room;
  return h('section.party-sheet', {},
    h('header', {},
      h('h2', {}, t('The party'), ' ',
        !match && h('small', {}, t('{taken} of {seats} seats', { taken: seats.length, seats: SEATS })), ' ',
        listed && h('small.role.public', {}, t('Listed publicly'))),
      !match && invite(code)),
    seatCards(game),
    h('footer', {},
      match ? matchStatus(game) : !game.isHost && waitingForHost(game),
      h('div.actions', {}, commandAllButton(game), game.battle && historyButton(game))));
}

/** @param {Game} game */
export function lobbyScreen(game) {
  const { match } = game.room;
  return h('main.lobby', { key: 'lobby', tabindex: -1 },
    party(game),
    !match && journeyPicker(game),
    !match && nextBattle(game),
    kit(game, heroCards(game)));
}
