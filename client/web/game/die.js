// The player's die. Taps count at once, while all else about the Dice keeps to the playback's time.

import { complain } from '../ui/toast.js';

/** @import { Game } from './game.js' */
/** @import { Dice } from './types.js' */

/** The playback may show a moment at which the tap was still possible. */
const TOO_LATE = ['cooldown', 'dice_full', 'wrong_phase'];

export class Die {
  #rolling = false;
  #tappedAgain = false;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** As the server has them. */
  get latest() {
    const { room, fighter, me } = this.#game;
    return room.phase === 'battle' ? fighter?.dice : me?.dice;
  }

  /** @returns {Dice | undefined} as the player sees them */
  get shown() {
    const { scene, playback, seat } = this.#game;
    const { latest } = this;
    if (!scene || !playback.busy) return latest;
    const index = seat < 0 ? -1 : scene.participants.findIndex((participant) => participant.seat === seat);
    const played = scene.participants[index]?.dice;
    if (!played) return undefined;
    const stacks = Math.min(played.stacks + playback.tapsAhead(index), played.max);
    const known = [latest, playback.settled?.participants[index]?.dice];
    const { critbonus = 0, stacks: worth = 0 } = known.find((dice) => dice?.stacks === stacks) ?? known.find((dice) => dice?.stacks) ?? {};
    return {
      ...played,
      stacks,
      rolls: this.#game.room.phase === 'battle' ? latest?.rolls ?? 0 : 0,
      critbonus: worth ? Math.round((2 * critbonus * stacks) / worth) / 2 : critbonus,
    };
  }

  /** A tap during the cooldown is kept until it ends, so drumming on the die rolls as fast as it may. */
  async roll() {
    const dice = this.shown;
    if (!dice || dice.tier < 0 || dice.rolls === 0 || dice.stacks >= dice.max) return;
    this.#tappedAgain = this.#rolling;
    if (this.#rolling) return;
    this.#rolling = true;
    await this.#cooldown();
    await this.#game.session.ask('dice.roll').catch((error) => TOO_LATE.includes(error.code) || complain(error));
    this.#rolling = false;
    if (this.#tappedAgain) this.roll();
  }

  /**
   * @param {number} targetindex
   * @param {number} stacks
   */
  async share(targetindex, stacks) {
    await this.#cooldown();
    await this.#game.request('dice.share', { targetindex, stacks });
  }

  #cooldown() {
    const wait = (this.latest?.readyat ?? 0) - this.#game.now;
    return new Promise((resolve) => setTimeout(resolve, Math.max(0, Math.ceil(wait))));
  }
}
