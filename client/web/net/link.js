// One WebSocket: requests with their replies, and whatever else the server sends.

import { redraw } from '../lib/redraw.js';
import { patched } from './patch.js';

/** A page cannot see the server's pings, and a dead network closes nothing: so it asks, and times the answers. */
const QUIET_MS = 10000;
const OVERDUE_MS = 2000;
const GIVE_UP_MS = 13000;
/** To ask one of these twice is to mean it twice. */
const REPEATABLE = ['room.chat', 'room.addbot', 'dice.roll', 'hello'];

/** A request that failed, with the server's error code or "offline". */
export class Refusal extends Error {
  /** @param {{code: string, message: string, address?: string}} reply */
  constructor({ code, message, address = '' }) {
    super(message);
    this.code = code;
    this.address = address;
  }
}

/** @param {string} [reason] of the server's `bye` */
export function offline(reason = '') {
  return new Refusal({ code: ['server_full', 'banned'].includes(reason) ? reason : 'offline', message: 'The server cannot be reached.' });
}

/** @param {string} address HOST:PORT, or an http(s) URL */
function socketUrl(address) {
  const url = /^(http|ws)s?:\/\//.test(address) ? address : `${location.protocol}//${address}`;
  return `${url.replace(/^http/, 'ws').replace(/\/+$/, '')}/ws`;
}

/** @typedef {{request: string, reply: Promise<any>, resolve: (reply: any) => void, reject: (error: Refusal) => void}} Question */

export class Link {
  closed = false;
  /** An answer should have come by now. */
  overdue = false;
  /** @type {Map<number, Question>} */
  #waiting = new Map();
  /** @type {string[]} */
  #unsent = [];
  /** What the next patch applies to. */
  #held = { seq: -1, state: {} };
  #lastId = 0;
  #byeReason = '';
  #timer = 0;
  #socket;
  #onMessage;
  #onClose;

  /**
   * @param {string} address
   * @param {(message: any) => void} onMessage gets a patch as the whole state that it leads to
   * @param {(reason: string) => void} onClose
   */
  constructor(address, onMessage, onClose) {
    this.address = address;
    this.#onMessage = onMessage;
    this.#onClose = onClose;
    try {
      this.#socket = new WebSocket(socketUrl(address));
    } catch {
      throw offline();
    }
    this.#socket.onopen = () => this.#unsent.splice(0).forEach((text) => this.#socket.send(text));
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => {
      this.#byeReason ||= event.reason;
      this.close();
    };
  }

  /**
   * A request that is still unanswered is not sent again, however often its button is pressed.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<any>} the `ok`
   */
  ask(type, fields) {
    if (this.closed) return Promise.reject(offline());
    const request = JSON.stringify({ type, ...fields });
    const latest = this.#waiting.get(this.#lastId);
    if (latest?.request === request && !REPEATABLE.includes(type)) return latest.reply;

    const id = ++this.#lastId;
    const text = JSON.stringify({ type, id, ...fields });
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(text);
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    const question = /** @type {Question} */ ({ request });
    question.reply = new Promise((resolve, reject) => Object.assign(question, { resolve, reject }));
    this.#waiting.set(id, question);
    if (this.#waiting.size === 1) this.#watch();
    return question.reply;
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    clearTimeout(this.#timer);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#onClose(this.#byeReason);
    for (const { reject } of this.#waiting.values()) reject(offline(this.#byeReason));
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === 'bye') {
      this.#byeReason = message.reason;
      return this.close();
    }
    if (message.type === 'ok' || message.type === 'error') this.#settle(message);
    this.#watch();
    if (message.type === 'state') this.#hold(message.seq, message.state);
    else if (message.type !== 'patch') this.#onMessage(message);
    else if (message.base === this.#held.seq) this.#hold(message.seq, patched(this.#held.state, message.patch));
    else this.ask('state.get').catch(() => {});
  }

  /** @param {any} reply */
  #settle(reply) {
    // Replies come in order, so one without an id (the request was unreadable) is the oldest's.
    const id = reply.id ?? this.#waiting.keys().next().value;
    const question = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (reply.type === 'ok') question?.resolve(reply);
    else question?.reject(new Refusal(reply));
  }

  /**
   * @param {number} seq
   * @param {object} state
   */
  #hold(seq, state) {
    this.#held = { seq, state };
    this.#onMessage({ type: 'state', state });
  }

  /** Starts the wait for the server's next word. */
  #watch() {
    clearTimeout(this.#timer);
    if (this.overdue) redraw();
    this.overdue = false;
    const worry = () => {
      this.overdue = true;
      this.#timer = setTimeout(() => this.close(), GIVE_UP_MS);
      redraw();
    };
    this.#timer = this.#waiting.size ? setTimeout(worry, OVERDUE_MS) : setTimeout(() => this.ask('ping').catch(() => {}), QUIET_MS);
  }
}
