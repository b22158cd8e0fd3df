// The curtain call: who won, and what it earned.

import { backdrop, curtains } from '../art/backdrop.js';
import { lettering } from '../art/lettering.js';
import { figure } from '../art/sprite.js';
import { h } from '../lib/dom.js';
import { capitalise } from '../lib/text.js';
import { itemBadge } from '../lobby/gear.js';
import { waitingForHost } from '../lobby/screen.js';
import { experience } from '../lobby/seats.js';
import { catalog } from '../net/catalog.js';
import { DICE_TIERS } from './dice.js';

/** @import { Game } from '../game/game.js' */
/** @import { Battle, LevelUp, Rewards } from '../game/types.js' */
/** @import { Seat } from '../types.js' */

const CONFETTI = 24;

/**
 * @param {Seat} seat
 * @param {number} place
 * @param {LevelUp | undefined} levelUp
 */
function bow(seat, place, levelUp) {
  const learned = levelUp ? [...levelUp.spells, DICE_TIERS[levelUp.dicetier]].filter(Boolean) : [];
  return h('li', { vars: { place } },
    h('span.puppet', {}, figure(seat.hero)),
    h('div.plate', {},
      h('bdi.name', {}, seat.name),
      experience(seat),
      levelUp && h('b.level-up', {}, `Level ${levelUp.to}!`),
      learned.length > 0 && h('small', {}, `New: ${learned.join(', ')}`)));
}

/**
 * @param {Game} game
 * @param {Rewards} rewards
 */
function spoils({ room }, { xp, loot }) {
  const slotOf = (/** @type {string} */ item) => room.bag.find((entry) => entry.item === item)?.slot ?? '';
  return h('ul.spoils', { 'aria-label': 'Rewards' },
    h('li.xp-gain', {}, `+${xp} XP`),
    loot.map(({ item, count }) => h('li', { title: catalog.find('items', item)?.description },
      itemBadge(item, slotOf(item)), item, count > 1 && ` ×${count}`)));
}

/** @param {Battle} battle */
function record({ replay, seed, seedhash }) {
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
 * @param {Game} game
 * @param {Battle} battle
 */
export function result(game, battle) {
  const { outcome, rewards, participants, powerlevel } = battle;
  const { seats, suggested } = game.room;
  const fought = seats.filter(({ seat }) => participants.some((participant) => participant.seat === seat));
  const again = game.isHost && suggested >= 0;
  return h('main.result', { key: 'result', tabindex: -1, 'data-outcome': outcome },
    h('div.curtain-call', {},
      backdrop(powerlevel),
      curtains(),
      outcome === 'victory' && h('div.confetti', {}, Array.from({ length: CONFETTI }, (_, place) => h('i', { vars: { place } }))),
      h('h2', {}, lettering(capitalise(outcome))),
      h('ul.bows', {}, fought.map((seat, place) => bow(seat, place, rewards?.levelups.find((up) => up.seat === seat.seat))))),
    h('div.takings', {},
      rewards ? spoils(game, rewards) : h('p', {}, 'Nothing is lost but the items that you used.'),
      h('div.actions', {},
        h('button.button.big', { onclick: () => game.putResultAway(), 'data-start': true }, 'Back to camp'),
        again && h('button.button.primary.big', { onclick: () => game.start(suggested) }, 'Once more!', h('small', {}, `powerlevel ${suggested}`))),
      !game.isHost && waitingForHost(game),
      record(battle)));
}
