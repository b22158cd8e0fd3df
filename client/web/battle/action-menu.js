// Under the battlefield: the player's cards on their turn, and otherwise what is going on.

import { portrait } from '../art/sprite.js';
import { nameOf } from '../game/names.js';
import { settledNote } from '../journey/vote.js';
import { h } from '../lib/dom.js';
import { changeSettings, settings } from '../lib/settings.js';
import { percent, rich, t, translate } from '../lib/words.js';
import { scrollToTop } from '../ui/focus.js';
import { iconButton } from '../ui/widgets.js';
import { optionCards, targetCards } from './cards.js';
import { filterControls } from './categories.js';
import { autoSwitch, commandBar } from './command.js';
import { timer } from './timer.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Battle, Participant } from '../../js/generated/protocol.js' */

/** @param {Battle} battle */
function hint({ options }) {
  return !settings.hinted && options.some(({ knockdowns }) => knockdowns.length) && h('div.hint', {},
    h('p', {}, rich('Pick a move marked {weak} to knock a foe down and act once more.', { weak: h('b', {}, t('Weak!')) })),
    iconButton('close', t('Hide the hint'), () => changeSettings({ hinted: true })));
}

/**
 * @param {Game} game
 * @param {Battle} scene
 * @returns {Child} what to say while it is not ours to choose
 */
function standby(game, { participants, open, waiting }) {
  if (game.playback.busy) return game.playback.log.list.at(-1)?.text;
  if (game.room.paused) return t('The game is paused.');
  const hero = participants[open];
  const player = waiting && !game.openHero && game.playerOf(hero.seat);
  if (!player) return '…';
  const names = { name: h('bdi', {}, player.name), hero: h('bdi', {}, nameOf(hero)) };
  if (player.presence === 'away') return rich('{name} is away. A bot will step in.', names);
  return player.seat === hero.seat ? rich('{name} is choosing…', names) : rich('{name} is choosing for {hero}…', names);
}

/**
 * Whoever plays several heroes is told which one this is.
 * @param {Game} game
 * @param {Participant} hero
 */
function prompt({ aiming, commanded }, hero) {
  if (aiming) return aiming.action === 'baton' ? t('Pass the baton to…') : t('{move} on…', { move: translate(aiming.name) });
  const values = { hero: h('bdi', {}, nameOf(hero)), bonus: percent(hero.baton ?? 0) };
  if (hero.baton) return commanded.length ? rich('{hero}: baton +{bonus}', values) : rich('Baton +{bonus}', values);
  return commanded.length ? rich('Your turn: {hero}', values) : t('Your turn');
}

/**
 * @param {Game} game
 * @param {boolean} fighting we have a hero in the battle that is shown
 */
function idleHeading({ me, auto }, fighting) {
  if (!me) return t('Watching');
  if (!fighting) return t('You fight next time');
  return auto ? t('A bot is playing for you') : t('Stand by');
}

/**
 * A move cannot be taken back, so the focus waits on the group, where Enter does nothing.
 * @param {Game} game
 * @param {Battle} battle
 */
function table(game, battle) {
  const { aiming, filter } = game;
  const cards = aiming ? targetCards(game, battle, aiming) : optionCards(game, battle);
  return h('div.cards', {
    key: `${battle.turn} ${aiming?.name} ${filter.category}`,
    role: 'group',
    'aria-label': aiming ? t('Targets') : t('Moves'),
    tabindex: -1,
    'data-arrows': true,
    'data-start': !cards.some(({ props }) => props['data-start']),
  }, cards.length ? cards : h('p.faint', {}, t('No move matches.')));
}

/**
 * @param {Game} game
 * @param {Battle} scene
 */
export function actionMenu(game, scene) {
  const { aiming, battle = scene, journey } = game;
  const hero = game.choosing ? game.openHero : undefined;
  const actor = scene.participants[game.playback.actor];
  const fighting = scene.participants.some(({ seat }) => game.plays(seat));
  return h('section.action-menu', { classes: { choosing: Boolean(hero) } },
    h('header', {},
      hero && game.commanded.length > 0 && portrait(hero.creature),
      h('h2', { 'aria-live': 'polite' }, hero ? prompt(game, hero) : idleHeading(game, fighting)),
      battle.waiting && timer(game),
      hero && aiming && h('button.button.small', { onclick: () => game.aim(null) }, t('Back')),
      hero && !aiming && filterControls(game, battle.options),
      commandBar(game),
      fighting && autoSwitch(game)),
    journey?.ownsbattle && scene.round <= 1 && settledNote(journey),
    hero && !aiming && hint(battle),
    hero ? table(game, battle)
      : h('p.standby', { mounted: scrollToTop }, actor && portrait(actor.creature), h('span', {}, standby(game, scene))));
}
