// Sees to it that a player learns how each battle ended, however late they come to it.

import { redraw } from '../lib/redraw.js';
import { thisBrowser } from '../lib/storage.js';

/** @import { Battle, Recap } from './types.js' */

/**
 * What one seat has been shown. It outlasts the tab.
 * @typedef {object} Progress
 * @property {string} seat with the room's code
 * @property {string} seedhash of the latest battle that it knows of
 * @property {boolean} closed that battle's result has been put away
 * @property {string} read the replay id of the latest battle whose result was read
 */

const MAX_REMEMBERED_SEATS = 50;
const READING_MS = 3000;
const RECAP_MS = 15000;

/** @returns {Progress[]} */
const remembered = () => thisBrowser.read('results') ?? [];

export class Results {
  /** @type {Recap | null} a result that was missed, shown over the next battle */
  recap = null;
  /** @type {Battle | undefined} */
  #battle;
  #lookedMs = 0;
  #progress;
  #newcomer;
  #fetchLatest;

  /**
   * @param {string} seat
   * @param {() => Promise<Recap | undefined>} fetchLatest gives the room's last finished battle
   */
  constructor(seat, fetchLatest) {
    const stored = remembered().find((entry) => entry.seat === seat);
    this.#progress = stored ?? { seat, seedhash: '', closed: true, read: '' };
    this.#newcomer = !stored;
    this.#fetchLatest = fetchLatest;
  }

  get closed() {
    return this.#progress.closed;
  }

  get read() {
    return this.#lookedMs >= READING_MS;
  }

  /**
   * @param {Battle | undefined} battle
   * @param {boolean} tookPart
   */
  follow(battle, tookPart) {
    const [previous, newcomer] = [this.#battle, this.#newcomer];
    this.#battle = battle;
    this.#newcomer = false;
    if (battle && battle.seedhash !== this.#progress.seedhash) {
      this.#lookedMs = 0;
      this.#store({ seedhash: battle.seedhash, closed: newcomer && Boolean(battle.outcome) && !tookPart });
      if (this.closed) this.close();
      else if (previous?.outcome) this.#offer(previous);
      else if (!newcomer && !battle.outcome) this.#fetchLatest().then((latest) => this.#offer(latest), () => {});
    } else if (newcomer) {
      this.#store({});
    }
  }

  /**
   * Counts the time that the player has had to read.
   * @param {number} milliseconds
   * @param {boolean} atResult
   */
  look(milliseconds, atResult) {
    if (!atResult && !this.recap) return;
    this.#lookedMs += milliseconds;
    if (atResult && this.recap) this.dropRecap();
    else if (atResult && this.read) this.markRead();
    else if (this.#lookedMs >= RECAP_MS) this.dropRecap();
  }

  markRead() {
    const read = this.#battle?.replay;
    if (read && read !== this.#progress.read) this.#store({ read });
  }

  close() {
    this.markRead();
    this.#store({ closed: true });
    redraw();
  }

  dropRecap() {
    this.recap = null;
    this.#lookedMs = 0;
    redraw();
  }

  /** @param {Recap | undefined} ended */
  #offer(ended) {
    if (!ended || ended.replay === this.#progress.read) return;
    this.recap = ended;
    redraw();
  }

  /** @param {Partial<Progress>} changes */
  #store(changes) {
    const others = remembered().filter(({ seat }) => seat !== this.#progress.seat);
    thisBrowser.write('results', [Object.assign(this.#progress, changes), ...others].slice(0, MAX_REMEMBERED_SEATS));
  }
}
