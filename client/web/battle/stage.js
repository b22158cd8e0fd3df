// The scene itself, for a live battle and for a replay.

import { backdrop, placeName } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { portrait } from '../art/sprite.js';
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

/**
 * @param {Participant[]} participants
 * @param {number} actor
 */
function turnOrder(participants, actor) {
  return h('ol.turn-order', { 'aria-label': 'Turn order' }, participants.map(({ name, creature, seat, out }, index) =>
    !out && h('li', { title: name, 'aria-current': index === actor, classes: { foe: seat < 0 } },
      portrait(creature), h('span.unseen', {}, name))));
}

/**
 * @param {Shot} shot
 * @param {Participant[]} participants
 */
function caption([first], participants) {
  if (!first?.name || !['damage', 'miss', 'status', 'revived'].includes(first.kind) || first.change === 'ended') return null;
  const foe = participants[first.caster]?.seat < 0;
  return h('p.caption', { key: `${first.caster} ${first.name}`, 'aria-hidden': true, classes: { foe } },
    first.element && icon(first.element), first.name);
}

/**
 * @param {Scene} scene
 * @param {{actor: number, shot: Shot, pace: number}} playback
 * @param {Audience} audience
 * @param {Child[]} controls
 */
export function stage({ participants, powerlevel, encounter, round, seedhash }, { actor, shot, pace }, audience, ...controls) {
  const cast = participants.map((participant, index) => ({ participant, index }));
  const side = (/** @type {string} */ name, /** @type {typeof cast} */ members) =>
    h(`div.side.${name}`, { role: 'group', 'aria-label': name, classes: { crowded: members.length > MAX_IN_ONE_RANK } },
      members.map(({ participant, index }) => unit(participant, index, index === actor, audience)));
  const party = cast.filter(({ participant }) => participant.seat >= 0).sort((a, b) => a.participant.seat - b.participant.seat);
  const foes = cast.filter(({ participant }) => participant.seat < 0);

  return h('section.stage', { key: seedhash, vars: { pace }, classes: { aiming: Boolean(audience.aiming), crowded: foes.length > MAX_IN_ONE_RANK } },
    backdrop(powerlevel),
    h('header.stage-top', {},
      h('div.scene-name', {}, h('b', {}, `Round ${round}`), h('span', {}, encounter || placeName(powerlevel))),
      turnOrder(participants, actor),
      h('div.stage-controls', {}, ...controls)),
    h('div.field-of-play', {}, side('party', party), side('foes', foes)),
    caption(shot, participants),
    h('div.effects', { 'aria-hidden': true }));
}
