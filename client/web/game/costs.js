// No action says what a spell cost, so this works it out: whatever HP or SP a caster lost without
// an action to show for it was the price of the spells that it cast meanwhile.

import { catalog } from '../net/catalog.js';

/** @import { Participant, Scene, Shot } from './types.js' */

/** @typedef {{attribute: 'hp' | 'sp', amount: number}} Cost */

const ATTRIBUTES = /** @type {const} */ (['hp', 'sp']);
const OF_A_SPELL = ['damage', 'miss', 'status', 'revived', 'dice', 'summoned'];

/**
 * @param {Shot[]} turns
 * @returns {Set<Shot>} the first shot of each spell
 */
function castings(turns) {
  let casting = '';
  return new Set(turns.filter(([first]) => {
    if (first?.kind === 'oncemore') casting = '';
    if (!OF_A_SPELL.includes(first?.kind) || first.change === 'ended' || !catalog.find('spells', first.name)) return false;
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
        for (const { kind, target, attribute: changed, left = 0, damage = 0 } of shot) {
          if (kind !== 'damage' || target !== caster || changed !== attribute) continue;
          charge(left + damage);
          known = left;
        }
      }
      charge(participants[caster][attribute]);
    }
  }
  return bills;
}
