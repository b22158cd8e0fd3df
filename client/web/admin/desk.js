// What the operator's page knows, and what it can do.

import { call, hasToken, keepToken, Refusal } from './api.js';
import { Load } from './load.js';

/** @typedef {{page: number, more: boolean}} Pages */

const REFRESH_MS = 2000;
const TYPING_MS = 250;
/** A search reads every stored room, so it is repeated less often. */
const SEARCH_AGAIN_MS = 15000;
const MESSAGE_MS = 10000;
const PARTIAL = 'A node of the cluster or the store did not answer in time, so something may be missing.';

/**
 * @param {string} code
 * @returns {Promise<{room: import('./api.js').Room | null, matchIsOpen: boolean}>}
 */
async function readRoom(code) {
  const room = await call('GET', `rooms/${encodeURIComponent(code)}`);
  // A result that its backend has collected is not found.
  const match = room.match && await call('GET', `matches/${room.match}`).catch((/** @type {Refusal} */ error) => {
    if (error.code !== 'no_such_match') throw error;
  });
  return { room, matchIsOpen: Boolean(match) && match.room === room.code && match.status !== 'finished' };
}

/** @param {import('./api.js').Room} room */
function occupantsOf(room) {
  return JSON.stringify(room.seats.map(({ seat, name }) => [seat, name]));
}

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
  /** Whether the open room holds a match that has no result yet. */
  matchIsOpen = false;
  /** @type {import('../lib/dom.js').Child[] | null} */
  question = null;
  /** @type {{name: string, link: string} | null} */
  reissued = null;
  /** How the last action went. */
  said = '';
  failed = false;
  /** Why the page is not up to date. */
  trouble = '';

  #draw;
  #acting = false;
  #refreshes = 0;
  #saidAt = 0;
  #searchedAt = -Infinity;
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
      const lists = !this.name || performance.now() - this.#searchedAt > SEARCH_AGAIN_MS;
      const [rooms, bans, opened] = await Promise.all([
        lists && call('GET', `rooms?${new URLSearchParams({ name: this.name, page: String(this.roomPages.page) })}`),
        call('GET', `bans?page=${this.banPages.page}`).catch(() => ({ bans: this.bans, more: false })),
        this.room && readRoom(this.room.code).catch((/** @type {Refusal} */ error) => {
          if (error.code !== 'no_such_room') throw error;
          return { room: null, matchIsOpen: false };
        }),
      ]);
      if (mine !== this.#refreshes) return;
      this.load.take(status.nodes);
      if (rooms) [this.rooms, this.roomPages.more, this.#searchedAt] = [rooms.rooms, rooms.more, performance.now()];
      [this.bans, this.banPages.more] = [bans.bans, bans.more];
      if (opened) this.#follow(opened);
      const hasRecovered = this.failed && this.trouble && this.trouble !== PARTIAL;
      if (hasRecovered || performance.now() - this.#saidAt > MESSAGE_MS) this.#say('');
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
   * A question is withdrawn when it no longer shows who it would affect.
   * @param {Awaited<ReturnType<typeof readRoom>>} latest
   */
  #follow({ room, matchIsOpen }) {
    if (!this.room || (room && room.code !== this.room.code)) return;
    if (!room) this.#say(`Room ${this.room.code} is gone.`);
    if (!room || occupantsOf(room) !== occupantsOf(this.room)) this.question = null;
    [this.room, this.matchIsOpen] = [room, matchIsOpen];
  }

  /** @param {string} text */
  #say(text, failed = false) {
    [this.said, this.failed, this.#saidAt] = [text, failed, performance.now()];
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
      this.#say(await action());
      this.question = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#say(error.message, true);
    } finally {
      this.#acting = false;
    }
    this.#draw();
    this.#searchedAt = -Infinity;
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
    this.#say('');
    [this.signedIn, this.trouble, this.name, this.room] = [false, why, '', null];
    this.#draw();
  }

  /** @param {string} name */
  search(name) {
    this.#say('');
    [this.name, this.roomPages.page, this.#searchedAt] = [name, 0, -Infinity];
    this.#refreshIn(TYPING_MS);
  }

  /**
   * @param {Pages} pages
   * @param {number} step
   */
  turn(pages, step) {
    pages.page = Math.max(0, pages.page + step);
    this.#searchedAt = -Infinity;
    this.#refreshIn(0);
  }

  /** @param {import('../lib/dom.js').Child[] | null} question */
  ask(question) {
    this.#say('');
    this.question = question;
    this.#draw();
  }

  /** @param {string | null} code */
  open(code) {
    [this.room, this.reissued] = [null, null];
    this.ask(null);
    if (code) this.#act(async () => {
      ({ room: this.room, matchIsOpen: this.matchIsOpen } = await readRoom(code));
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
      this.reissued = await call('POST', `rooms/${code}/seats/${seat}/token`);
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
