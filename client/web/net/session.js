// A place in a room that outlasts its connections: it follows `moved`, resumes after a drop and
// sends an unanswered choice again. Outside a room it keeps a line to the page's own server.

import { redraw } from '../lib/redraw.js';
import { catalog } from './catalog.js';
import { browserKey, tabId } from './keys.js';
import { Link, Refusal, offline } from './link.js';

/** @import { Hello, Offer } from '../types.js' */
/** @import { Ticket } from './tickets.js' */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const MAX_HOPS = 4;
/** A dead node's rooms are adopted within 10 s. */
const ADOPTION_PATIENCE_MS = 20000;
/** Coming back after one of these would fight another window, the host or the operator. */
const FINAL_REASONS = ['replaced', 'kicked', 'room_closed', 'banned'];
const PASSING_ERRORS = ['offline', 'moved', 'storage_failed', 'rate_limited', 'server_full'];

/**
 * @typedef {object} Listener
 * @property {() => void} onHello
 * @property {() => void} onArrive in the room, for the first time or again; its messages follow
 * @property {(message: any) => void} onMessage
 * @property {(reason: string) => void} onEnd the visit is over: a `bye` reason or an error code
 */

export class Session {
  /** @type {Hello | null} */
  hello = null;
  /** @type {Ticket | null} */
  ticket = null;
  reconnecting = false;
  /** @type {Refusal | null} why the page's own server does not answer */
  outage = null;
  /** @type {Offer | null} */
  #offer = null;
  #pack = '';
  /** @type {Link | null} */
  #link = null;
  /** @type {object[]} held back until the reply says which seat is ours */
  #early = [];
  /** @type {(() => void)[]} */
  #whenBack = [];
  /** @type {Set<() => void>} */
  #sleepers = new Set();
  #redials = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const wake = () => this.#sleepers.forEach((sleeper) => sleeper());
    addEventListener('online', wake);
    document.addEventListener('visibilitychange', wake);
  }

  get overdue() {
    return this.#link?.overdue ?? false;
  }

  /** The heroes and fights of this room, which may be kept on an older pack than the server's. */
  get offer() {
    return this.#offer ?? this.hello;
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
        const { room, token, seat } = await this.askOwner(type, { key: browserKey, ...fields });
        this.ticket = { room, token, seat, name: fields.name, hero: '' };
        return this.#arrive();
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== 'moved' || Date.now() > giveUpAt) throw error;
      }
      await this.#backOff(attempt);
    }
  }

  /**
   * Keeps trying until the server lets us in or says why not.
   * @param {Ticket} ticket
   * @param {{insist: boolean}} manner only a player's own press may take the seat from another window
   */
  async resume(ticket, { insist }) {
    this.ticket = ticket;
    this.reconnecting = true;
    redraw();
    const { room, name } = ticket;
    for (let attempt = 0; this.ticket === ticket; attempt++) {
      try {
        // A restart voids a spectator's token, and trying it would count against the whole address.
        const { seat, token = ticket.token } = await (ticket.seat < 0 && name
          ? this.askOwner('room.join', { room, name, key: browserKey, spectate: true, yield: !insist })
          : this.askOwner('room.resume', { room, token: ticket.token, yield: !insist }));
        Object.assign(ticket, { seat, token });
        if (this.ticket === ticket && this.#link) return this.#arrive();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (this.ticket === ticket && !PASSING_ERRORS.includes(error.code)) return this.#listener.onEnd(error.code);
      }
      await this.#backOff(attempt);
    }
  }

  /** Hangs up, and dials the page's own server. The seat stays ours unless room.leave was sent first. */
  drop() {
    this.ticket = this.#offer = null;
    this.#stopWaiting();
    this.#hangUp();
    this.dial();
  }

  dial() {
    if (!this.#link && !this.ticket && this.outage?.code !== 'banned') this.#connect(location.host);
  }

  /**
   * Asks the node that hosts the room. Fails with "moved" if that node cannot be reached; the next
   * try then starts from the page's own address again.
   * @param {string} type
   * @param {object} fields
   */
  async askOwner(type, fields) {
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

  #arrive() {
    this.#pack = '';
    this.#stopWaiting();
    this.#listener.onArrive();
    for (const message of this.#early.splice(0)) this.#receive(message);
    redraw();
  }

  #stopWaiting() {
    this.reconnecting = false;
    for (const resume of this.#whenBack.splice(0)) resume();
  }

  #hangUp() {
    const link = this.#link;
    this.#link = null;
    link?.close();
  }

  /** @param {string} address */
  #connect(address) {
    if (this.#link?.address === address) return this.#link;
    this.#hangUp();
    /** @type {Link} */
    const link = new Link(address, (message) => this.#receive(message), (reason) => this.#link === link && this.#closed(link, reason));
    this.#link = link;
    link.ask('hello', { patches: true, news: true, instance: tabId }).then((hello) => {
      Object.assign(this, { hello, outage: null });
      this.#redials = 0;
      this.#listener.onHello();
      redraw();
    }, () => {});
    return link;
  }

  /** @param {any} message */
  #receive(message) {
    const seated = this.ticket && !this.reconnecting;
    if (!seated && message.type !== 'notice') return void this.#early.push(message);
    if (message.type === 'state' && message.state.room.pack !== this.#pack) this.#learnPack(message.state.room.pack);
    this.#listener.onMessage(message);
  }

  /** @param {string} pack */
  #learnPack(pack) {
    this.#pack = pack;
    this.ask('room.pack').then((offer) => {
      this.#offer = offer;
      catalog.load(offer.current ? '' : offer.hash);
      redraw();
    }, () => {});
  }

  /**
   * @param {Link} link
   * @param {string} reason
   */
  #closed({ address }, reason) {
    this.#link = null;
    if (address === location.host) this.outage = offline(reason);
    redraw();
    if (!this.ticket) this.#backOff(this.#redials++).then(() => this.dial());
    else if (FINAL_REASONS.includes(reason)) this.#listener.onEnd(reason);
    else if (!this.reconnecting) this.resume(this.ticket, { insist: false });
  }

  /** @param {number} attempt */
  #backOff(attempt) {
    const longest = Math.min(FIRST_RETRY_MS * 2 ** attempt, LONGEST_RETRY_MS);
    return new Promise((resolve) => {
      const wake = () => resolve(this.#sleepers.delete(wake));
      this.#sleepers.add(wake);
      // Spread out, so that a restarted server is not hit by everyone at once.
      setTimeout(wake, longest * (0.5 + Math.random() / 2));
    });
  }
}
