import { endingScreen } from '../journey/ending.js';
import { mapScreen } from '../journey/map.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { iconButton, speedButton } from '../ui/widgets.js';
import { actionMenu } from './action-menu.js';
import { dicePanel } from './dice.js';
import { inspect } from './inspect.js';
import { recap, result } from './result.js';
import { battlefield } from './battlefield.js';

/** @import { Game } from '../game/game.js' */
/** @import { Battle } from '../../js/generated/protocol.js' */

/**
 * @param {Game} game
 * @param {Battle} scene
 */
function battleScreen(game, scene) {
  const { playback, aiming, die } = game;
  const select = (/** @type {number} */ index) => {
    if (aiming?.targets.includes(index)) game.act(aiming, index);
    else inspect(playback, index);
  };
  const { seat, shown } = die;
  const participants = scene.participants.map((participant) => (seat >= 0 && participant.seat === seat ? { ...participant, dice: shown } : participant));

  return h('main.battle', { key: 'battle', tabindex: -1 },
    battlefield({ ...scene, participants }, playback, { select, game },
      speedButton(),
      iconButton('skip', t('Skip the animation'), () => playback.skip(), { 'aria-disabled': !playback.busy })),
    h('div.below-field', {}, actionMenu(game, scene), dicePanel(game)),
    recap(game));
}

/**
 * @param {Game} game
 * @returns the battle, its result, or the journey's map or ending; null in camp
 */
export function playScreen(game) {
  const { scene, journey, results: { ending } } = game;
  if (scene && !game.atResult) return battleScreen(game, scene);
  if (ending) return endingScreen(game, ending);
  if (scene) return result(game, scene);
  return journey && game.travelling ? mapScreen(game, journey) : null;
}
