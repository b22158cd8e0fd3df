// One visit to a room: the latest dump, what is on stage, and the player's half-made choice.

import { performer, showRoll } from '../battle/performer.js';
import { redraw } from '../lib/redraw.js';
import { changeSettings, settings } from '../lib/settings.js';
import { sounds } from '../lib/sound.js';
import { thisTab } from '../lib/storage.js';
import { catalog } from '../net/catalog.js';
import { Refusal } from '../net/link.js';
import { complain } from '../ui/toast.js';
import { Lines } from './lines.js';
import { Playback } from './playback.js';

/** @import { Battle, Option } from './types.js' */
/** @import { Chat, State } from '../types.js' */
/** @import { Session } from '../net/session.js' */

const BUBBLE_MS = 5000;
/** With less than this left to choose in, nobody wants to watch the past. */
const URGENT_MS = 10000;
/** The turn went by before our choice arrived, or the first copy of it was taken. */
const OVERTAKEN = ['stale_turn', 'wrong_phase'];

export class Game {
  chat = new Lines();
  /** @type {Map<number, Chat>} by seat */
  bubbles = new Map();
  /** @type {Playback<Battle>} */
  playback = new Playback(performer, () => this.#caughtUp());
  /** @type {Option | null} chosen, and waiting for its target */
  aiming = null;
  /** Which of a large hand's moves are shown. */
  suit = 'All';
  /** @type {number | null} the host's choice, in place of the suggested one */
  powerlevel = null;
  /** The seedhash of the battle whose result this tab has yet to put away. */
  #watching = thisTab.read('watching');
  #answeredTurn = -1;
  #announced = '';
  #receivedAt = 0;
  #secondsShown = Infinity;
  #rolling = false;
  #tappedAgain = false;

  /**
   * @param {Session} session
   * @param {State} state
   */
  constructor(session, state) {
    this.session = session;
    this.room = state.room;
    this.battle = state.battle;
  }

  get seat() {
    return this.session.ticket?.seat ?? -1;
  }

  /** Undefined for a spectator. */
  get me() {
    return this.room.seats.find(({ seat }) => seat === this.seat);
  }

  get isHost() {
    return this.seat >= 0 && this.room.host === this.seat;
  }

  /** Our hero in the running battle. */
  get fighter() {
    if (this.room.phase !== 'battle' || this.seat < 0) return undefined;
    return this.battle?.participants.find(({ seat }) => seat === this.seat);
  }

  get dice() {
    return this.room.phase === 'battle' ? this.fighter?.dice : this.me?.dice;
  }

  /** The battle to draw; null when the lobby is on screen. */
  get scene() {
    const { shown } = this.playback;
    return shown?.seedhash === this.#watching ? shown : null;
  }

  get onStage() {
    return Boolean(this.scene);
  }

  get awaited() {
    const { battle, fighter } = this;
    return Boolean(battle?.waiting && fighter && battle.participants[battle.open] === fighter);
  }

  get choosing() {
    return this.awaited && !this.playback.busy && !this.room.paused && this.battle?.turn !== this.#answeredTurn;
  }

  /** The room's clock, as well as we can tell. */
  get now() {
    const running = !this.room.paused && !this.session.reconnecting;
    return this.room.now + (running ? performance.now() - this.#receivedAt : 0);
  }

  /** Infinity without a deadline. */
  get timeLeft() {
    const { battle } = this;
    return battle?.waiting && battle.deadline >= 0 ? Math.max(0, battle.deadline - this.now) : Infinity;
  }

  /** @param {State} state */
  receive({ room, battle }) {
    if (battle?.turn !== this.battle?.turn) Object.assign(this, { aiming: null, suit: 'All' });
    if (room.pack !== this.room.pack) this.session.greet();
    this.room = room;
    this.battle = battle;
    this.#receivedAt = performance.now();
    catalog.load(room.pack);
    if (battle) this.#stage(battle);
    redraw();
  }

  /** @param {Chat} chat */
  hear(chat) {
    this.chat.add(chat.text, chat.seat === this.seat ? 'mine' : 'plain', chat.name);
    if (chat.seat !== this.seat) sounds.chat();
    this.bubble(chat);
  }

  /** @param {string[]} blurbs from before this page was loaded */
  recall(blurbs) {
    this.playback.log.prepend(blurbs, 'quiet');
    redraw();
  }

  /** @param {Chat} chat shown over its speaker for a while */
  bubble(chat) {
    this.bubbles.set(chat.seat, chat);
    setTimeout(() => {
      if (this.bubbles.get(chat.seat) === chat) this.bubbles.delete(chat.seat);
      redraw();
    }, BUBBLE_MS);
    redraw();
  }

  /** Called a few times a second. */
  tick() {
    if (this.awaited && this.playback.busy && this.timeLeft < URGENT_MS) this.playback.skip();
    const seconds = Math.ceil(this.timeLeft / 1000);
    if (seconds !== this.#secondsShown) redraw();
    this.#secondsShown = seconds;
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<boolean>} false if it was refused; the player has then been told why
   */
  request(type, fields) {
    return this.session.ask(type, fields).then(() => true, complain);
  }

  /** @param {Option} option */
  choose(option) {
    if (!this.choosing || option.blocked) return;
    if (option.targets.length <= 1) return void this.act(option, option.targets[0]);
    this.aim(option);
  }

  /** @param {Option | null} option */
  aim(option) {
    this.aiming = option;
    redraw();
  }

  /**
   * @param {Option} option
   * @param {number} [targetindex]
   */
  async act({ action, spellindex, item }, targetindex) {
    if (!this.battle || !this.choosing) return;
    const choice = { action, item, targetindex, turn: this.battle.turn, ...(action === 'spell' && { spellindex }) };
    this.#answeredTurn = choice.turn;
    this.aim(null);
    if (!settings.hinted) changeSettings({ hinted: true });
    try {
      await this.session.act(choice);
    } catch (error) {
      if (!(error instanceof Refusal && OVERTAKEN.includes(error.code))) complain(error);
    }
    if (this.#answeredTurn === choice.turn) this.#answeredTurn = -1;
    redraw();
  }

  /** A tap during the cooldown is kept until it ends, so drumming on the die rolls as fast as it may. */
  async roll() {
    const { dice } = this;
    if (!dice || dice.tier < 0 || dice.rolls === 0 || dice.stacks >= dice.max) return;
    this.#tappedAgain = this.#rolling;
    if (this.#rolling) return;
    this.#rolling = true;
    await this.#cooldown();
    await this.session.ask('dice.roll').catch((error) => error.code === 'cooldown' || complain(error));
    this.#rolling = false;
    if (this.#tappedAgain) this.roll();
  }

  /**
   * @param {number} targetindex
   * @param {number} stacks
   */
  async share(targetindex, stacks) {
    await this.#cooldown();
    await this.request('dice.share', { targetindex, stacks });
  }

  /** @param {number} powerlevel */
  start(powerlevel) {
    this.powerlevel = null;
    return this.request('battle.start', { powerlevel });
  }

  setOut() {
    return this.start(this.room.suggested);
  }

  putResultAway() {
    this.#watch(null);
    redraw();
  }

  #cooldown() {
    return new Promise((resolve) => setTimeout(resolve, Math.max(0, Math.ceil((this.dice?.readyat ?? 0) - this.now))));
  }

  /** @param {string | null} seedhash */
  #watch(seedhash) {
    if (seedhash !== this.#watching) thisTab.write('watching', seedhash);
    this.#watching = seedhash;
  }

  /** @param {Battle} battle */
  #stage(battle) {
    const actions = battle.turns.flat();
    const onlyDice = actions.every(({ kind }) => kind === 'dice');
    if (!battle.outcome || !onlyDice) this.#watch(battle.seedhash);
    // A tap answers at once, however much is still queued.
    if (onlyDice && !document.hidden) actions.forEach(showRoll);
    const turns = onlyDice ? battle.turns.filter(([first]) => first?.caster !== first?.target) : battle.turns;
    this.playback.push({ ...battle, turns });
  }

  #caughtUp() {
    const { battle, scene } = this;
    const moment = `${battle?.seedhash} ${battle?.turn} ${battle?.outcome}`;
    if (!scene || moment === this.#announced) return;
    this.#announced = moment;
    if (scene.outcome === 'victory') sounds.victory();
    else if (scene.outcome) sounds.defeat();
    else if (this.awaited) sounds.yourTurn();
  }
}
