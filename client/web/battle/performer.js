// Turns a shot into movement, words and sound, and says how long it needs.

import { isFoe } from '../game/scene.js';
import { sounds } from '../lib/sound.js';
import { lookUp } from '../lib/text.js';
import { banner, clearEffects, diceBurst, emerge, flash, flinch, hop, lunge, popUp, shake, sidestep, strike } from './effects.js';
import { CUT_IN_SHARE, allOutAttack, throwBaton } from './teamwork.js';

/** @import { Performer } from '../game/playback.js' */
/** @import { Action, Scene } from '../game/types.js' */

const MS = { opening: 1000, windUp: 260, hit: 620, heavy: 950, aside: 380, tap: 150, onceMore: 950, throw: 620, arrival: 800, allOut: 2700, speech: 900, letter: 35 };
/** Words and the all-out attack are played no faster than this. */
const LEGIBLE_PACE = 2;
const BONUS_PER_NOTE = 25;
const ASIDES = { getup: 'Gets up', skip: 'Loses the turn', pass: 'Passes', fled: 'Flees!', revived: 'Revived!' };

/** The next blows end an all-out attack. */
let finishing = false;

/**
 * @param {number} milliseconds
 * @param {number} pace
 */
const unhurried = (milliseconds, pace) => milliseconds * Math.max(pace / LEGIBLE_PACE, 1);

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
  const heavy = critical || Boolean(weak) || finishing;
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

/** @type {Record<string, (action: Action, pace: number, scene: Scene) => number>} */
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
  guard({ target }, pace) {
    popUp(target, pace, 'status', 'Guard');
    strike(target, 'offhand', pace);
    sounds.guard();
    return MS.hit;
  },
  baton({ target, bonus = 0 }, pace) {
    popUp(target, pace, 'heavy', `+${bonus}%`, ['Baton']);
    strike(target, 'star', pace);
    hop(target, 1.4);
    sounds.baton(bonus / BONUS_PER_NOTE);
    return MS.heavy;
  },
  allout({ heroes = [] }, pace, { participants }) {
    const length = unhurried(MS.allOut, pace);
    const foes = participants.flatMap((participant, index) => (isFoe(participant) && !participant.out ? index : []));
    allOutAttack(participants, heroes.filter((index) => participants[index]), foes, length / pace);
    const seconds = length / pace / 1000;
    sounds.allOut(seconds * CUT_IN_SHARE, seconds * (1 - CUT_IN_SHARE));
    return length;
  },
  say({ text = '' }, pace) {
    sounds.speak();
    return unhurried(MS.speech + MS.letter * text.length, pace);
  },
  summoned({ target }, pace) {
    // It is not drawn yet.
    setTimeout(() => {
      emerge(target, MS.arrival / pace);
      strike(target, 'darkness', pace);
      popUp(target, pace, 'status', 'Summoned!');
    });
    sounds.summon();
    return MS.arrival;
  },
  transformed({ target, creature = '' }, pace) {
    emerge(target, MS.arrival / pace);
    flash(0.8);
    shake(12);
    popUp(target, pace, 'status', creature, ['New form']);
    sounds.transform();
    return MS.arrival + MS.hit;
  },
  loot({ target, item = '' }, pace) {
    popUp(target, pace, 'status', item, ['Loot']);
    sounds.jackpot(0);
    return MS.heavy;
  },
  fizzle({ target }, pace) {
    popUp(target, pace, 'word', 'Fizzles');
    sounds.fizzle();
    return MS.hit;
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
 * @param {Scene} scene
 */
function show(action, pace, scene) {
  const known = lookUp(SHOWS, action.kind);
  if (known) return known(action, pace, scene);
  const words = lookUp(ASIDES, action.kind);
  if (words) popUp(action.target, pace, 'word', words);
  return MS.aside;
}

/** @type {Performer} */
export const performer = {
  opening(_, pace) {
    // The battlefield is not drawn yet.
    setTimeout(banner, 0, 'Fight!', MS.opening / pace);
    return MS.opening;
  },

  windUp([{ kind, caster, target }], { participants }, pace) {
    if (kind === 'baton') {
      throwBaton(caster, target, MS.throw / pace);
      hop(caster, 0.6);
      return MS.throw;
    }
    if (finishing || !participants[caster] || !participants[target] || caster === target || !['damage', 'miss'].includes(kind)) return 0;
    const opposed = isFoe(participants[caster]) !== isFoe(participants[target]);
    if (opposed) lunge(caster, target, (2 * MS.windUp) / pace);
    else hop(caster, 1);
    return MS.windUp;
  },

  impact(shot, scene, pace) {
    const length = Math.max(0, ...shot.map((action) => show(action, pace, scene)));
    if (finishing) {
      flash(1);
      shake(22);
    }
    finishing = shot[0]?.kind === 'allout';
    return length;
  },

  cut() {
    finishing = false;
    clearEffects();
  },
};
