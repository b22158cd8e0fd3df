// What a game's author calls: requests that survive a drop, and the room's updates in order.

import { socketUrl } from './address.js';
import { Connection } from './connection.js';
import { RequestError } from './errors.js';
import { REPEATABLE } from './methods.js';
import { awaits } from './updates.js';

/** @import { Action, Option, Replies, Requests, State } from '../generated/protocol.js' */
/** @import { Options } from './connection.js' */

/** The turn went by, perhaps by the first copy of our own request. */
const OVERTAKEN = ['stale_turn', 'wrong_phase'];

/**
 * @typedef {object} Update
 * @property {State} state
 * @property {Action[][]} shots what has happened since the update before, to be shown in order
 * @property {boolean} missed some shots before these are lost, so draw `state` afresh
 * @property {boolean} myTurn the battle waits for this client, and no later update is waiting
 * @property {(option: Option | 'auto', target?: number | string) => Promise<boolean>} choose
 *   plays this update's turn, on the option's first target by default; false if the turn had passed
 */

export class Client extends Connection {
  /** The room's latest state. A state is never changed, but replaced. */
  get state() {
    if (!this.backlog.latest) throw new RequestError({ code: 'not_in_room', message: 'Create or join a room first.' });
    return this.backlog.latest;
  }

  /** Whether the battle waits for this client, for its own hero or for one that it commands. */
  get myTurn() {
    return Boolean(this.place && this.backlog.latest && awaits(this.backlog.latest, this.place.seat));
  }

  /**
   * Waits while the client reconnects. If the connection drops before the reply, a request that is
   * safe to repeat is sent again, and any other fails with `offline`.
   * @template {keyof Requests} T
   * @param {T} type
   * @param {Requests[T]} [fields]
   * @returns {Promise<Replies[T]>}
   */
  async request(type, fields) {
    const guarded = this.#guard(type, fields);
    const { place } = this;
    let giveUpAt = Infinity;
    let mayHaveCounted = false;
    for (let attempt = 0; ; attempt++) {
      while (this.reconnecting) await this.change();
      if (place && this.place !== place) throw this.ending ?? new RequestError({ code: 'not_in_room', message: 'The client has left the room.' });
      try {
        return await this.requestOnce(type, guarded);
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        if (mayHaveCounted && OVERTAKEN.includes(error.code)) return /** @type {Replies[T]} */ ({ type: 'ok' });
        if (this.ending && (place || this.ending.code === 'closed')) throw this.ending;
        const inDoubt = error.code === 'offline' && !error.unsent;
        const mayRetry = error.code === 'offline' ? !inDoubt || REPEATABLE.includes(type) : error.code === 'moved' && this.reconnecting;
        giveUpAt = Math.min(giveUpAt, Date.now() + this.patienceMs);
        if (!mayRetry || Date.now() > giveUpAt) throw error;
        mayHaveCounted ||= inDoubt && (type === 'battle.act' || type === 'journey.vote');
      }
      if (!this.reconnecting) await this.backOff(attempt);
    }
  }

  /**
   * Every state since the room was entered, each once and in order. It ends when the client leaves or
   * is closed, and throws if the place is lost.
   * @returns {AsyncGenerator<Update, void, void>}
   */
  async *updates() {
    for (;;) {
      const change = this.backlog.take();
      if (change) {
        const turn = change.state.battle?.turn;
        yield { ...change, myTurn: this.backlog.isEmpty && this.myTurn, choose: (option, target) => this.#choose(turn, option, target) };
      } else if (this.place) await this.change();
      else if (this.ending && this.ending.code !== 'closed') throw this.ending;
      else return;
    }
  }

  /**
   * Waits until the latest state passes a test, and takes nothing from `updates`.
   * @param {(state: State) => unknown} test
   */
  async until(test) {
    while (this.reconnecting || !test(this.state)) {
      if (!this.place) throw this.ending ?? new RequestError({ code: 'not_in_room', message: 'The client has left the room.' });
      await this.change();
    }
    return this.state;
  }

  /**
   * @param {number | undefined} turn
   * @param {Option | 'auto'} option
   * @param {number | string} [target]
   */
  async #choose(turn, option, target) {
    const { action, spellindex, item, targets = [] } = option === 'auto' ? /** @type {Partial<Option>} */ ({}) : option;
    try {
      await this.battleAct({ action: action ?? 'auto', spellindex, item, targetindex: target ?? targets[0], turn });
      return true;
    } catch (error) {
      if (error instanceof RequestError && OVERTAKEN.includes(error.code)) return false;
      throw error;
    }
  }

  /**
   * Ties a move or a vote to the present turn or stop, so that a second copy cannot count.
   * @param {keyof Requests} type
   * @param {any} fields
   */
  #guard(type, fields) {
    const state = this.backlog.latest;
    if (type === 'battle.act') return { ...fields, turn: fields?.turn ?? state?.battle?.turn };
    if (type === 'journey.vote') return { ...fields, stop: fields?.stop ?? state?.journey?.stop };
    return fields;
  }
}

/**
 * Connects to a server. It fails at once with `offline` if there is none.
 * @param {string} address HOST:PORT, or a URL such as https://game.example
 * @param {Options} [options]
 */
export async function connect(address, options) {
  const client = new Client(address, options);
  await client.requestOnce('ping').catch((error) => {
    client.close();
    throw error.code === 'offline' ? new RequestError({ code: 'offline', message: `No server answers at ${socketUrl(address)}.`, unsent: true }) : error;
  });
  return client;
}
