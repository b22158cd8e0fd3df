// Sees to it that a player learns how each battle and journey ended, however late they come to it.

import { redraw } from '../lib/redraw.js';
import { thisBrowser } from '../lib/storage.js';

/** @import { Battle, Journey, Rewards } from '../../js/generated/protocol.js' */

/** @typedef {{outcome: string, encounter: string, replay: string, rewards?: Rewards}} Recap how a battle ended */

/**
 * What one seat has been shown. It outlasts the tab.
 * @typedef {object} Progress
 * @property {string} seat with the room's code
 * @property {string} seedhash of the latest battle that it knows of
 * @property {boolean} closed that battle's result has been put away
 * @property {string} read the replay id of the latest battle whose result was read
 * @property {boolean} [travelling] it last saw a journey under way
 * @property {Journey} [ending] a journey that is over, until its ending is put away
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

  get ending() {
    return this.#progress.ending;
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
      this.#store({ seedhash: battle.seedhash, ending: undefined, closed: newcomer && Boolean(battle.outcome) && !tookPart });
      if (this.closed) this.close();
      else if (previous?.outcome) this.#offer(previous);
      else if (!newcomer && !battle.outcome) this.#fetchLatest().then((latest) => this.#offer(latest), () => {});
    } else if (newcomer) {
      this.#store({});
    }
  }

  /**
   * Call it after `follow`.
   * @param {Journey | undefined} journey
   */
  followJourney(journey) {
    const travelling = journey?.outcome === '';
    const justEnded = this.#progress.travelling && this.#battle?.outcome !== '';
    if (journey?.outcome && (this.ending || justEnded || (journey.ownsbattle && !this.closed))) this.#store({ ending: journey });
    if (travelling !== Boolean(this.#progress.travelling)) this.#store({ travelling });
  }

  /** The next battle is a new one, even with the same seed. */
  forget() {
    this.#store({ seedhash: '' });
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
    this.#store({ closed: true, ending: undefined });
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
