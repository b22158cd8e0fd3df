// One visit to a room: the latest dump, what is being shown, and the player's half-made choice.

import { UNFILTERED } from '../battle/categories.js';
import { performer, showRoll } from '../battle/performer.js';
import { redraw } from '../lib/redraw.js';
import { changeSettings, settings } from '../lib/settings.js';
import { hum, sounds } from '../lib/sound.js';
import { thisTab } from '../lib/storage.js';
import { RequestError } from '../../js/src/index.js';
import { complain } from '../ui/toast.js';
import { Die } from './die.js';
import { Playback } from './playback.js';
import { Results } from './results.js';

/** @import { Recap } from './results.js' */
/** @import { Battle, BattleActRequest, ChatLine, DiceAction, Difficulty, Journey, Option, Requests, Seat, State } from '../../js/generated/protocol.js' */
/** @import { Session } from '../net/session.js' */

const BUBBLE_MS = 5000;
/** With less than this left to choose in, nobody wants to watch what has already happened. */
const URGENT_MS = 10000;
/** A result that has been read gives way to a vote with less than this left. */
const LAST_CALL_MS = 20000;
const LONGEST_TICK_MS = 500;
/** A key that is pressed again this soon after it voted was meant for the same vote. */
const DOUBLE_PRESS_MS = 600;
/** The turn went by before our choice arrived, or the first copy of it was taken. */
const OVERTAKEN = ['stale_turn', 'wrong_phase'];

export class Game {
  /** @type {Map<number, ChatLine>} by seat */
  bubbles = new Map();
  /** @type {Playback<Battle>} */
  playback = new Playback(performer, () => this.#caughtUp());
  die = new Die(this);
  /** @type {Option | null} chosen, and waiting for its target */
  aiming = null;
  /** @type {Option | null} the move whose targets the player backed out of */
  considered = null;
  /** Which of a long list's moves are shown. */
  filter = UNFILTERED;
  /** @type {boolean | undefined} what the player has asked of Auto, until the server answers */
  #autoWanted;
  /** @type {string[] | null} the blurbs that came as turns, until the room's history has come too */
  #heard = [];
  #keyVotedAt = -Infinity;
  #answeredTurn = -1;
  #announced = '';
  #receivedAt = 0;
  #tickedAt = 0;
  #secondsShown = Infinity;

  /**
   * @param {Session} session
   * @param {State} state
   */
  constructor(session, state) {
    this.session = session;
    this.room = state.room;
    this.battle = state.battle;
    /** @type {Journey | undefined} */
    this.journey = state.journey;
    this.results = new Results(`${this.room.code} ${this.seat}`, () => this.#latestResult());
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

  /**
   * @param {number} number of a seat
   * @returns {Seat | undefined} the seat of the person who chooses for it
   */
  playerOf(number) {
    const seatAt = (/** @type {number | undefined} */ wanted) => this.room.seats.find(({ seat }) => seat === wanted);
    const seat = seatAt(number);
    return seat?.presence === 'bot' ? seatAt(seat.commander) : seat;
  }

  /** @param {number} seat our own, or a bot's that we command */
  plays(seat) {
    return this.playerOf(seat)?.seat === this.seat;
  }

  /** The bots' seats that we command. */
  get commanded() {
    return this.room.seats.filter(({ seat }) => seat !== this.seat && this.plays(seat));
  }

  /** The hero of ours whose choice the battle waits for. */
  get openHero() {
    const hero = this.battle?.waiting ? this.battle.participants[this.battle.open] : undefined;
    return hero && this.plays(hero.seat) ? hero : undefined;
  }

  /** While it is on, this page asks the bot for each of our choices as the playback reaches it. */
  get auto() {
    return this.#autoWanted ?? Boolean(this.me?.auto);
  }

  /** The battle to draw; null once its result has been put away. */
  get scene() {
    return this.results.closed ? null : this.playback.shown;
  }

  get showsBattle() {
    return Boolean(this.scene);
  }

  get atResult() {
    return Boolean(this.scene?.outcome) && !this.playback.busy;
  }

  get travelling() {
    return this.journey?.outcome === '';
  }

  /** A player on Auto holds up no vote, but somebody has to cast one. */
  get voting() {
    const { choices = [], awaited = [] } = this.journey ?? {};
    if (!this.me || !choices.length) return false;
    return awaited.includes(this.seat) || (!awaited.length && choices.every(({ votes }) => !votes.length));
  }

  get choosing() {
    return this.#mayAct && !this.#botChooses;
  }

  get #botChooses() {
    return this.auto || this.commanded.some(({ seat, auto }) => auto && seat === this.openHero?.seat);
  }

  get #mayAct() {
    return Boolean(this.openHero) && !this.playback.busy && !this.room.paused && this.battle?.turn !== this.#answeredTurn;
  }

  /** The room's clock, as well as we can tell. */
  get now() {
    const running = !this.room.paused && !this.session.reconnecting;
    return this.room.now + (running ? performance.now() - this.#receivedAt : 0);
  }

  /** Until a bot steps in or a vote is settled; Infinity without a deadline. */
  get timeLeft() {
    const { battle, journey } = this;
    const voteEnds = journey?.choices.length ? journey.deadline : -1;
    const deadline = battle?.waiting ? (battle.coverat ?? battle.deadline) : voteEnds;
    return deadline >= 0 ? Math.max(0, deadline - this.now) : Infinity;
  }

  /** @param {State} state */
  receive({ room, battle, journey }) {
    if (battle?.turn !== this.battle?.turn) Object.assign(this, { aiming: null, considered: null, filter: UNFILTERED });
    Object.assign(this, { room, battle, journey });
    this.#receivedAt = performance.now();
    const { me } = this;
    this.results.follow(battle, Boolean(battle?.participants.some(({ seat, name }) => seat === me?.seat && name === me.name)));
    this.results.followJourney(journey);
    if (battle) this.#enqueue(battle);
    redraw();
  }

  /** The battle is about to start again from the same seed. */
  forgetBattle() {
    this.playback.forget();
    this.results.forget();
  }

  /** @param {string[]} history the room's latest blurbs, whose end may be what has come as turns since we arrived */
  recall(history) {
    const heard = this.#heard;
    if (!heard) return;
    this.#heard = null;
    const kept = thisTab.read('log');
    const older = history.slice(0, Math.max(0, history.length - heard.length));
    // The server forgets its log when the only player reloads, so the tab keeps a copy.
    this.playback.log.prepend(history.length || kept?.room !== this.room.code ? older : kept.blurbs, !heard.length);
    redraw();
  }

  /** @param {ChatLine} chat shown over its speaker for a while */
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
    const elapsed = Math.min(performance.now() - this.#tickedAt, LONGEST_TICK_MS);
    this.#tickedAt = performance.now();
    if ((this.openHero || this.voting) && this.playback.busy && this.timeLeft < URGENT_MS) this.playback.skip();
    if (!document.hidden) this.results.look(elapsed, this.atResult);
    const hidesVote = this.voting && (this.scene ? this.atResult && this.results.read : this.results.ending);
    if (hidesVote && this.timeLeft < LAST_CALL_MS) this.putResultAway();
    const dice = this.scene && !this.atResult && !this.room.paused && !document.hidden ? this.die.shown : undefined;
    if (dice?.stacks) hum(dice.stacks / dice.max);
    const seconds = Math.ceil(this.timeLeft / 1000);
    if (seconds !== this.#secondsShown) redraw();
    this.#secondsShown = seconds;
  }

  /**
   * @template {keyof Requests} T
   * @param {T} type
   * @param {Requests[T]} [fields]
   * @returns {Promise<boolean>} false if it was refused; the player has then been told why
   */
  request(type, fields) {
    return this.session.ask(type, fields).then(() => true, complain);
  }

  /** @param {Option} option */
  choose(option) {
    if (!this.choosing || option.blocked || this.#justVoted) return;
    if (option.targets.length <= 1) return void this.act(option, option.targets[0]);
    this.aim(option);
  }

  /** @param {Option | null} option */
  aim(option) {
    this.considered = this.aiming ?? this.considered;
    this.aiming = option;
    redraw();
  }

  /**
   * @param {Option} option
   * @param {number} [targetindex]
   */
  act({ action, spellindex, item }, targetindex) {
    if (!this.choosing) return;
    if (!settings.hinted) changeSettings({ hinted: true });
    this.#send({ action, item, targetindex, ...(action === 'spell' && { spellindex }) });
  }

  /** @param {boolean} on */
  async setAuto(on) {
    this.#autoWanted = on;
    this.aim(null);
    await this.request('hero.auto', { on, paced: on });
    if (this.#autoWanted === on) this.#autoWanted = undefined;
    this.#playAuto();
    redraw();
  }

  roll() {
    return this.die.roll();
  }

  /** @param {number} powerlevel */
  start(powerlevel) {
    this.results.markRead();
    return this.request('battle.start', { powerlevel });
  }

  /**
   * @param {string} journey
   * @param {Difficulty} difficulty
   */
  async startJourney(journey, difficulty) {
    if (await this.request('journey.start', { journey, difficulty })) this.putResultAway();
  }

  /**
   * @param {number} choice
   * @param {boolean} [byKey]
   */
  async vote(choice, byKey = false) {
    if (!this.me || (byKey && this.#justVoted && !this.journey?.choices.some(({ votes }) => votes.includes(this.seat)))) return;
    if (byKey) this.#keyVotedAt = performance.now();
    sounds.vote();
    await this.session.ask('journey.vote', { choice, stop: this.journey?.stop }).catch((error) => OVERTAKEN.includes(error.code) || complain(error));
  }

  putResultAway() {
    this.results.close();
  }

  /** Begins the pack's first journey, or without one the battle that suits the party. */
  setOut() {
    const first = this.session.offer?.journeys?.[0];
    return first ? this.startJourney(first.name, this.room.difficulty) : this.start(this.room.suggested);
  }

  get #justVoted() {
    return performance.now() - this.#keyVotedAt < DOUBLE_PRESS_MS;
  }

  /**
   * @param {Omit<BattleActRequest, 'type'>} choice
   * @returns {Promise<void>}
   */
  async #send(choice) {
    const turn = this.battle?.turn ?? -1;
    this.#answeredTurn = turn;
    this.aim(null);
    try {
      await this.session.act({ ...choice, turn });
    } catch (error) {
      if (!(error instanceof RequestError && OVERTAKEN.includes(error.code))) {
        complain(error);
        if (this.auto) this.setAuto(false);
      }
    }
    if (this.#answeredTurn === turn) this.#answeredTurn = -1;
    redraw();
  }

  #playAuto() {
    if (this.#botChooses && this.#mayAct) this.#send({ action: 'auto' });
  }

  /** @returns {Promise<Recap | undefined>} */
  async #latestResult() {
    const [latest] = (await this.session.ask('room.history')).battles;
    return latest && { ...latest, rewards: latest.outcome === 'victory' ? { levelups: [], xp: 0, money: 0, loot: [], ...latest } : undefined };
  }

  /** @param {Battle} battle */
  #enqueue(battle) {
    const actions = battle.turns.flat();
    this.#heard?.push(...actions.map(({ blurb }) => blurb));
    const rolls = actions.filter((action) => action.kind === 'dice');
    // A tap answers at once, however much is still queued.
    const taps = rolls.length === actions.length ? rolls.filter(({ caster, target }) => caster === target) : [];
    if (!document.hidden) taps.forEach(showRoll);
    this.playback.push({ ...battle, turns: battle.turns.filter(([first]) => !taps.includes(/** @type {DiceAction} */ (first))) }, taps);
  }

  #caughtUp() {
    this.#playAuto();
    const blurbs = this.playback.log.blurbs;
    if (blurbs.length) thisTab.write('log', { room: this.room.code, blurbs });
    const { battle, scene } = this;
    const moment = `${battle?.seedhash} ${battle?.turn} ${battle?.outcome}`;
    if (!scene || moment === this.#announced) return;
    this.#announced = moment;
    if (this.results.ending?.outcome === 'victory') sounds.finale();
    else if (scene.outcome === 'victory') sounds.victory();
    else if (scene.outcome) sounds.defeat();
    else if (this.choosing) sounds.yourTurn();
  }
}
