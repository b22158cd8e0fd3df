// The scene itself, for a live battle and for a replay.

import { placeName, setting } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
import { isFoe } from '../game/scene.js';
import { h } from '../lib/dom.js';
import { unit } from './unit.js';

/** @import { Child } from '../lib/dom.js' */
/** @import { Option, Participant, Scene, Shot } from '../game/types.js' */
/** @import { Chat, Seat } from '../types.js' */

/**
 * @typedef {object} Audience what the viewer can do and knows beyond the scene
 * @property {(index: number) => void} select
 * @property {Option | null} [aiming]
 * @property {number} [mySeat]
 * @property {Seat[]} [seats]
 * @property {Map<number, Chat>} [bubbles]
 */

const MAX_IN_ONE_RANK = 4;
const MAX_ON_A_SIDE = 8;
const CAPTIONED = ['damage', 'miss', 'status', 'revived', 'summoned', 'fizzle'];

/**
 * @param {Participant[]} participants
 * @param {number} actor
 */
function turnOrder(participants, actor) {
  return h('ol.turn-order', { 'aria-label': 'Turn order' }, participants.map((participant, index) =>
    !participant.out && h('li', { title: participant.name, 'aria-current': index === actor, classes: { foe: isFoe(participant) } },
      portrait(participant.creature), h('span.unseen', {}, participant.name))));
}

/**
 * @param {Shot} shot
 * @param {Participant[]} participants
 */
function caption([first], participants) {
  const speaker = first?.kind === 'say' && participants[first.target];
  if (speaker) {
    return h('div.speech', { key: first.blurb, 'aria-hidden': true },
      portrait(speaker.creature), h('p', {}, h('b', {}, h('bdi', {}, speaker.name)), h('bdi', {}, first.text)));
  }
  const caster = participants[first?.caster];
  // A script's own doings go by the creature's name.
  if (!first?.name || !CAPTIONED.includes(first.kind) || first.change === 'ended' || first.name === caster?.creature) return null;
  const foe = Boolean(caster) && isFoe(caster);
  return h('p.caption', { key: `${first.caster} ${first.name}`, 'aria-hidden': true, classes: { foe } },
    first.element && icon(first.element), first.name);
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
 * @param {{actor: number, shot: Shot, pace: number}} playback
 * @param {Audience} audience
 * @param {Child[]} controls
 */
export function battlefield({ participants, powerlevel, encounter, round, seedhash }, { actor, shot, pace }, audience, ...controls) {
  const [party, foes] = [false, true].map((side) => lineUp(participants, side, shot));
  const crowded = (/** @type {number[]} */ members) => members.length > MAX_IN_ONE_RANK;
  const side = (/** @type {string} */ name, /** @type {number[]} */ members) =>
    h(`div.side.${name}`, { role: 'group', 'aria-label': name, classes: { crowded: crowded(members) } },
      members.map((index) => unit(participants[index], index, index === actor, audience)));
  const ranks = 2 + [party, foes].filter(crowded).length;

  return h('section.battlefield.stage', { key: seedhash, vars: { pace, ranks }, classes: { aiming: Boolean(audience.aiming), crowded: ranks > 2 } },
    setting({ encounter, powerlevel }),
    h('header.field-top', {},
      h('div.scene-name', {}, h('b', {}, `Round ${round}`), h('span', {}, encounter || placeName(powerlevel))),
      turnOrder(participants, actor),
      h('div.field-controls', {}, ...controls)),
    h('div.field-of-play', {}, side('party', party), side('foes', foes)),
    caption(shot, participants),
    h('div.effects', { 'aria-hidden': true }));
}
