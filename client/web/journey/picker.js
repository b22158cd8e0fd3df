// The journeys on offer in camp.

/** @import { Game } from '../game/game.js' */

/** @param {Game} _game */
export function journeyPicker(_game) {
  return null;
}
