import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';

/** @import { Game } from '../game/game.js' */

const HURRY_MS = 10000;

/** @param {Game} game */
export function timer({ timeLeft, room }) {
  if (timeLeft === Infinity) return null;
  const vars = { fill: Math.min(timeLeft / (room.turnseconds * 1000), 1) };
  return h('span.timer', { role: 'timer', 'aria-label': t('Time left'), vars, classes: { hurry: timeLeft < HURRY_MS } },
    t('{seconds} s', { seconds: Math.ceil(timeLeft / 1000) }));
}
