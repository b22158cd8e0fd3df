// Turns a shot into movement, words and sound, and says how long it needs.

import { sounds } from '../lib/sound.js';
import { lookUp } from '../lib/text.js';
import { banner, diceBurst, flinch, hop, lunge, popUp, shake, sidestep, strike } from './effects.js';

/** @import { Performer } from '../game/playback.js' */
/** @import { Action } from '../game/types.js' */

const MS = { opening: 1000, windUp: 260, hit: 620, heavy: 950, aside: 380, tap: 150, onceMore: 950 };
const ASIDES = { getup: 'Gets up', skip: 'Loses the turn', pass: 'Passes', fled: 'Flees!', revived: 'Revived!' };

/** @param {Action} action */
export function showRoll({ target, stacks = 0 }) {
  sounds.roll(stacks);
  hop(target, 0.3);
}

/**
 * @param {Action} action
 * @param {number} pace
 */
function showHealing({ target, damage = 0, attribute, drained }, pace) {
  const sp = attribute === 'sp';
  popUp(target, pace, sp ? 'sp' : 'healing', `+${-damage}${sp ? ' SP' : ''}`, drained ? ['Drain'] : []);
  strike(target, 'heal', pace);
  sounds.heal();
  return MS.aside;
}

/**
 * @param {Action} action
 * @param {number} pace
 */
function showDamage(action, pace) {
  const { caster, target, damage = 0, attribute, element = '', weak, down, repelled, report } = action;
  if (damage < 0) return showHealing(action, pace);
  const critical = Boolean(report?.crits);
  const heavy = critical || Boolean(weak);
  const hits = report?.hits ?? 0;
  const stamps = [hits > 1 && `${hits} hits`, repelled && 'Repel', weak && 'Weak', critical && 'Critical', down && 'Down'];
  const sp = attribute === 'sp';
  popUp(target, pace, sp ? 'sp' : heavy ? 'heavy' : 'harm', `${damage}${sp ? ' SP' : ''}`, stamps.filter((stamp) => typeof stamp === 'string'));
  if (damage === 0) return MS.aside;
  strike(target, element, pace);
  flinch(target, pace);
  sounds.hit(heavy);
  if (report?.stacks) {
    diceBurst(caster, report.stacks, pace);
    sounds.jackpot(report.stacks);
  }
  if (heavy) shake(4 + Math.min(report?.stacks ?? 0, 60) / 3);
  return heavy ? MS.heavy : MS.hit;
}

/**
 * @param {Action} action
 * @param {number} pace
 */
function showMiss({ target, report }, pace) {
  popUp(target, pace, 'word', report?.blocked ? 'Blocked' : report?.resisted ? 'Resisted' : 'Miss');
  sidestep(target, pace);
  sounds.miss();
  return MS.hit;
}

/**
 * @param {Action} action
 * @param {number} pace
 */
function showStatus({ target, status = '', change }, pace) {
  popUp(target, pace, change === 'applied' ? 'status' : 'word', change === 'applied' ? status : `${status} ${change}`);
  if (change === 'applied') sounds.status();
  return MS.aside;
}

/** @type {Record<string, (action: Action, pace: number) => number>} */
const SHOWS = {
  damage: showDamage,
  miss: showMiss,
  status: showStatus,
  overload({ target, element = '' }, pace) {
    popUp(target, pace, 'status', 'Overload!');
    strike(target, element, pace);
    shake(5);
    sounds.hit(true);
    return MS.hit;
  },
  oncemore(_, pace) {
    banner('Once more!', MS.onceMore / pace);
    sounds.onceMore();
    return MS.onceMore;
  },
  eliminated() {
    sounds.fall();
    return MS.aside;
  },
  dice(action, pace) {
    showRoll(action);
    if (action.gained === 1 && action.caster === action.target) return MS.tap;
    popUp(action.target, pace, 'status', `+${action.gained} dice`);
    return MS.aside;
  },
};

/**
 * @param {Action} action
 * @param {number} pace
 */
function show(action, pace) {
  const known = lookUp(SHOWS, action.kind);
  if (known) return known(action, pace);
  const words = lookUp(ASIDES, action.kind);
  if (words) popUp(action.target, pace, 'word', words);
  return MS.aside;
}

/** @type {Performer} */
export const performer = {
  opening(_, pace) {
    // The stage is not drawn yet.
    setTimeout(banner, 0, 'Fight!', MS.opening / pace);
    return MS.opening;
  },

  windUp([{ kind, caster, target }], { participants }, pace) {
    if (caster < 0 || caster === target || !['damage', 'miss'].includes(kind)) return 0;
    const opposed = participants[caster]?.seat < 0 !== participants[target]?.seat < 0;
    if (opposed) lunge(caster, target, (2 * MS.windUp) / pace);
    else hop(caster, 1);
    return MS.windUp;
  },

  impact: (shot, _, pace) => Math.max(0, ...shot.map((action) => show(action, pace))),
};
