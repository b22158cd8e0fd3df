import { h } from '../lib/dom.js';
import { iconButton, speedButton } from '../ui/widgets.js';
import { deck } from './deck.js';
import { dicePanel } from './dice.js';
import { inspect } from './inspect.js';
import { result } from './result.js';
import { stage } from './stage.js';

/** @import { Game } from '../game/game.js' */
/** @import { Battle } from '../game/types.js' */

/**
 * @param {Game} game
 * @param {Battle} scene
 */
export function battleScreen(game, scene) {
  const { playback, aiming } = game;
  if (scene.outcome && !playback.busy) return result(game, scene);

  const select = (/** @type {number} */ index) => {
    if (aiming?.targets.includes(index)) game.act(aiming, index);
    else inspect(() => playback.shown?.participants[index]);
  };
  // Dice are tapped in the present, while the stage may still show the past.
  const participants = scene.participants.map((participant) =>
    (participant.seat === game.seat && game.dice && !playback.shot.length ? { ...participant, dice: game.dice } : participant));

  return h('main.battle', { key: 'battle', tabindex: -1 },
    stage({ ...scene, participants }, playback, { select, aiming, mySeat: game.seat, seats: game.room.seats, bubbles: game.bubbles },
      speedButton(),
      iconButton('skip', 'Skip the animation', () => playback.skip(), { 'aria-disabled': !playback.busy })),
    h('div.below-stage', {}, deck(game, scene), dicePanel(game)));
}

/**
 * @param {Game} game
 * @returns the battle, its result or the journey's map; null in camp
 */
export function stageScreen(game) {
  return game.scene && battleScreen(game, game.scene);
}
