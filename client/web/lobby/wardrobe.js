// Whose sheet is open, and the server's figures for it: as it is, and with each item of the bag.

import { redraw } from '../lib/redraw.js';
import { explain } from '../ui/errors.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat, Sheet } from '../../js/generated/protocol.js' */

/** @typedef {{of: string, sheet?: Sheet, refusal?: string}} Answer `of` is the state of the hero that it describes */

/** One question at a time and this far apart, so that a full bag stays under the server's rate limit. */
const PACE_MS = 40;
const RETRY_MS = 1000;
const PASSING_ERRORS = ['offline', 'rate_limited'];

/** @type {WeakMap<Game, Wardrobe>} */
const wardrobes = new WeakMap();

class Wardrobe {
  /** Which of the bag's items are shown. */
  search = { words: '', kind: '', page: 0 };
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  #asking = false;
  #chosen = -1;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @returns {Seat | undefined} ours, unless another was chosen */
  get seat() {
    const { room: { seats }, me } = this.#game;
    return seats.find(({ seat }) => seat === this.#chosen) ?? me ?? seats[0];
  }

  /** @param {Seat} seat */
  choose({ seat }) {
    this.#chosen = seat;
    redraw();
  }

  /** @param {Partial<Wardrobe['search']>} changes */
  browse(changes) {
    Object.assign(this.search, changes);
    redraw();
  }

  /**
   * The latest answer, which stays on the page while a fresh one is fetched.
   * @param {Seat} seat
   * @param {string} [item] as if this were worn
   * @returns {Answer | undefined}
   */
  look({ seat, hero, level, equipment }, item) {
    const { room, battle, journey } = this.#game;
    const of = JSON.stringify([room.pack, battle?.replay, journey?.stop, journey?.outcome, level, equipment]);
    const name = JSON.stringify([seat, hero, item]);
    const answer = this.#answers.get(name);
    if (answer?.of !== of && !this.#asking) this.#ask(name, of, { seat, item });
    return answer;
  }

  /**
   * @param {string} name
   * @param {string} of
   * @param {{seat: number, item?: string}} fields
   */
  async #ask(name, of, fields) {
    this.#asking = true;
    const answer = await this.#game.session.ask('hero.sheet', fields)
      .then(({ sheet }) => ({ of, sheet }), (error) => (PASSING_ERRORS.includes(error.code) ? null : { of, refusal: explain(error) }));
    if (answer) this.#answers.set(name, answer);
    setTimeout(() => {
      this.#asking = false;
      redraw();
    }, answer ? PACE_MS : RETRY_MS);
  }
}

/** @param {Game} game */
export function wardrobeOf(game) {
  const wardrobe = wardrobes.get(game) ?? new Wardrobe(game);
  wardrobes.set(game, wardrobe);
  return wardrobe;
}
