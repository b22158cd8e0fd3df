// The curtain call: who won, and what it earned.

import { curtains, setting } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { figure } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { capitalise, listed } from '../lib/text.js';
import { itemBadge } from '../lobby/gear.js';
import { waitingForHost } from '../lobby/screen.js';
import { experience } from '../lobby/seats.js';
import { catalog } from '../net/catalog.js';
import { iconButton } from '../ui/widgets.js';
import { DICE_TIERS } from './dice.js';
import { timer } from './timer.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Battle, Rewards } from '../game/types.js' */
/** @import { Seat } from '../types.js' */

const CONFETTI = 24;

/**
 * @param {Seat} seat
 * @param {number} place
 * @param {Rewards | undefined} rewards
 * @param {Child[]} more
 */
export function bow(seat, place, rewards, ...more) {
  const levelUp = rewards?.levelups.find((up) => up.seat === seat.seat);
  const learned = levelUp ? [...levelUp.spells, DICE_TIERS[levelUp.dicetier]].filter(Boolean) : [];
  return h('li', { vars: { place } },
    h('span.puppet', {}, figure(seat.hero)),
    h('div.plate', {},
      h('bdi.name', {}, seat.name),
      experience(seat),
      levelUp && h('b.level-up', {}, `Level ${levelUp.to}!`),
      learned.length > 0 && h('small', {}, `New: ${learned.join(', ')}`),
      ...more));
}

/**
 * @param {Game} game
 * @param {Rewards} rewards
 */
export function spoils({ room }, { xp, loot }) {
  const slotOf = (/** @type {string} */ item) => room.bag.find((entry) => entry.item === item)?.slot ?? '';
  return h('ul.spoils', { 'aria-label': 'Rewards' },
    h('li.xp-gain', {}, `+${xp} XP`),
    loot.map(({ item, count }) => h('li', {},
      itemBadge(item, slotOf(item)),
      h('div', {}, h('b', {}, item, count > 1 && ` ×${count}`), h('small', {}, catalog.find('items', item)?.description)))));
}

/** @param {Battle} battle */
export function record({ replay, seed, seedhash }) {
  const id = encodeURIComponent(replay);
  return h('div.small-print', {},
    replay && h('a.link', { href: `/?replay=${id}`, target: '_blank', rel: 'noopener' }, 'Watch the replay'),
    replay && h('a.link', { href: `/replays/${id}.json`, download: `oncemore-${id}.json` }, 'Save it'),
    h('details', {},
      h('summary.link', {}, 'Check the dice'),
      h('p', {}, 'Hash given at the start: ', h('code', {}, seedhash)),
      h('p', {}, 'Seed revealed now: ', h('code', {}, seed)),
      h('p', {}, 'Save the replay and run ', h('code', {}, 'oncemore replay --verify'), ' on it.')));
}

/**
 * @param {{encounter: string, powerlevel: number, outcome: string}} battle
 * @param {string} title
 * @param {Child[]} cast
 */
export function curtainCall(battle, title, ...cast) {
  return h('div.curtain-call', {},
    setting(battle),
    curtains(),
    battle.outcome === 'victory' && h('div.confetti', {}, Array.from({ length: CONFETTI }, (_, place) => h('i', { vars: { place } }))),
    h('h2', {}, lettering(title)),
    ...cast);
}

/**
 * The next vote opens as the last blow lands, and its time runs meanwhile.
 * @param {Game} game
 */
export function onToTheMap(game) {
  const { room, journey, voting } = game;
  const voted = room.seats.filter(({ seat }) => journey?.choices.some(({ votes }) => votes.includes(seat))).map(({ name }) => name);
  const call = voted.length ? [h('bdi', {}, listed(voted)), voted.length > 1 ? ' have' : ' has', ' voted', voting && ': your turn'] : 'The vote on the way ahead is open';
  return h('div.onward', {},
    h('p', { classes: { awaited: voting && voted.length > 0 } }, h('span', { role: 'status' }, call), timer(game)),
    h('div.actions', {}, h('button.button.gold.big', { onclick: () => game.putResultAway() }, icon('flag'), 'On to the map')));
}

/** @param {Game} game */
function waysOn(game) {
  const { suggested, match } = game.room;
  if (game.travelling) return onToTheMap(game);
  if (match) return h('p', {}, 'This match is over. Go back to the game that sent you here.');
  const again = game.isHost && suggested >= 0;
  return [
    h('div.actions', {},
      h('button.button.big', { onclick: () => game.putResultAway() }, 'Back to camp'),
      again && h('button.button.primary.big', { onclick: () => game.start(suggested) }, 'Once more!', h('small', {}, `powerlevel ${suggested}`))),
    !game.isHost && waitingForHost(game),
  ];
}

/**
 * @param {Game} game
 * @param {Battle} battle
 */
export function result(game, battle) {
  const { outcome, rewards, participants } = battle;
  const fought = game.room.seats.filter(({ seat }) => participants.some((participant) => participant.seat === seat));
  return h('main.result', { key: 'result', tabindex: -1, 'data-outcome': outcome },
    curtainCall(battle, capitalise(outcome), h('ul.bows', {}, fought.map((seat, place) => bow(seat, place, rewards)))),
    h('div.takings', {},
      rewards ? spoils(game, rewards) : h('p', {}, 'Nothing is lost but the items that you used.'),
      waysOn(game),
      record(battle)));
}

/** @param {Game} game */
export function recap({ results, seat }) {
  if (!results.recap) return null;
  const { outcome, encounter, rewards } = results.recap;
  const levelUp = rewards?.levelups.find((up) => up.seat === seat);
  const gains = rewards ? [`+${rewards.xp} XP`, ...rewards.loot.map(({ item, count }) => (count > 1 ? `${item} ×${count}` : item))] : [];
  return h('aside.recap', { role: 'status', 'data-outcome': outcome },
    lettering(capitalise(outcome)),
    h('p', {}, h('small', {}, 'Last battle', encounter && `: ${encounter}`), [...gains, ...(levelUp ? [`Level ${levelUp.to}!`] : [])].join(' · ')),
    iconButton('close', 'Hide the last result', () => results.dropRecap()));
}
