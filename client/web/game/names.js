// What to call a participant. The state's names are never translated, and neither is a player's own.

import { translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';

/** What tells foes or bots of one kind apart: "Goblin B", "Warden 2". */
const SUFFIX = /^( ([A-Z]{1,2}|\d+))?$/;

/**
 * @param {{name: string, creature: string, seat: number}} participant
 * @returns {[stem: string, suffix: string]}
 */
export function nameParts({ name, creature, seat }) {
  const suffix = name.slice(creature.length);
  if (name.startsWith(creature) && SUFFIX.test(suffix)) return [translate(creature), suffix];
  return [seat < 0 ? translate(name) : name, ''];
}

/** @param {{name: string, creature: string, seat: number}} participant */
export function nameOf(participant) {
  return nameParts(participant).join('');
}

/** @param {{name: string, hero: string, seat: number}} seat */
export function seatName({ name, hero, seat }) {
  return nameOf({ name, creature: hero, seat });
}

/** @param {string} name of a status, which may be an ailment, a property or the spell that gave it */
export function statusEntry(name) {
  return catalog.find('ailments', name) ?? catalog.find('properties', name) ?? catalog.find('spells', name);
}
