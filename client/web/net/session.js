// A place in a room that outlasts its connections: it follows `moved`, resumes after a drop and
// sends an unanswered choice again.

import { Link, Refusal, offline } from './link.js';

/** @import { Chat, Hello, State, Ticket } from '../types.js' */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const MAX_HOPS = 4;
/** A dead node's rooms are adopted within 10 s. */
const ADOPTION_PATIENCE_MS = 20000;
/** Coming back after one of these would fight another window, or the host, for the seat. */
const FINAL_REASONS = ['replaced', 'kicked', 'room_closed'];
const PASSING_ERRORS = ['offline', 'moved', 'storage_failed', 'rate_limited', 'server_full'];

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} onState
 * @property {(chat: Chat) => void} onChat
 * @property {(reason: string) => void} onEnd the seat is gone: a `bye` reason or an error code
 * @property {() => void} onChange
 */

export class Session {
  /** @type {Hello | null} */
  hello = null;
  /** @type {Ticket | null} */
  ticket = null;
  reconnecting = false;
  /** @type {Link | null} */
  #link = null;
  /** @type {State[]} held back until the reply says which seat is ours */
  #early = [];
  /** @type {(() => void)[]} */
  #whenBack = [];
  #wake = () => {};
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener('online', () => this.#wake());
    document.addEventListener('visibilitychange', () => this.#wake());
  }

  get overdue() {
    return this.#link?.overdue ?? false;
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  async ask(type, fields) {
    if (this.reconnecting) throw offline();
    return (this.#link ?? this.#connect(location.host)).ask(type, fields);
  }

  /** @param {{turn: number}} choice its `turn` makes sending it twice harmless */
  async act(choice) {
    const { ticket } = this;
    while (ticket && this.ticket === ticket) {
      try {
        return await this.ask('battle.act', choice);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === 'moved') this.#link?.close();
        else if (error.code !== 'offline') throw error;
        if (this.reconnecting) await new Promise((resolve) => this.#whenBack.push(() => resolve(null)));
      }
    }
  }

  /**
   * @param {string} type room.create, room.join or room.quickjoin
   * @param {{name: string, [field: string]: unknown}} fields
   */
  async enter(type, fields) {
    const giveUpAt = Date.now() + ADOPTION_PATIENCE_MS;
    for (let attempt = 0; ; attempt++) {
      try {
        const { room, token, seat } = await this.#askOwner(type, fields);
        this.ticket = { room, token, seat, name: fields.name, hero: '' };
        return this.#arrive();
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== 'moved' || Date.now() > giveUpAt) throw error;
      }
      await this.#backOff(attempt);
    }
  }

  /**
   * Keeps trying until the server lets us in or says that the seat is gone.
   * @param {Ticket} ticket
   */
  async resume(ticket) {
    this.ticket = ticket;
    this.reconnecting = true;
    this.#listener.onChange();
    for (let attempt = 0; this.ticket === ticket; attempt++) {
      try {
        ticket.seat = (await this.#askOwner('room.resume', { room: ticket.room, token: ticket.token })).seat;
        if (this.ticket === ticket && this.#link) return this.#arrive();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (this.ticket === ticket && !PASSING_ERRORS.includes(error.code)) return this.#end(error.code);
      }
      await this.#backOff(attempt);
    }
  }

  /** Learns the pack's heroes and powerlevels. */
  greet() {
    this.#link?.ask('hello', { patches: true }).then((hello) => {
      this.hello = hello;
      this.#listener.onChange();
    }, () => {});
  }

  /** Hangs up. The seat stays ours unless room.leave was sent first. */
  drop() {
    this.ticket = null;
    this.#link?.close();
    this.#stopWaiting();
  }

  #arrive() {
    this.#stopWaiting();
    for (const state of this.#early.splice(0)) this.#listener.onState(state);
    this.#listener.onChange();
  }

  #stopWaiting() {
    this.reconnecting = false;
    for (const resume of this.#whenBack.splice(0)) resume();
  }

  /** @param {string} reason */
  #end(reason) {
    this.#listener.onEnd(reason);
    this.drop();
  }

  /**
   * Asks the node that hosts the room. Fails with "moved" if that node cannot be reached; the next
   * try then starts from the page's own address again.
   * @param {string} type
   * @param {object} fields
   */
  async #askOwner(type, fields) {
    let address = location.host;
    for (let hop = 0; hop < MAX_HOPS; hop++) {
      try {
        this.#early = [];
        return await this.#connect(address).ask(type, fields);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === 'offline' && hop > 0) break;
        if (error.code !== 'moved') throw error;
        address = error.address;
      }
    }
    throw new Refusal({ code: 'moved', message: 'The server that hosts this room cannot be reached.' });
  }

  /** @param {string} address */
  #connect(address) {
    if (this.#link?.address === address) return this.#link;
    this.#link?.close();
    const link = new Link(address, (message) => this.#receive(message), (reason) => this.#closed(reason));
    this.#link = link;
    this.greet();
    return link;
  }

  /** @param {any} message */
  #receive(message) {
    const seated = this.ticket && !this.reconnecting;
    if (message.type === 'state' && seated) this.#listener.onState(message.state);
    else if (message.type === 'state') this.#early.push(message.state);
    else if (message.type === 'chat') this.#listener.onChat(message);
  }

  /** @param {string} reason */
  #closed(reason) {
    this.#link = null;
    if (!this.ticket) return;
    if (FINAL_REASONS.includes(reason)) this.#end(reason);
    else if (!this.reconnecting) this.resume(this.ticket);
  }

  /** @param {number} attempt */
  #backOff(attempt) {
    const longest = Math.min(FIRST_RETRY_MS * 2 ** attempt, LONGEST_RETRY_MS);
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
      // Spread out, so that a restarted server is not hit by everyone at once.
      setTimeout(resolve, longest * (0.5 + Math.random() / 2));
    });
  }
}
