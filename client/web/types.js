// The shapes that the server sends about a room; docs/protocol.md explains each field.

/** @import { Battle, Dice, Journey, JourneyOffer, Participant } from './game/types.js' */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} hero
 * @property {number} level
 * @property {number} xp
 * @property {number} xpnext
 * @property {string} presence
 * @property {boolean} auto
 * @property {Record<string, string>} equipment
 * @property {Dice} [dice]
 */

/** @typedef {{item: string, count: number, slot: string, description: string}} BagEntry */

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {string} phase
 * @property {number} host
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {boolean} public
 * @property {number} spectators
 * @property {number} turnseconds
 * @property {number} now
 * @property {number} suggested
 * @property {string} pack
 * @property {Seat[]} seats
 * @property {BagEntry[]} bag
 * @property {number} level
 * @property {number} owner
 * @property {number} claimat
 * @property {number} planned
 * @property {number} bans
 * @property {{name: string, difficulty: string}[]} cleared
 * @property {boolean} match
 * @property {number} startat
 */

/** @typedef {{room: Room, battle?: Battle, journey?: Journey}} State */
/** @typedef {{seat: number, name: string, text: string}} Chat */
/** @typedef {Chat & {kind: string}} News */
/** @typedef {{name: string, description: string, spells: string[]}} Hero */
/** @typedef {{heroes: Hero[], powerlevels: number[], journeys: JourneyOffer[], current?: boolean}} Offer */
/** @typedef {Offer & {password: boolean}} Hello */
/** @typedef {{code: string, host: string, players: number, open: boolean, locked: boolean, phase: string, level: number}} Listing */
/** @typedef {{replay: string, encounter: string, powerlevel: number, outcome: string, xp?: number, loot?: {item: string, count: number}[]}} PastBattle */
/** @typedef {{chat: Chat[], news: (News & {after: number})[], log: string[], battles: PastBattle[]}} History */

/**
 * @typedef {Participant & {attacks: {name: string, element: string, low: number, high: number}[],
 *   spells: {name: string, description: string, cost: string, level: number}[]}} Sheet
 */

export {};
