// The room's earlier battles, each with its replay.

import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { capitalise } from '../lib/text.js';
import { openDialog } from '../ui/dialog.js';
import { explain } from '../ui/toast.js';

/** @import { Game } from '../game/game.js' */
/** @import { PastBattle } from '../types.js' */

/** @param {PastBattle} battle */
function pastBattle({ replay, encounter, powerlevel, outcome, xp, loot = [] }) {
  const name = encounter || 'Chosen foes';
  const facts = [powerlevel >= 0 && `Powerlevel ${powerlevel}`, xp && `+${xp} XP`, ...loot.map(({ item, count }) => (count > 1 ? `${item} ×${count}` : item))];
  const link = { href: `/?replay=${encodeURIComponent(replay)}`, target: '_blank', rel: 'noopener', 'aria-label': `Replay of ${name}` };
  return h('li.row', {},
    h('span.role', { classes: { you: outcome === 'victory' } }, capitalise(outcome)),
    h('div', {}, h('b', {}, name), h('small', {}, facts.filter(Boolean).join(' · '))),
    replay && h('a.button.small', link, 'Replay'));
}

/** @param {Game} game */
export function openHistory({ session }) {
  const list = { battles: /** @type {PastBattle[]} */ ([]), empty: 'Looking…' };
  session.ask('room.history')
    .then(({ battles }) => Object.assign(list, { battles, empty: 'No battle has ended here yet.' }), (error) => (list.empty = explain(error)))
    .then(redraw);
  openDialog('Earlier battles', () => (list.battles.length ? h('ul.rows', {}, list.battles.map(pastBattle)) : h('p.faint', {}, list.empty)));
}
