// The team's two big moments: the baton changing hands, and the all-out attack.

import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { figure, hueOf } from '../art/sprite.js';
import { nameOf } from '../game/names.js';
import { h } from '../lib/dom.js';
import { prefersCalm } from '../lib/settings.js';
import { mark, t, translate } from '../lib/words.js';
import { centreOf, charge, scatter, shake, spawn } from './effects.js';

/** @import { Participant } from '../../js/generated/protocol.js' */

/** The share of an all-out attack that its cut-in takes; the brawl has the rest. */
export const CUT_IN_SHARE = 0.52;
const CRIES = [mark('Bam!'), mark('Whack!'), mark('Pow!'), mark('Crash!'), mark('Thud!')];
const PUFFS = 9;

/**
 * @param {number} from
 * @param {number} to
 * @param {number} milliseconds
 */
export function throwBaton(from, to, milliseconds) {
  const [start, end] = [centreOf(from), centreOf(to)];
  if (!start || !end || prefersCalm()) return;
  const vars = { x: `${start.x}px`, y: `${start.y}px`, dx: `${end.x - start.x}px`, dy: `${end.y - start.y}px` };
  // The later ones trail the first.
  for (const place of [3, 2, 1, 0]) spawn(h('div.flying-baton', { vars: { ...vars, place } }, h('span', {}, h('i.baton'))), milliseconds);
}

/**
 * @param {Participant[]} heroes
 * @param {number} milliseconds
 */
function cutIn(heroes, milliseconds) {
  spawn(h('div.cut-in', { vars: { count: heroes.length } },
    h('div.panels', {}, heroes.map((hero, place) =>
      h('div.panel', { vars: { place, hue: hueOf(hero.creature) } }, figure(hero.creature), h('bdi', {}, nameOf(hero))))),
    lettering(t('All out!'))), milliseconds);
}

/**
 * A cloud of dust over the foes, with the odd face flying out of it.
 * @param {Participant[]} heroes
 * @param {number[]} foes
 * @param {number} delay
 * @param {number} milliseconds
 */
function brawl(heroes, foes, delay, milliseconds) {
  const spots = foes.map(centreOf).filter((spot) => spot !== null);
  if (!spots.length) return null;
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const centre = { x: (Math.min(...xs) + Math.max(...xs)) / 2, y: (Math.min(...ys) + Math.max(...ys)) / 2 };
  const vars = { x: `${centre.x}px`, y: `${centre.y}px`, spread: `${Math.max(...xs) - centre.x}px`, delay: `${delay}ms`, span: `${milliseconds}ms` };
  spawn(h('div.brawl', { vars },
    heroes.map(({ creature }, place) => h('span.brawler', { vars: { place, turn: place / heroes.length } }, figure(creature))),
    Array.from({ length: PUFFS }, (_, place) => h('i.puff', { vars: { place, turn: place / PUFFS } })),
    scatter(12, () => icon('star')),
    CRIES.map((cry, place) => h('span.cry', { vars: { place } }, icon('blast'), lettering(translate(cry))))), delay + milliseconds);
  return centre;
}

/**
 * @param {Participant[]} participants
 * @param {number[]} attackers
 * @param {number[]} foes
 * @param {number} milliseconds
 */
export function allOutAttack(participants, attackers, foes, milliseconds) {
  const heroes = attackers.map((index) => participants[index]);
  const delay = milliseconds * CUT_IN_SHARE;
  if (prefersCalm()) return cutIn(heroes, milliseconds);
  const centre = brawl(heroes, foes, delay, milliseconds - delay);
  cutIn(heroes, delay);
  if (centre) for (const index of attackers) charge(index, centre, delay * 0.9, milliseconds - delay * 0.8);
  for (const share of [0.15, 0.45, 0.75]) shake(9, delay + (milliseconds - delay) * share);
}
