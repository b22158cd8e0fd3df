// One WebSocket: requests with their replies, and whatever else the server sends.

import { RequestError, offline } from './errors.js';
import { patched } from './patch.js';

/** @import { Replies, Requests, ServerMessage, State } from '../generated/protocol.js' */

/** A page cannot see the server's pings, and a dead network closes nothing: so it asks, and times the answers. */
const QUIET_MS = 10000;
const OVERDUE_MS = 2000;
const GIVE_UP_MS = 13000;
const CONNECTING = 0;
const OPEN = 1;

/**
 * All that the server sends unasked, with a patch as the whole state that it leads to.
 * @typedef {Exclude<ServerMessage, {type: 'ok' | 'error' | 'patch' | 'bye'}>} Message
 */

/**
 * @typedef {object} LinkListener
 * @property {(message: Message, afterGap: boolean) => void} onMessage `afterGap`: states before this one may be missing
 * @property {() => void} onOverdue `overdue` has changed
 * @property {(reason: string) => void} onClose
 */

/** @typedef {{text: string, sent: boolean, resolve: (reply: any) => void, reject: (error: RequestError) => void}} Question */

export class Link {
  closed = false;
  /** An answer should have come by now. */
  overdue = false;
  /** @type {Map<number, Question>} */
  #waiting = new Map();
  /** @type {{seq: number, state: State} | null} what the next patch applies to */
  #held = null;
  #lastId = 0;
  #byeReason = '';
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #socket;
  #listener;

  /**
   * @param {string} url
   * @param {new (url: string) => any} Socket a class like the browser's WebSocket
   * @param {LinkListener} listener
   */
  constructor(url, Socket, listener) {
    this.url = url;
    this.#listener = listener;
    try {
      this.#socket = new Socket(url);
    } catch (error) {
      throw new RequestError({ code: 'offline', message: `${url} cannot be opened: ${error}`, unsent: true });
    }
    this.#socket.onopen = () => this.#waiting.forEach((question) => this.#send(question));
    this.#socket.onmessage = (/** @type {{data: string}} */ event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (/** @type {{reason: string}} */ event) => {
      this.#byeReason ||= event.reason;
      this.close();
    };
    // A close follows every error, but Node throws an error that nobody listens for.
    this.#socket.onerror = () => {};
  }

  /**
   * @template {keyof Requests} T
   * @param {T} type
   * @param {Requests[T]} [fields]
   * @returns {Promise<Replies[T]>}
   */
  ask(type, fields) {
    return new Promise((resolve, reject) => {
      if (this.closed) return reject(offline('', true));
      const question = { text: JSON.stringify({ ...fields, type, id: this.#lastId + 1 }), sent: false, resolve, reject };
      this.#waiting.set(++this.#lastId, question);
      this.#send(question);
      if (this.#waiting.size === 1) this.#watch();
    });
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    clearTimeout(this.#timer);
    const socket = this.#socket;
    socket.onopen = socket.onmessage = socket.onclose = null;
    // Node would stay alive for half a minute, waiting for a dead server to say goodbye.
    if (socket.terminate && (this.overdue || socket.readyState === CONNECTING)) socket.terminate();
    else socket.close();
    this.#listener.onClose(this.#byeReason);
    for (const { reject, sent } of this.#waiting.values()) reject(offline(this.#byeReason, !sent));
  }

  /** @param {Question} question */
  #send(question) {
    if (this.#socket.readyState !== OPEN) return;
    question.sent = true;
    this.#socket.send(question.text);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === 'bye') {
      this.#byeReason = message.reason;
      return this.close();
    }
    if (message.type === 'ok' || message.type === 'error') {
      // Replies come in order, so one without an id (the request was unreadable) is the oldest's.
      const id = Number(message.id ?? this.#waiting.keys().next().value);
      const question = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (message.type === 'ok') question?.resolve(message);
      else question?.reject(new RequestError(message));
      return this.#watch();
    }
    this.#watch();
    if (message.type === 'state') this.#hold(message.seq, message.state);
    else if (message.type !== 'patch') this.#listener.onMessage(message, false);
    else if (message.base === this.#held?.seq) this.#hold(message.seq, patched(this.#held.state, message.patch));
    else {
      this.#held = null;
      this.ask('state.get').catch(() => {});
    }
  }

  /**
   * @param {number} seq
   * @param {State} state
   */
  #hold(seq, state) {
    const afterGap = !this.#held;
    this.#held = { seq, state };
    this.#listener.onMessage({ type: 'state', seq, state }, afterGap);
  }

  /** Starts the wait for the server's next word. */
  #watch() {
    clearTimeout(this.#timer);
    this.#setOverdue(false);
    const worry = () => {
      this.#timer = setTimeout(() => this.close(), GIVE_UP_MS);
      this.#setOverdue(true);
    };
    this.#timer = this.#waiting.size ? setTimeout(worry, OVERDUE_MS) : setTimeout(() => this.ask('ping').catch(() => {}), QUIET_MS);
  }

  /** @param {boolean} overdue */
  #setOverdue(overdue) {
    if (overdue === this.overdue) return;
    this.overdue = overdue;
    this.#listener.onOverdue();
  }
}
