// Under the battlefield: the player's cards on their turn, and otherwise what is going on.

import { portrait } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { changeSettings, settings } from '../lib/settings.js';
import { scrollToTop } from '../ui/focus.js';
import { iconButton } from '../ui/widgets.js';
import { optionCards, targetCards } from './cards.js';
import { categoryButtons } from './categories.js';
import { timer } from './timer.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Battle } from '../game/types.js' */

/** @param {Battle} battle */
function hint({ options }) {
  return !settings.hinted && options?.some(({ knockdowns }) => knockdowns.length) && h('div.hint', {},
    h('p', {}, 'Pick a move marked ', h('b', {}, 'Weak!'), ' to knock a foe down and act ', h('b', {}, 'once more'), '.'),
    iconButton('close', 'Hide the hint', () => changeSettings({ hinted: true })));
}

/**
 * @param {Game} game
 * @param {Battle} scene
 * @returns {Child} what to say while it is not ours to choose
 */
function standby({ playback, room, awaited }, { participants, open, waiting }) {
  if (playback.busy) return playback.log.list.at(-1)?.text;
  if (room.paused) return 'Paused.';
  if (!waiting || awaited) return '…';
  const { name, seat } = participants[open];
  const away = room.seats.find((holder) => holder.seat === seat)?.presence === 'away';
  return [h('bdi', {}, name), away ? ' is away. A bot will step in.' : ' is choosing…'];
}

/**
 * @param {Game} game
 * @param {boolean} fighting we have a hero in the battle that is shown
 */
function heading({ choosing, aiming, fighter, me, auto }, fighting) {
  if (choosing && aiming) return aiming.action === 'baton' ? 'Pass the baton to…' : `${aiming.name} on…`;
  if (choosing) return fighter?.baton ? `Baton +${fighter.baton}%` : 'Your turn';
  if (!me) return 'Watching';
  if (!fighting) return 'You fight next time';
  return auto || me.auto ? 'A bot is playing for you' : 'Stand by';
}

/** @param {Game} game */
function autoSwitch(game) {
  const on = game.auto || Boolean(game.me?.auto);
  return h('button.toggle', { key: 'auto', role: 'switch', 'aria-checked': on, onclick: () => game.setAuto(!on) }, 'Auto');
}

/**
 * A move cannot be taken back, so the focus waits on the group, where Enter does nothing.
 * @param {Game} game
 * @param {Battle} battle
 */
function table(game, battle) {
  const { aiming, category } = game;
  const cards = aiming ? targetCards(game, battle, aiming) : optionCards(game, battle);
  return h('div.cards', {
    key: `${battle.turn} ${aiming?.name} ${category}`,
    role: 'group',
    'aria-label': aiming ? 'Targets' : 'Moves',
    tabindex: -1,
    'data-arrows': true,
    'data-start': !cards.some(({ props }) => props['data-start']),
  }, cards);
}

/**
 * @param {Game} game
 * @param {Battle} scene
 */
export function actionMenu(game, scene) {
  const { choosing, aiming, me, battle = scene } = game;
  const actor = scene.participants[game.playback.actor];
  const fighting = scene.participants.some(({ seat }) => seat === me?.seat);
  return h('section.action-menu', { classes: { choosing } },
    h('header', {},
      h('h2', { 'aria-live': 'polite' }, heading(game, fighting)),
      battle.waiting && timer(game),
      choosing && !aiming && categoryButtons(game, battle.options ?? []),
      choosing && !aiming && hint(battle),
      h('span.spacer'),
      choosing && aiming ? h('button.button.small', { key: 'back', onclick: () => game.aim(null) }, 'Back') : fighting && autoSwitch(game)),
    choosing ? table(game, battle)
      : h('p.standby', { mounted: scrollToTop }, actor && portrait(actor.creature), h('span', {}, standby(game, scene))));
}
