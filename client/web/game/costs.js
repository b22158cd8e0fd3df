// No action says what a spell cost, so this works it out: whatever HP, SP or stamina a caster lost
// without an action to show for it was the price of the spells that it cast meanwhile.

import { catalog } from '../net/catalog.js';

/** @import { Scene, Shot } from './scene.js' */
/** @import { Participant } from '../../js/generated/protocol.js' */

/** @typedef {{attribute: 'hp' | 'sp' | 'stamina', amount: number}} Cost */

const ATTRIBUTES = /** @type {const} */ (['hp', 'sp', 'stamina']);
const OF_A_SPELL = ['damage', 'miss', 'status', 'revived', 'dice', 'summoned'];

/**
 * @param {Shot[]} turns
 * @returns {Set<Shot>} the first shot of each spell
 */
function castings(turns) {
  let casting = '';
  return new Set(turns.filter(([first]) => {
    if (first?.kind === 'oncemore') casting = '';
    const wearsOff = first?.kind === 'status' && first.change === 'ended';
    if (!OF_A_SPELL.includes(first?.kind) || wearsOff || !catalog.find('spells', first.name)) return false;
    const before = casting;
    casting = `${first.caster} ${first.name}`;
    return casting !== before;
  }));
}

/**
 * @param {Participant[]} before
 * @param {Scene} after
 * @returns {Map<Shot, Cost[]>} by the shot with which they are paid
 */
export function costs(before, { participants, turns }) {
  /** @type {Map<Shot, Cost[]>} */
  const bills = new Map([...castings(turns)].map((shot) => [shot, []]));
  for (const caster of new Set([...bills.keys()].map(([first]) => first.caster))) {
    if (!before[caster] || !participants[caster]) continue;
    for (const attribute of ATTRIBUTES) {
      let known = before[caster][attribute];
      /** @type {Shot[]} */
      const unpaid = [];
      const charge = (/** @type {number} */ left) => {
        const amount = Math.floor((known - left) / unpaid.length);
        for (const shot of unpaid.splice(0)) if (amount > 0) bills.get(shot)?.push({ attribute, amount });
      };
      for (const shot of turns) {
        if (bills.has(shot) && shot[0].caster === caster) unpaid.push(shot);
        for (const action of shot) {
          if (action.kind !== 'damage' || action.target !== caster || action.attribute !== attribute) continue;
          charge(action.left + action.damage);
          known = action.left;
        }
      }
      charge(participants[caster][attribute]);
    }
  }
  return bills;
}
