// Whose sheet is open, and the server's figures for it: as it is, and with each item of the bag.

import { redraw } from '../lib/redraw.js';
import { explain } from '../ui/toast.js';

/** @import { Game } from '../game/game.js' */
/** @import { Seat, Sheet } from '../types.js' */

/** @typedef {{of: string, sheet?: Sheet, refusal?: string}} Answer `of` is the state of the hero that it describes */

/** One question at a time and this far apart, so that a full bag stays under the server's rate limit. */
const PACE_MS = 40;
const RETRY_MS = 1000;
const PASSING_ERRORS = ['offline', 'rate_limited'];

/** @type {WeakMap<Game, Wardrobe>} */
const wardrobes = new WeakMap();

class Wardrobe {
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
   * @param {object} fields
   */
  async #ask(name, of, fields) {
    this.#asking = true;
    const { sheet, error } = await this.#game.session.ask('hero.sheet', fields).catch((refusal) => ({ error: refusal }));
    const passing = PASSING_ERRORS.includes(error?.code);
    if (!passing) this.#answers.set(name, { of, sheet, refusal: error && explain(error) });
    setTimeout(() => {
      this.#asking = false;
      redraw();
    }, passing ? RETRY_MS : PACE_MS);
  }
}

/** @param {Game} game */
export function wardrobeOf(game) {
  const wardrobe = wardrobes.get(game) ?? new Wardrobe(game);
  wardrobes.set(game, wardrobe);
  return wardrobe;
}
