// What one action changes on screen. The next dump has the last word; this only fills the time between.

import { lookUp } from '../lib/text.js';
import { mark, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';

/** @import { Action, Battle, Participant } from '../../js/generated/protocol.js' */

/** @typedef {Action[]} Shot actions that are shown together */
/**
 * What the battlefield draws: a live battle, or a step of a replay.
 * @typedef {Pick<Battle, 'seedhash' | 'encounter' | 'powerlevel' | 'round' | 'open' | 'order' | 'outcome' | 'participants' | 'turns'>} Scene
 */

export const STATUS_LISTS = /** @type {const} */ (['attackstatus', 'defendstatus', 'dodgestatus', 'turnstatus', 'properties']);
/** For an entry whose duration the next dump will tell. */
const UNKNOWN_TURNS = 0;
const MAX_GUESSED_STATUSES = 64;
/** Whoever casts one of these is taking a turn. */
const DEEDS = ['damage', 'miss', 'pass', 'guard', 'baton', 'allout'];
const OWN_DOINGS = ['getup', 'skip', 'pass', 'oncemore', 'guard'];
const OUTCOMES = { victory: mark('Victory'), defeat: mark('Defeat'), draw: mark('Draw') };

/**
 * @param {string} outcome
 * @returns {string} "" for a battle that is not over
 */
export function outcomeWord(outcome) {
  return translate(lookUp(OUTCOMES, outcome));
}

/**
 * @param {Shot} shot
 * @returns {number} whose turn it belongs to; -1 if it does not say
 */
export function actorOf([first]) {
  if (!first || first.kind === 'dice') return -1;
  return OWN_DOINGS.includes(first.kind) ? first.target : first.caster;
}

/**
 * @param {Shot[]} shots
 * @returns {number[]} whose turns they show, in order
 */
export function actorsOf(shots) {
  return shots.map(actorOf).filter((actor) => actor >= 0).filter((actor, place, all) => actor !== all[place - 1]);
}

/** @param {Participant} participant */
export function isFoe({ seat, side }) {
  return seat < 0 && side !== 'party';
}

/**
 * @param {Pick<Participant, 'resistances'>} participant
 * @param {string} element
 * @returns {'weak' | 'resists' | 'immune' | ''}
 */
export function affinity(participant, element) {
  const percent = lookUp(participant.resistances, element) ?? 100;
  if (percent >= catalog.rules.weakness) return 'weak';
  if (percent <= 0) return 'immune';
  return percent < 100 ? 'resists' : '';
}

/**
 * @param {Participant} target
 * @param {{status: string, change: string}} action
 */
function changeStatus(target, { status, change }) {
  if (change !== 'applied') {
    for (const list of STATUS_LISTS) target[list] = target[list].filter(({ name }) => name !== status);
    if (target.status === status) target.status = '';
    return;
  }
  if (catalog.find('ailments', status)) target.status = status;
  const known = STATUS_LISTS.some((list) => target[list].some(({ name }) => name === status));
  if (!known && target.turnstatus.length < MAX_GUESSED_STATUSES) {
    target.turnstatus.push({ name: status, turns: UNKNOWN_TURNS });
  }
}

/**
 * @param {Participant[]} participants
 * @param {Participant} actor
 */
function beginTurn(participants, actor) {
  actor.guarding = actor.steady = false;
  for (const other of participants) if (other !== actor) other.baton = 0;
}

/**
 * @param {Participant} later as the next dump has it
 * @returns {Participant} as it came on the battlefield
 */
function newcomer(later) {
  return { ...structuredClone(later), hp: later.maxhp, out: '', down: false, steady: false, buildup: {} };
}

/**
 * @param {Participant[]} participants
 * @param {Action} action
 * @param {Participant[]} later as the next dump has them, which is all that is known of a summon or a new form
 */
export function applyAction(participants, action, later) {
  const arrived = later[action.target];
  if (action.kind === 'summoned' && arrived && action.target === participants.length) participants.push(newcomer(arrived));
  const target = participants[action.target];
  const actor = action.kind === 'pass' || action.kind === 'guard' ? target : participants[action.caster];
  if (actor && DEEDS.includes(action.kind)) beginTurn(participants, actor);
  const spender = participants[action.caster]?.dice;
  if (spender && 'report' in action && action.report) spender.stacks = Math.max(0, spender.stacks - action.report.stacks);
  if (!target) return;
  switch (action.kind) {
    case 'damage':
      target[action.attribute] = action.left;
      target.down ||= action.down;
      break;
    case 'status':
      changeStatus(target, action);
      break;
    case 'overload':
      delete target.buildup[action.element];
      break;
    case 'getup':
      Object.assign(target, { down: false, steady: true });
      break;
    case 'guard':
      target.guarding = true;
      break;
    case 'baton':
      beginTurn(participants, target);
      target.baton = action.bonus;
      break;
    case 'transformed': {
      const { name, resistances } = arrived ?? target;
      Object.assign(target, { name, resistances, creature: action.creature, hp: action.left, maxhp: action.maxhp });
      break;
    }
    case 'eliminated':
    case 'fled':
      Object.assign(target, { out: action.kind, down: false, steady: false, guarding: false, status: '', buildup: {} });
      for (const list of STATUS_LISTS) target[list] = target[list].filter(({ turns }) => turns < 0);
      break;
    case 'revived':
      Object.assign(target, { out: '', hp: action.left });
      break;
    case 'dice':
      if (target.dice) target.dice.stacks = action.stacks;
      break;
  }
}

/**
 * A battle's first dump comes after the foes' opening moves. This is the scene before them.
 * @template {Scene} T
 * @param {T} first
 * @returns {T}
 */
export function rewind(first) {
  const scene = { ...first, round: 1, open: -1, outcome: '', participants: structuredClone(first.participants) };
  for (const action of first.turns.flat().reverse()) {
    const target = scene.participants[action.target];
    if (!target) continue;
    Object.assign(target, { out: '', down: false, steady: false, guarding: false, baton: 0 });
    if (action.kind === 'summoned') scene.participants.length = action.target;
    if (action.kind === 'transformed') target.creature = action.from;
    if (action.kind === 'status') changeStatus(target, { ...action, change: 'ended' });
    if (action.kind === 'dice' && target.dice) target.dice.stacks = action.stacks - action.gained;
    if (action.kind === 'damage' && action.attribute === 'hp') {
      Object.assign(target, { hp: Math.min(target.maxhp, action.left + action.damage), buildup: {} });
    }
  }
  return scene;
}
