// A place in a room that outlasts its links: it follows `moved`, and resumes after a drop.
// client.js builds on it what a game's author calls.

import { socketUrl } from './address.js';
import { RequestError, ended, offline } from './errors.js';
import { Link } from './link.js';
import { FINAL_REASONS, RequestMethods } from './methods.js';
import { PATIENCE_MS, retryDelay } from './retry.js';
import { Backlog } from './updates.js';

/** @import { HelloReply, Replies, Requests } from '../generated/protocol.js' */
/** @import { Code } from './errors.js' */
/** @import { Message } from './link.js' */

const MAX_HOPS = 4;
/** A dead node's rooms are adopted within 10 s. */
const ADOPTION_PATIENCE_MS = 20000;
const BACKLOG = 1000;
const ENTERING = ['room.create', 'room.join', 'room.quickjoin', 'room.resume'];
const PASSING_ERRORS = ['offline', 'moved', 'storage_failed', 'rate_limited', 'server_full'];

/**
 * What it takes to get back into a room.
 * @typedef {object} Place
 * @property {string} room
 * @property {string} token
 * @property {number} seat -1 for a spectator
 * @property {string} name the one that was asked for, or "" if the token came from elsewhere
 * @property {string} [key] if it was entered with another than the client's
 */

/**
 * @typedef {object} Options
 * @property {string} [key] leads back to this player's seat in any room; random by default
 * @property {string} [instance] tells this client's own dead connection from another's live one; random by default
 * @property {number} [patienceMs] how long the server may be out of reach; 60 s by default
 * @property {number} [backlog] how many unread updates are kept; 1,000 by default
 * @property {new (url: string) => unknown} [WebSocket]
 */

/**
 * @typedef {object} Events
 * @property {HelloReply} hello a new connection was greeted
 * @property {Place} arrive in the room, for the first time or again; its messages follow
 * @property {Message} message
 * @property {{home: boolean, reason: string}} disconnect `home`: from the address that the client was given
 * @property {void} status `reconnecting` or `overdue` has changed
 * @property {Code} end the place is lost
 */

function newSecret() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

export class Connection extends RequestMethods {
  /** @type {new (url: string) => unknown} the class of socket that a client uses, unless it is given another */
  static WebSocket = globalThis.WebSocket;
  /** @type {HelloReply | null} the server's latest answer to `hello` */
  greeting = null;
  /** @type {Place | null} */
  place = null;
  reconnecting = false;
  /** @protected @type {RequestError | null} why the place was lost, or that the client is closed */
  ending = null;
  /** @type {Link | null} */
  #link = null;
  /** @type {[Message, boolean][]} held back until the reply says which seat is ours */
  #early = [];
  /** @type {Map<string, Set<(value: any) => void>>} */
  #listeners = new Map();
  /** @type {Set<() => void>} */
  #sleepers = new Set();
  /** @type {(() => void)[]} */
  #watchers = [];
  #home;
  #instance;
  #Socket;

  /**
   * @param {string} address HOST:PORT, or a URL
   * @param {Options} [options]
   */
  constructor(address, { key = newSecret(), instance = newSecret(), patienceMs = PATIENCE_MS, backlog = BACKLOG, WebSocket } = {}) {
    super();
    this.#home = socketUrl(address);
    this.#instance = instance;
    this.#Socket = WebSocket ?? Connection.WebSocket;
    this.key = key;
    this.patienceMs = patienceMs;
    /** @protected */
    this.backlog = new Backlog(backlog);
  }

  /** Whether an answer should have come by now. */
  get overdue() {
    return this.#link?.overdue ?? false;
  }

  /**
   * @template {keyof Events} E
   * @param {E} event
   * @param {(value: Events[E]) => void} listener
   * @returns {() => void} stops the listening
   */
  on(event, listener) {
    const listeners = this.#listeners.get(event) ?? new Set();
    this.#listeners.set(event, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * Like `request`, but it fails with `offline` where that would wait or resend.
   * @template {keyof Requests} T
   * @param {T} type
   * @param {Requests[T]} [fields]
   * @returns {Promise<Replies[T]>}
   */
  async requestOnce(type, fields) {
    if (this.ending?.code === 'closed') throw this.ending;
    if (ENTERING.includes(type) && (!this.place || this.reconnecting)) return this.#enter(type, fields);
    if (this.reconnecting) throw offline('', true);
    if (type === 'room.peek') return this.#askOwner(type, fields);
    const link = this.#link ?? this.#connect(this.#home);
    const reply = await link.ask(type, fields).catch((error) => {
      if (error.code === 'moved') link.close();
      throw error;
    });
    if (type === 'room.sit' && this.place && 'token' in reply) Object.assign(this.place, { seat: reply.seat, token: reply.token });
    if (type === 'room.leave') this.#vacate(null);
    return reply;
  }

  /**
   * Returns to a place, and keeps trying. It settles on `arrive` or on `end`, and never fails.
   * @param {Place} place is kept up to date
   * @param {{insist: boolean}} manner only a player's own wish may take the seat from another client
   */
  async resume(place, { insist }) {
    if (place !== this.place) this.backlog.clear();
    Object.assign(this, { place, reconnecting: true, ending: null });
    this.#emit('status', undefined);
    const giveUpAt = Date.now() + this.patienceMs;
    for (let attempt = 0; this.place === place; attempt++) {
      const common = { room: place.room, key: place.key ?? this.key, yield: !insist };
      try {
        // A restart may void a spectator's token, and trying it would count against the whole address.
        const reply = await (place.seat < 0 && place.name
          ? this.#askOwner('room.join', { ...common, name: place.name, spectate: true })
          : this.#askOwner('room.resume', { ...common, token: place.token }));
        Object.assign(place, { seat: reply.seat, token: 'token' in reply ? reply.token : place.token });
        if (this.place === place && this.#link) return this.#arrive(place);
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        if (this.place === place && (!PASSING_ERRORS.includes(error.code) || Date.now() > giveUpAt)) return this.#end(error.code);
      }
      if (this.place === place) await this.backOff(attempt);
    }
  }

  /** Opens a connection to the client's own address, unless it has one or a place. */
  dial() {
    if (!this.#link && !this.place && this.ending?.code !== 'closed') this.#connect(this.#home);
  }

  /** Cuts every wait between two tries short, as when the network has come back. */
  retryNow() {
    this.#sleepers.forEach((wake) => wake());
  }

  /** Hangs up and forgets the place. The seat stays the player's, and the client can enter another room. */
  drop() {
    this.#vacate(null);
    this.backlog.clear();
    this.#hangUp();
  }

  /** Hangs up for good. The seat stays the player's, unless `roomLeave` was called first. */
  close() {
    this.#vacate(ended('closed'));
    this.#hangUp();
    this.retryNow();
  }

  /**
   * @protected
   * @param {number} attempt
   * @returns {Promise<void>}
   */
  backOff(attempt) {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, retryDelay(attempt));
      this.#sleepers.add(wake);
    });
  }

  /**
   * Settles when the state, the place or `reconnecting` has changed.
   * @protected
   * @returns {Promise<void>}
   */
  change() {
    return new Promise((resolve) => this.#watchers.push(resolve));
  }

  /**
   * @template {keyof Events} E
   * @param {E} event
   * @param {Events[E]} value
   */
  #emit(event, value) {
    for (const resolve of this.#watchers.splice(0)) resolve();
    for (const listener of [...(this.#listeners.get(event) ?? [])]) listener(value);
  }

  /**
   * @param {keyof Requests} type
   * @param {any} [fields]
   * @returns {Promise<any>}
   */
  async #enter(type, fields = {}) {
    if (this.place) this.drop();
    const giveUpAt = Date.now() + ADOPTION_PATIENCE_MS;
    for (let attempt = 0; ; attempt++) {
      try {
        const reply = await this.#askOwner(type, { ...fields, key: fields.key ?? this.key });
        const { room, seat, token = fields.token } = /** @type {Replies['room.join']} */ (reply);
        const place = { room, seat, token, name: fields.name ?? '', key: fields.key };
        this.backlog.clear();
        Object.assign(this, { place, ending: null });
        if (this.#link) this.#arrive(place);
        else await this.resume(place, { insist: false });
        return reply;
      } catch (error) {
        if (!(error instanceof RequestError) || error.code !== 'moved' || Date.now() > giveUpAt) throw error;
      }
      await this.backOff(attempt);
    }
  }

  /**
   * Asks the node that hosts a room. Fails with `moved` if that node cannot be reached; the next try
   * then starts from the client's own address again.
   * @template {keyof Requests} T
   * @param {T} type
   * @param {Requests[T]} [fields]
   */
  async #askOwner(type, fields) {
    const seated = this.place && !this.reconnecting;
    let url = this.#home;
    for (let hop = 0; hop < MAX_HOPS; hop++) {
      if (this.ending?.code === 'closed') throw this.ending;
      this.#early = [];
      let link;
      try {
        // The link that holds our seat must stay where it is.
        link = seated ? new Link(url, this.#Socket, { onMessage() {}, onOverdue() {}, onClose() {} }) : this.#connect(url);
        return await link.ask(type, fields);
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        if (error.code === 'offline' && hop > 0) break;
        if (error.code !== 'moved') throw error;
        url = socketUrl(error.address, this.#home.startsWith('wss'));
      } finally {
        if (seated) link?.close();
      }
    }
    throw new RequestError({ code: 'moved', message: 'The server that hosts this room cannot be reached.' });
  }

  /** @param {Place} place */
  #arrive(place) {
    this.reconnecting = false;
    this.#emit('arrive', place);
    for (const [message, afterGap] of this.#early.splice(0)) this.#receive(message, afterGap);
    this.#emit('status', undefined);
  }

  /** @param {RequestError | null} ending */
  #vacate(ending) {
    Object.assign(this, { place: null, reconnecting: false, ending: this.ending?.code === 'closed' ? this.ending : ending });
    this.#emit('status', undefined);
  }

  /** @param {Code} code */
  #end(code) {
    const { place } = this;
    this.#hangUp();
    // The listeners still see the place, and may leave it or take another.
    this.#emit('end', code);
    if (this.place === place) this.#vacate(ended(code));
  }

  #hangUp() {
    const link = this.#link;
    this.#link = null;
    link?.close();
  }

  /** @param {string} url */
  #connect(url) {
    if (this.#link?.url === url) return this.#link;
    this.#hangUp();
    /** @type {Link} */
    const link = new Link(url, this.#Socket, {
      onMessage: (message, afterGap) => this.#receive(message, afterGap),
      onOverdue: () => this.#emit('status', undefined),
      onClose: (reason) => this.#link === link && this.#closed(link, reason),
    });
    this.#link = link;
    link.ask('hello', { patches: true, news: true, instance: this.#instance }).then((hello) => {
      this.greeting = hello;
      this.#emit('hello', hello);
    }, () => {});
    return link;
  }

  /**
   * @param {Message} message
   * @param {boolean} afterGap
   */
  #receive(message, afterGap) {
    if ((!this.place || this.reconnecting) && message.type !== 'notice') return void this.#early.push([message, afterGap]);
    if (message.type === 'state') this.backlog.add(message.state, afterGap);
    this.#emit('message', message);
  }

  /**
   * @param {Link} link
   * @param {string} reason
   */
  #closed({ url }, reason) {
    this.#link = null;
    this.#emit('disconnect', { home: url === this.#home, reason });
    if (!this.place) return;
    if (FINAL_REASONS.includes(reason)) this.#end(/** @type {Code} */ (reason));
    else if (!this.reconnecting) this.resume(this.place, { insist: false });
  }
}
