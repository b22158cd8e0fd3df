// The room's earlier battles, each with its replay.

import { icon } from '../art/icons.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { itemCount, money } from '../lib/terms.js';
import { lookUp } from '../lib/text.js';
import { mark, t, translate } from '../lib/words.js';
import { openDialog } from '../ui/dialog.js';
import { explain } from '../ui/errors.js';

/** @import { Game } from '../game/game.js' */
/** @import { FinishedBattle } from '../../js/generated/protocol.js' */

const OUTCOMES = { victory: mark('Victory'), defeat: mark('Defeat'), draw: mark('Draw') };

/** @param {FinishedBattle} battle */
function battleRow({ replay, encounter, powerlevel, outcome, xp, money: earned, loot = [] }) {
  const name = translate(encounter) || t('Chosen foes');
  const facts = [powerlevel >= 0 && t('Powerlevel {powerlevel}', { powerlevel }), xp && t('+{xp} XP', { xp }), earned && money(earned), ...loot.map(itemCount)];
  const link = { href: `/?replay=${encodeURIComponent(replay)}`, target: '_blank', rel: 'noopener', 'aria-label': t('Replay of {name}', { name }) };
  return h('li.row', {},
    h('span.role', { classes: { you: outcome === 'victory' } }, translate(lookUp(OUTCOMES, outcome))),
    h('div', {}, h('b', {}, name), h('small', {}, facts.filter(Boolean).join(' · '))),
    replay && h('a.button.small', link, t('Replay')));
}

/** @param {Game} game */
function openHistory({ session }) {
  const list = { battles: /** @type {FinishedBattle[]} */ ([]), empty: t('Looking…') };
  session.ask('room.history')
    .then(({ battles }) => Object.assign(list, { battles, empty: t('No battle has ended here yet.') }), (error) => (list.empty = explain(error)))
    .then(redraw);
  openDialog(t('Earlier battles'), () => (list.battles.length ? h('ul.rows', {}, list.battles.map(battleRow)) : h('p.faint', {}, list.empty)));
}

/** @param {Game} game */
export function historyButton(game) {
  return !game.room.match && h('button.button.small', { onclick: () => openHistory(game) }, icon('history'), t('Earlier battles'));
}
