// A battle's result: who won, and what it earned.

import { curtains, setting } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { figure } from '../art/sprite.js';
import { seatName } from '../game/names.js';
import { outcomeWord } from '../game/scene.js';
import { voteSoFar } from '../journey/vote.js';
import { h } from '../lib/dom.js';
import { looks } from '../lib/looks.js';
import { itemCount, money } from '../lib/terms.js';
import { listed, rich, t, translate } from '../lib/words.js';
import { itemBadge } from '../lobby/gear.js';
import { waitingForHost } from '../lobby/screen.js';
import { experience } from '../lobby/seats.js';
import { catalog } from '../net/catalog.js';
import { replayFileName } from '../replay/read.js';
import { matchExit } from '../room/match.js';
import { iconButton } from '../ui/widgets.js';
import { DICE_TIERS } from './dice.js';
import { timer } from './timer.js';

/** @import { Game } from '../game/game.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Battle, Rewards, Seat } from '../../js/generated/protocol.js' */

const CONFETTI = 24;

/**
 * @param {Seat} seat
 * @param {number} place
 * @param {Rewards | undefined} rewards
 * @param {Child[]} more
 */
export function bow(seat, place, rewards, ...more) {
  const levelUp = rewards?.levelups.find((up) => up.seat === seat.seat);
  const learned = levelUp ? [...levelUp.spells, DICE_TIERS[levelUp.dicetier]].filter(Boolean).map((name) => translate(name)) : [];
  return h('li', { vars: { place } },
    h('span.puppet', {}, figure(seat.hero)),
    h('div.plate', {},
      h('bdi.name', {}, seatName(seat)),
      experience(seat),
      levelUp && h('b.level-up', {}, t('Level {level}!', { level: levelUp.to })),
      learned.length > 0 && h('small', {}, t('New: {spells}', { spells: listed(learned) })),
      ...more));
}

/** @param {Pick<Rewards, 'xp' | 'money'>} rewards */
function earnings(rewards) {
  return [t('+{xp} XP', { xp: rewards.xp }), ...(rewards.money > 0 ? [`+${money(rewards.money)}`] : [])];
}

/**
 * @param {Game} game
 * @param {Rewards} rewards
 */
export function spoils({ room }, rewards) {
  const slotOf = (/** @type {string} */ item) => room.bag.find((entry) => entry.item === item)?.slot ?? '';
  return h('ul.spoils', { 'aria-label': t('Rewards') },
    earnings(rewards).map((text) => h('li.earned', {}, text)),
    rewards.loot.map((loot) => h('li', {},
      itemBadge(loot.item, slotOf(loot.item)),
      h('div', {}, h('b', {}, itemCount(loot)), h('small', {}, translate(catalog.find('items', loot.item)?.description))))));
}

/** @param {Battle} battle */
export function record({ replay, seed, seedhash }) {
  const id = encodeURIComponent(replay);
  return h('div.small-print', {},
    replay && h('a.link', { href: `/?replay=${id}`, target: '_blank', rel: 'noopener' }, t('Watch the replay')),
    replay && h('a.link', { href: `/replays/${id}.json`, download: replayFileName(id) }, t('Save the replay')),
    h('details', {},
      h('summary.link', {}, t('Check the dice')),
      h('p', {}, rich('Hash given at the start: {hash}', { hash: h('code', {}, seedhash) })),
      h('p', {}, rich('Seed revealed now: {seed}', { seed: h('code', {}, seed) })),
      h('p', {}, rich('Save the replay and run {command} on it.', { command: h('code', {}, 'oncemore replay --verify') }))));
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
  return [
    h('p.onward', {}, voteSoFar(game), timer(game)),
    h('div.actions', {}, h('button.button.gold.big', { onclick: () => game.putResultAway() }, icon('flag'), t('On to the map'))),
  ];
}

/** The built-in game has its own word for it. */
export function againLabel() {
  return looks.title ? t('Fight again') : t('Once more!');
}

/** @param {Game} game */
function waysOn(game) {
  const { suggested, match } = game.room;
  if (game.travelling) return onToTheMap(game);
  if (match) return matchExit(game);
  const again = game.isHost && suggested >= 0;
  return [
    h('div.actions', {},
      h('button.button.big', { onclick: () => game.putResultAway() }, t('Back to camp')),
      again && h('button.button.primary.big', { onclick: () => game.start(suggested) },
        againLabel(), h('small', {}, t('Powerlevel {powerlevel}', { powerlevel: suggested })))),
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
  // What a lost match costs is up to the game that made it.
  const consolation = !game.room.match && h('p', {}, t('Nothing is lost but the items that you used.'));
  return h('main.result', { key: 'result', tabindex: -1, 'data-outcome': outcome },
    curtainCall(battle, outcomeWord(outcome), h('ul.bows', {}, fought.map((seat, place) => bow(seat, place, rewards)))),
    h('div.takings', {}, rewards ? spoils(game, rewards) : consolation, record(battle)),
    h('footer.ways-on', {}, waysOn(game)));
}

/** @param {Game} game */
export function recap({ results, seat }) {
  if (!results.recap) return null;
  const { outcome, encounter, rewards } = results.recap;
  const levelUp = rewards?.levelups.find((up) => up.seat === seat);
  const gains = rewards ? [...earnings(rewards), ...rewards.loot.map(itemCount), levelUp && t('Level {level}!', { level: levelUp.to })] : [];
  const heading = encounter ? t('Last battle: {encounter}', { encounter: translate(encounter) }) : t('Last battle');
  return h('aside.recap', { role: 'status', 'data-outcome': outcome },
    lettering(outcomeWord(outcome)),
    h('p', {}, h('small', {}, heading), gains.filter(Boolean).join(' · ')),
    iconButton('close', t('Hide the last result'), () => results.dropRecap()));
}
