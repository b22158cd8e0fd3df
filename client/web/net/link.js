// One WebSocket: requests with their replies, and whatever else the server sends.

const CONNECT_TIMEOUT_MS = 8000;
const PING_EVERY_MS = 15000;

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
export function offline(reason) {
  const message = reason === 'server_full' ? 'The server is full. Try again soon.' : 'The server cannot be reached.';
  return new Refusal({ code: 'offline', message });
}

/** @param {string} address HOST:PORT, or an http(s) URL */
export function socketUrl(address) {
  const url = /^(http|ws)s?:\/\//.test(address) ? address : `${location.protocol}//${address}`;
  return `${url.replace(/^http/, 'ws').replace(/\/+$/, '')}/ws`;
}

export class Link {
  closed = false;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Refusal) => void}>} */
  #waiting = new Map();
  /** @type {string[]} */
  #unsent = [];
  #lastId = 0;
  #heard = true;
  #byeReason = '';
  #socket;
  #timer;
  #onClose;

  /**
   * @param {string} address
   * @param {(message: any) => void} onMessage
   * @param {(reason: string) => void} onClose
   */
  constructor(address, onMessage, onClose) {
    this.address = address;
    this.#onClose = onClose;
    try {
      this.#socket = new WebSocket(socketUrl(address));
    } catch {
      throw offline();
    }
    this.#timer = setTimeout(() => this.close(), CONNECT_TIMEOUT_MS);
    this.#socket.onopen = () => {
      clearTimeout(this.#timer);
      this.#timer = setInterval(() => this.#checkPulse(), PING_EVERY_MS);
      for (const text of this.#unsent.splice(0)) this.#socket.send(text);
    };
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data), onMessage);
    this.#socket.onclose = (event) => {
      this.#byeReason ||= event.reason;
      this.close();
    };
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<any>} the `ok`
   */
  ask(type, fields) {
    if (this.closed) return Promise.reject(offline());
    const id = ++this.#lastId;
    const text = JSON.stringify({ type, id, ...fields });
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(text);
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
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

  /**
   * @param {any} message
   * @param {(message: any) => void} onMessage
   */
  #receive(message, onMessage) {
    this.#heard = true;
    if (message.type === 'bye') {
      this.#byeReason = message.reason;
      this.close();
    } else if (message.type === 'ok' || message.type === 'error') {
      // Replies come in order, so one without an id (the request was unreadable) is the oldest's.
      const id = message.id ?? this.#waiting.keys().next().value;
      const request = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (message.type === 'ok') request?.resolve(message);
      else request?.reject(new Refusal(message));
    } else {
      onMessage(message);
    }
  }

  // A page cannot see the server's pings, and a dead network closes nothing.
  #checkPulse() {
    if (!this.#heard) return this.close();
    this.#heard = false;
    this.ask('ping').catch(() => {});
  }
}
