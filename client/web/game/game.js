// One visit to a room: the latest dump, what is being shown, and the player's half-made choice.

import { performer, showRoll } from '../battle/performer.js';
import { redraw } from '../lib/redraw.js';
import { changeSettings, settings } from '../lib/settings.js';
import { hum, sounds } from '../lib/sound.js';
import { thisTab } from '../lib/storage.js';
import { Refusal } from '../net/link.js';
import { complain } from '../ui/toast.js';
import { Die } from './die.js';
import { Playback } from './playback.js';
import { Results } from './results.js';

/** @import { Battle, Journey, Option, Recap } from './types.js' */
/** @import { Chat, State } from '../types.js' */
/** @import { Session } from '../net/session.js' */

const BUBBLE_MS = 5000;
/** With less than this left to choose in, nobody wants to watch what has already happened. */
const URGENT_MS = 10000;
/** A result that has been read gives way to a vote with less than this left. */
const LAST_CALL_MS = 20000;
const LONGEST_TICK_MS = 500;
/** The turn went by before our choice arrived, or the first copy of it was taken. */
const OVERTAKEN = ['stale_turn', 'wrong_phase'];

export class Game {
  /** @type {Map<number, Chat>} by seat */
  bubbles = new Map();
  /** @type {Playback<Battle>} */
  playback = new Playback(performer, () => this.#caughtUp());
  die = new Die(this);
  /** @type {Option | null} chosen, and waiting for its target */
  aiming = null;
  /** @type {Option | null} the move whose targets the player backed out of */
  considered = null;
  /** Which of a long list's moves are shown. */
  category = 'All';
  /** This page asks the tactician for each of our choices, until the battle ends. */
  auto = false;
  /** @type {Journey | null} one that is over, until its ending is put away */
  ending = null;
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

  /** Our hero in the running battle. */
  get fighter() {
    if (this.room.phase !== 'battle' || this.seat < 0) return undefined;
    return this.battle?.participants.find(({ seat }) => seat === this.seat);
  }

  /** The battle to draw; null once its result has been put away. */
  get scene() {
    return this.results.closed ? null : this.playback.shown;
  }

  get showsBattle() {
    return Boolean(this.scene);
  }

  get onStage() {
    return this.showsBattle;
  }

  get atResult() {
    return Boolean(this.scene?.outcome) && !this.playback.busy;
  }

  get travelling() {
    return this.journey?.outcome === '';
  }

  /** The online players whom an open vote waits for. */
  get undecided() {
    const choices = this.journey?.choices ?? [];
    return this.room.seats.filter(({ seat, presence }) => choices.length > 0 && presence === 'online' && !choices.some(({ votes }) => votes.includes(seat)));
  }

  get voting() {
    return this.undecided.some(({ seat }) => seat === this.seat);
  }

  get awaited() {
    const { battle, fighter } = this;
    return Boolean(battle?.waiting && fighter && battle.participants[battle.open] === fighter);
  }

  get choosing() {
    return this.#mayAct && !this.auto;
  }

  get #mayAct() {
    return this.awaited && !this.playback.busy && !this.room.paused && this.battle?.turn !== this.#answeredTurn;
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
    if (battle?.turn !== this.battle?.turn) Object.assign(this, { aiming: null, considered: null, category: 'All' });
    if (battle?.seedhash !== this.battle?.seedhash) Object.assign(this, { auto: false, ending: null });
    const wasTravelling = this.travelling;
    Object.assign(this, { room, battle, journey });
    this.#receivedAt = performance.now();
    const { me } = this;
    this.results.follow(battle, Boolean(battle?.participants.some(({ seat, name }) => seat === me?.seat && name === me.name)));
    if (journey?.outcome && (wasTravelling || (journey.ownsbattle && !this.results.closed))) this.ending = journey;
    if (battle) this.#enqueue(battle);
    redraw();
  }

  /** @param {string[]} blurbs from before this page was loaded */
  recall(blurbs) {
    const kept = thisTab.read('log');
    // The server forgets its log when the only player reloads, so the tab keeps a copy.
    this.playback.log.prepend(blurbs.length || kept?.room !== this.room.code ? blurbs : kept.blurbs, 'quiet');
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
    const elapsed = Math.min(performance.now() - this.#tickedAt, LONGEST_TICK_MS);
    this.#tickedAt = performance.now();
    if ((this.awaited || this.voting) && this.playback.busy && this.timeLeft < URGENT_MS) this.playback.skip();
    if (!document.hidden) this.results.look(elapsed, this.atResult);
    const hidesVote = this.voting && (this.scene ? this.atResult && this.results.read : this.ending);
    if (hidesVote && this.timeLeft < LAST_CALL_MS) this.putResultAway();
    const dice = this.scene && !this.atResult && !this.room.paused && !document.hidden ? this.die.shown : undefined;
    if (dice?.stacks) hum(dice.stacks / dice.max);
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
  setAuto(on) {
    this.auto = on;
    if (!on && this.me?.auto) this.request('hero.auto', { on });
    this.aim(null);
    this.#playAuto();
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
   * @param {string} [difficulty]
   */
  async startJourney(journey, difficulty) {
    if (await this.request('journey.start', { journey, difficulty })) this.putResultAway();
  }

  /** @param {number} choice */
  async vote(choice) {
    if (!this.me) return;
    sounds.vote();
    await this.session.ask('journey.vote', { choice, stop: this.journey?.stop }).catch((error) => OVERTAKEN.includes(error.code) || complain(error));
  }

  putResultAway() {
    this.ending = null;
    this.results.close();
  }

  /** Begins the pack's first journey, or without one the battle that suits the party. */
  setOut() {
    const first = this.session.offer?.journeys?.[0];
    return first ? this.startJourney(first.name) : this.start(this.room.suggested);
  }

  /**
   * @param {object} choice
   * @returns {Promise<void>}
   */
  async #send(choice) {
    const turn = this.battle?.turn ?? -1;
    this.#answeredTurn = turn;
    this.aim(null);
    try {
      await this.session.act({ ...choice, turn });
    } catch (error) {
      if (!(error instanceof Refusal && OVERTAKEN.includes(error.code))) this.auto = complain(error);
    }
    if (this.#answeredTurn === turn) this.#answeredTurn = -1;
    redraw();
  }

  #playAuto() {
    if (this.auto && this.#mayAct) this.#send({ action: 'auto' });
  }

  /** @returns {Promise<Recap | undefined>} */
  async #latestResult() {
    const [latest] = (await this.session.ask('room.history')).battles;
    return latest && { ...latest, rewards: latest.outcome === 'victory' ? { levelups: [], ...latest } : undefined };
  }

  /** @param {Battle} battle */
  #enqueue(battle) {
    const actions = battle.turns.flat();
    const onlyDice = actions.every(({ kind }) => kind === 'dice');
    // A tap answers at once, however much is still queued.
    const taps = onlyDice ? actions.filter(({ caster, target }) => caster === target) : [];
    if (!document.hidden) taps.forEach(showRoll);
    this.playback.push({ ...battle, turns: battle.turns.filter(([first]) => !taps.includes(first)) }, taps);
  }

  #caughtUp() {
    this.#playAuto();
    const blurbs = this.playback.log.blurbs;
    if (blurbs.length) thisTab.write('log', { room: this.room.code, blurbs });
    const { battle, scene } = this;
    const moment = `${battle?.seedhash} ${battle?.turn} ${battle?.outcome}`;
    if (!scene || moment === this.#announced) return;
    this.#announced = moment;
    if (this.ending?.outcome === 'victory') sounds.finale();
    else if (scene.outcome === 'victory') sounds.victory();
    else if (scene.outcome) sounds.defeat();
    else if (this.choosing) sounds.yourTurn();
  }
}
