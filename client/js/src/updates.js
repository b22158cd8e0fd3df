// The states that a client's owner has yet to look at.

/** @import { Action, Battle, State } from '../generated/protocol.js' */

/** @typedef {{state: State, shots: Action[][], missed: boolean}} Change */

/**
 * Two states that agree in this have no shot between them.
 * @param {Battle} [battle]
 */
function progress(battle) {
  return JSON.stringify(battle && [battle.seedhash, battle.turn, battle.outcome, battle.participants.map(({ dice }) => dice?.stacks)]);
}

export class Backlog {
  /** @type {State | null} */
  latest = null;
  /** @type {Change[]} */
  #changes = [];
  #limit;

  /** @param {number} limit */
  constructor(limit) {
    this.#limit = limit;
  }

  get isEmpty() {
    return this.#changes.length === 0;
  }

  /**
   * @param {State} state
   * @param {boolean} afterGap
   */
  add(state, afterGap) {
    const missed = afterGap && this.latest !== null && progress(this.latest.battle) !== progress(state.battle);
    this.latest = state;
    this.#changes.push({ state, shots: state.battle?.turns ?? [], missed });
    if (this.#changes.length <= this.#limit) return;
    const dropped = this.take();
    if (!this.isEmpty && (dropped?.missed || dropped?.shots.length)) this.#changes[0].missed = true;
  }

  take() {
    return this.#changes.shift();
  }

  clear() {
    this.latest = null;
    this.#changes = [];
  }
}

/**
 * Whether the battle waits for the player in this seat, for their own hero or for one that they command.
 * @param {State} state
 * @param {number} seat
 */
export function awaits({ room, battle }, seat) {
  if (!battle?.waiting || room.paused || seat < 0) return false;
  const open = battle.participants[battle.open].seat;
  return open === seat || room.seats.some((each) => each.seat === open && each.commander === seat);
}
