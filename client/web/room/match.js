// A backend's match: the wait for its battle, and the way back to the game that made it.

import { h } from '../lib/dom.js';
import { lookUp } from '../lib/text.js';
import { listed, mark, rich, t, translate } from '../lib/words.js';
import { playerName } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */

const OUTCOMES = {
  victory: mark('This match ended in victory.'),
  defeat: mark('This match ended in defeat.'),
  draw: mark('This match ended in a draw.'),
};

/** @param {string | undefined} returnurl */
export function wayBack(returnurl) {
  return returnurl ? h('a.button.primary.big', { href: returnurl, rel: 'noreferrer' }, t('Back to the game'))
    : h('p', {}, t('Go back to the game that sent you here.'));
}

/** @param {Game} game */
export function matchExit({ room }) {
  return wayBack(room.returnurl);
}

/** @param {Game} game */
export function matchStatus({ battle, now, room: { seats, startat, returnurl } }) {
  if (battle?.outcome) {
    const replay = { href: `/?replay=${encodeURIComponent(battle.replay)}`, target: '_blank', rel: 'noopener' };
    return h('div.match-status', {},
      h('p', {}, translate(lookUp(OUTCOMES, battle.outcome))), battle.replay && h('a.link', replay, t('Watch the replay')), wayBack(returnurl));
  }
  const missing = seats.filter(({ presence }) => presence === 'away').map(({ name }) => name);
  const seconds = Math.max(0, Math.ceil((startat - now) / 1000));
  return h('div.match-status', {}, h('p', {},
    missing.length > 0 && rich('Waiting for {names}.', { names: playerName(listed(missing)) }), ' ',
    startat >= 0 && t('The battle starts in {seconds} s at the latest.', { seconds })));
}
