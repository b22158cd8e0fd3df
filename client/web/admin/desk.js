// What the operator's page knows, and what it can do.

import { call, hasToken, keepToken, Refusal } from './api.js';
import { Load } from './load.js';

/** @typedef {{page: number, more: boolean}} Pages */

const REFRESH_MS = 2000;
const TYPING_MS = 250;
const PARTIAL = 'A node of the cluster did not answer, and is left out.';

export class Desk {
  signedIn = false;
  load = new Load();
  name = '';
  /** @type {import('./api.js').ListedRoom[]} */
  rooms = [];
  roomPages = { page: 0, more: false };
  /** @type {import('./api.js').Ban[]} */
  bans = [];
  banPages = { page: 0, more: false };
  /** @type {import('./api.js').Room | null} the one that is open */
  room = null;
  /** @type {import('../lib/dom.js').Child[] | null} */
  question = null;
  link = '';
  /** How the last action went. */
  said = '';
  failed = false;
  /** Why the page is not up to date. */
  trouble = '';

  #draw;
  #acting = false;
  #refreshes = 0;
  #timer = 0;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  async refresh() {
    const mine = this.#refreshIn(null);
    if (!hasToken()) return this.#draw();
    try {
      // First and alone, so that a wrong token counts as one guess.
      const status = await call('GET', 'status');
      const [rooms, bans] = await Promise.all([
        call('GET', `rooms?${new URLSearchParams({ name: this.name, page: String(this.roomPages.page) })}`),
        call('GET', `bans?page=${this.banPages.page}`).catch(() => ({ bans: this.bans, more: false })),
      ]);
      if (mine !== this.#refreshes) return;
      this.load.take(status.nodes);
      [this.rooms, this.roomPages.more, this.bans, this.banPages.more] = [rooms.rooms, rooms.more, bans.bans, bans.more];
      [this.signedIn, this.trouble] = [true, status.partial || rooms.partial ? PARTIAL : ''];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (mine !== this.#refreshes) return;
      if (error.code === 'unauthorized') return this.signOut('That is not the server’s API token.');
      if (error.code === 'rate_limited' && !this.signedIn) return this.signOut(error.message);
      this.trouble = error.message;
    }
    this.#refreshIn(REFRESH_MS);
    this.#draw();
  }

  /**
   * Also voids the refresh that is under way.
   * @param {number | null} delayMs
   */
  #refreshIn(delayMs) {
    clearTimeout(this.#timer);
    if (delayMs !== null) this.#timer = setTimeout(() => this.refresh(), delayMs);
    return ++this.#refreshes;
  }

  /** @param {() => Promise<string>} action gives what to say */
  async #act(action) {
    if (this.#acting) return;
    this.#acting = true;
    try {
      [this.said, this.failed, this.question] = [await action(), false, null];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [this.said, this.failed] = [error.message, true];
    } finally {
      this.#acting = false;
    }
    this.#draw();
    this.#refreshIn(0);
  }

  /** @param {string} token */
  signIn(token) {
    keepToken(token);
    this.#refreshIn(TYPING_MS);
  }

  /** @param {string} why */
  signOut(why) {
    keepToken(null);
    this.#refreshIn(null);
    [this.signedIn, this.trouble, this.said, this.name, this.room] = [false, why, '', '', null];
    this.#draw();
  }

  /** @param {string} name */
  search(name) {
    [this.name, this.roomPages.page] = [name, 0];
    this.#refreshIn(TYPING_MS);
  }

  /**
   * @param {Pages} pages
   * @param {number} step
   */
  turn(pages, step) {
    pages.page = Math.max(0, pages.page + step);
    this.#refreshIn(0);
  }

  /** @param {import('../lib/dom.js').Child[] | null} question */
  ask(question) {
    [this.question, this.said, this.failed] = [question, '', false];
    this.#draw();
  }

  /** @param {string | null} code */
  open(code) {
    [this.room, this.link] = [null, ''];
    this.ask(null);
    if (code) this.#act(async () => {
      this.room = await call('GET', `rooms/${encodeURIComponent(code)}`);
      return '';
    });
  }

  /**
   * @param {string} text
   * @param {HTMLFormElement} form
   */
  announce(text, form) {
    this.#act(async () => {
      const { partial } = await call('POST', 'announcements', { text });
      form.reset();
      return partial ? PARTIAL : `Announced: ${text}`;
    });
  }

  /**
   * @param {string} address
   * @param {string} hours
   * @param {string} reason
   * @param {HTMLFormElement} form
   */
  ban(address, hours, reason, form) {
    this.#act(async () => {
      const ban = await call('PUT', `bans/${encodeURIComponent(address)}`, { hours: hours ? Number(hours) : undefined, reason });
      form.reset();
      this.room = null;
      return `${ban.address} is banned.`;
    });
  }

  /** @param {string} address */
  unban(address) {
    this.#act(async () => {
      await call('DELETE', `bans/${encodeURIComponent(address)}`);
      return `${address} may connect.`;
    });
  }

  /**
   * @param {string} code
   * @param {number} seat
   */
  reissue(code, seat) {
    this.#act(async () => {
      this.link = (await call('POST', `rooms/${code}/seats/${seat}/token`)).link;
      return '';
    });
  }

  /** @param {string} code */
  close(code) {
    this.#act(async () => {
      await call('DELETE', `rooms/${code}`);
      this.room = null;
      return `Room ${code} is closed.`;
    });
  }
}
