// The scene itself, for a live battle and for a replay.

import { placeName, setting } from '../art/backdrop.js';
import { elementEmblem, entryIcon } from '../art/emblems.js';
import { portrait } from '../art/sprite.js';
import { nameOf } from '../game/names.js';
import { isFoe } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { unit } from './unit.js';

/** @import { Game } from '../game/game.js' */
/** @import { Scene, Shot } from '../game/scene.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Participant } from '../../js/generated/protocol.js' */

/**
 * @typedef {object} Audience what the viewer can do and knows beyond the scene
 * @property {(index: number) => void} select
 * @property {Game} [game] none in a replay
 */

const MAX_COMING_TURNS = 10;
const MAX_IN_ONE_RANK = 4;
const MAX_ON_A_SIDE = 8;
const CAPTIONED = ['damage', 'miss', 'status', 'revived', 'summoned', 'fizzle'];

/**
 * @param {Participant[]} participants
 * @param {number[]} order whose turns come next
 * @param {number} actor
 */
function turnOrder(participants, order, actor) {
  const coming = order.filter((index) => participants[index] && !participants[index].out).slice(0, MAX_COMING_TURNS);
  return h('ol.turn-order', { 'aria-label': t('Turn order') }, coming.map((index, place) => {
    const participant = participants[index];
    const name = nameOf(participant);
    return h('li', { title: name, 'aria-current': place === 0 && index === actor, classes: { foe: isFoe(participant) } },
      portrait(participant.creature), h('span.unseen', {}, name));
  }));
}

/**
 * @param {Shot} shot
 * @param {Participant[]} participants
 */
function caption([first], participants) {
  const speaker = first?.kind === 'say' && participants[first.target];
  if (speaker) {
    return h('div.speech', { key: first.blurb, 'aria-hidden': true },
      portrait(speaker.creature), h('p', {}, h('b', {}, h('bdi', {}, nameOf(speaker))), h('bdi', {}, translate(first.text))));
  }
  const caster = participants[first?.caster];
  // A script's own doings go by the creature's name.
  if (!first?.name || !CAPTIONED.includes(first.kind) || (first.kind === 'status' && first.change === 'ended') || first.name === caster?.creature) return null;
  const foe = Boolean(caster) && isFoe(caster);
  const picture = entryIcon(catalog.find('spells', first.name) ?? catalog.find('items', first.name))
    ?? (first.kind === 'damage' && first.element && elementEmblem(first.element).picture);
  return h('p.caption', { key: `${first.caster} ${first.name}`, 'aria-hidden': true, classes: { foe } }, picture, translate(first.name));
}

/**
 * Fallen summons leave the battlefield, and other fallen foes do when their places are needed.
 * @param {Participant[]} participants
 * @param {boolean} foes
 * @param {Shot} shot
 * @returns {number[]} heroes by seat, then the rest as they came
 */
function lineUp(participants, foes, shot) {
  const order = (/** @type {number} */ index) => (participants[index].seat < 0 ? participants.length + index : participants[index].seat);
  const gone = (/** @type {number} */ index) => participants[index].out && !shot.some(({ target }) => target === index);
  const members = [...participants.keys()]
    .filter((index) => isFoe(participants[index]) === foes && !(participants[index].side && gone(index)))
    .sort((a, b) => order(a) - order(b));
  return members.length > MAX_ON_A_SIDE ? members.filter((index) => participants[index].seat >= 0 || !gone(index)) : members;
}

/**
 * @param {Scene} scene
 * @param {{actor: number, order: number[], shot: Shot, pace: number}} playback
 * @param {Audience} audience
 * @param {Child[]} controls
 */
export function battlefield({ participants, powerlevel, encounter, round, seedhash }, { actor, order, shot, pace }, audience, ...controls) {
  const [party, foes] = [false, true].map((side) => lineUp(participants, side, shot));
  const crowded = (/** @type {number[]} */ members) => members.length > MAX_IN_ONE_RANK;
  const side = (/** @type {string} */ name, /** @type {string} */ label, /** @type {number[]} */ members) =>
    h(`div.side.${name}`, { role: 'group', 'aria-label': label, classes: { crowded: crowded(members) } },
      members.map((index) => unit(participants[index], index, index === actor, audience)));
  const ranks = 2 + [party, foes].filter(crowded).length;

  return h('section.battlefield', { key: seedhash, vars: { pace, ranks }, classes: { aiming: Boolean(audience.game?.aiming), crowded: ranks > 2 } },
    setting({ encounter, powerlevel }),
    h('header.field-top', {},
      h('div.scene-name', {}, h('b', {}, t('Round {round}', { round })), h('span', {}, translate(encounter) || placeName(powerlevel))),
      turnOrder(participants, order, actor),
      h('div.field-controls', {}, ...controls)),
    h('div.field-of-play', {}, side('party', t('The party'), party), side('foes', t('Foes'), foes)),
    caption(shot, participants),
    h('div.effects', { 'aria-hidden': true }));
}
