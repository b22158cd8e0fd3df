// Turns a shot into movement, words and sound, and says how long it needs.

import { drawnEmblem, elementEmblem } from '../art/emblems.js';
import { isFoe } from '../game/scene.js';
import { sounds } from '../lib/sound.js';
import { lookUp } from '../lib/text.js';
import { mark, number, percent, t, tn, translate } from '../lib/words.js';
import { banner, clearEffects, diceBurst, emerge, flash, flinch, hop, lunge, popUp, shake, sidestep, strike } from './effects.js';
import { CUT_IN_SHARE, allOutAttack, throwBaton } from './teamwork.js';

/** @import { Performer } from '../game/playback.js' */
/** @import { Scene } from '../game/scene.js' */
/** @import { Stamp } from './effects.js' */
/** @import { Action, DamageAction, DiceAction, MissAction, StatusAction } from '../../js/generated/protocol.js' */

const MS = { opening: 1000, windUp: 260, hit: 620, heavy: 950, aside: 380, tap: 150, onceMore: 950, throw: 620, arrival: 800, allOut: 2700, speech: 900, letter: 35 };
/** Words and the all-out attack are played no faster than this. */
const LEGIBLE_PACE = 2;
const BONUS_PER_NOTE = 25;
const ASIDES = { getup: mark('Gets up'), skip: mark('Loses the turn'), pass: mark('Passes'), fled: mark('Flees!'), revived: mark('Revived!') };

/** The next blows end an all-out attack. */
let finishing = false;

/**
 * @param {number} milliseconds
 * @param {number} pace
 */
const unhurried = (milliseconds, pace) => milliseconds * Math.max(pace / LEGIBLE_PACE, 1);

/** @param {DiceAction} action */
export function showRoll({ target, stacks }) {
  sounds.roll(stacks);
  hop(target, 0.3);
}

/**
 * @param {string} amount
 * @param {DamageAction['attribute']} attribute
 */
function withUnit(amount, attribute) {
  if (attribute === 'sp') return t('{amount} {SP}', { amount });
  return attribute === 'stamina' ? t('{amount} {Stamina}', { amount }) : amount;
}

/**
 * @param {DamageAction} action
 * @param {number} pace
 */
function showHealing({ target, damage, attribute, drained }, pace) {
  popUp(target, pace, attribute === 'hp' ? 'healing' : 'sp', withUnit(`+${number(-damage)}`, attribute), drained ? [['drain', t('Drain')]] : []);
  strike(target, drawnEmblem('heal'), pace, 'light');
  sounds.heal();
  return MS.aside;
}

/** @param {DamageAction} action */
function stampsOf({ weak, down, repelled, report }) {
  const hits = report?.hits ?? 0;
  /** @type {[unknown, ...Stamp][]} */
  const stamps = [
    [hits > 1, 'hits', tn(hits, '{count} hit', '{count} hits')],
    [repelled, 'repel', t('Repel')],
    [weak, 'weak', t('Weak')],
    [report?.crits, 'critical', t('Critical')],
    [down, 'down', t('Down')],
  ];
  return stamps.filter(([earned]) => earned).map(([, ...stamp]) => stamp);
}

/**
 * @param {DamageAction} action
 * @param {number} pace
 */
function showDamage(action, pace) {
  const { caster, target, damage, attribute, element, weak, report } = action;
  if (damage < 0) return showHealing(action, pace);
  const heavy = Boolean(report?.crits) || weak || finishing;
  popUp(target, pace, attribute !== 'hp' ? 'sp' : heavy ? 'heavy' : 'harm', withUnit(number(damage), attribute), stampsOf(action));
  if (damage === 0) return MS.aside;
  strike(target, element ? elementEmblem(element) : drawnEmblem('true'), pace);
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
 * @param {MissAction} action
 * @param {number} pace
 */
function showMiss({ target, report }, pace) {
  popUp(target, pace, 'word', report?.blocked ? t('Blocked') : report?.resisted ? t('Resisted') : t('Miss'));
  sidestep(target, pace);
  sounds.miss();
  return MS.hit;
}

/**
 * @param {StatusAction} action
 * @param {number} pace
 */
function showStatus({ target, status, change }, pace) {
  const values = { status: translate(status) };
  if (change === 'applied') {
    popUp(target, pace, 'status', values.status);
    sounds.status();
  } else {
    popUp(target, pace, 'word', change === 'cured' ? t('{status} cured', values) : t('{status} ended', values));
  }
  return MS.aside;
}

/** @type {{[Kind in Action['kind']]?: (action: Action & {kind: Kind}, pace: number, scene: Scene) => number}} */
const SHOWS = {
  damage: showDamage,
  miss: showMiss,
  status: showStatus,
  overload({ target, element }, pace) {
    popUp(target, pace, 'status', t('Overload!'));
    strike(target, elementEmblem(element), pace);
    shake(5);
    sounds.hit(true);
    return MS.hit;
  },
  oncemore(_, pace) {
    banner(t('Once more!'), MS.onceMore / pace);
    sounds.onceMore();
    return MS.onceMore;
  },
  guard({ target }, pace) {
    popUp(target, pace, 'status', t('Guard'));
    strike(target, drawnEmblem('offhand'), pace);
    sounds.guard();
    return MS.hit;
  },
  baton({ target, bonus }, pace) {
    popUp(target, pace, 'heavy', `+${percent(bonus)}`, [['baton', t('Baton')]]);
    strike(target, drawnEmblem('star'), pace);
    hop(target, 1.4);
    sounds.baton(bonus / BONUS_PER_NOTE);
    return MS.heavy;
  },
  allout({ heroes }, pace, { participants }) {
    const length = unhurried(MS.allOut, pace);
    const foes = participants.flatMap((participant, index) => (isFoe(participant) && !participant.out ? index : []));
    allOutAttack(participants, heroes.filter((index) => participants[index]), foes, length / pace);
    const seconds = length / pace / 1000;
    sounds.allOut(seconds * CUT_IN_SHARE, seconds * (1 - CUT_IN_SHARE));
    return length;
  },
  say({ text }, pace) {
    sounds.speak();
    return unhurried(MS.speech + MS.letter * translate(text).length, pace);
  },
  summoned({ target }, pace) {
    // It is not drawn yet.
    setTimeout(() => {
      emerge(target, MS.arrival / pace);
      strike(target, drawnEmblem('hex'), pace);
      popUp(target, pace, 'status', t('Summoned!'));
    });
    sounds.summon();
    return MS.arrival;
  },
  transformed({ target, creature }, pace) {
    emerge(target, MS.arrival / pace);
    flash(0.8);
    shake(12);
    popUp(target, pace, 'status', translate(creature), [['form', t('New form')]]);
    sounds.transform();
    return MS.arrival + MS.hit;
  },
  loot({ target, item }, pace) {
    popUp(target, pace, 'status', translate(item), [['loot', t('Loot')]]);
    sounds.jackpot(0);
    return MS.heavy;
  },
  fizzle({ target }, pace) {
    popUp(target, pace, 'word', t('Fizzles'));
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
    popUp(action.target, pace, 'status', tn(action.gained, '+{count} die', '+{count} dice'));
    return MS.aside;
  },
};

/**
 * @param {Action} action
 * @param {number} pace
 * @param {Scene} scene
 * @returns {number}
 */
function show(action, pace, scene) {
  const known = /** @type {typeof show | undefined} */ (lookUp(SHOWS, action.kind));
  if (known) return known(action, pace, scene);
  const words = lookUp(ASIDES, action.kind);
  if (words) popUp(action.target, pace, 'word', translate(words));
  return MS.aside;
}

/** @type {Performer} */
export const performer = {
  opening(_, pace) {
    // The battlefield is not drawn yet.
    setTimeout(banner, 0, t('Fight!'), MS.opening / pace);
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
