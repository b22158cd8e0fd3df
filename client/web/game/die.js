// The player's die. Taps count at once, while all else about the Dice keeps to the playback's time.

import { complain } from '../ui/toast.js';

/** @import { Game } from './game.js' */
/** @import { Dice } from '../../js/generated/protocol.js' */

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

  /** Whose die it is, among our heroes: first one who can roll, and of those the one whose turn we are playing. */
  get seat() {
    const { openHero, seat: own, commanded } = this.#game;
    const seats = [openHero?.seat ?? own, own, ...commanded.map(({ seat }) => seat)];
    return seats.find((seat) => (this.of(seat)?.tier ?? -1) >= 0) ?? seats.find((seat) => this.of(seat)) ?? own;
  }

  /**
   * @param {number} seat
   * @returns {Dice | undefined} as the server has them
   */
  of(seat) {
    const { room, battle } = this.#game;
    const holders = room.phase === 'battle' ? battle?.participants : room.seats;
    return seat < 0 ? undefined : holders?.find((holder) => holder.seat === seat)?.dice;
  }

  /** @returns {Dice | undefined} as the player sees them */
  get shown() {
    const { scene, playback } = this.#game;
    const { seat } = this;
    const latest = this.of(seat);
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
    const { seat } = this;
    await this.#cooldown(seat);
    await this.#game.session.ask('dice.roll', { seat }).catch((error) => TOO_LATE.includes(error.code) || complain(error));
    this.#rolling = false;
    if (this.#tappedAgain) this.roll();
  }

  /**
   * @param {number} seat
   * @param {number} targetindex
   * @param {number} stacks
   */
  async share(seat, targetindex, stacks) {
    await this.#cooldown(seat);
    await this.#game.request('dice.share', { seat, targetindex, stacks });
  }

  /** @param {number} seat */
  #cooldown(seat) {
    const wait = (this.of(seat)?.readyat ?? 0) - this.#game.now;
    return new Promise((resolve) => setTimeout(resolve, Math.max(0, Math.ceil(wait))));
  }
}
