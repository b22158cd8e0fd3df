// Steps through a replay with the playback of a live battle.

import { performer } from '../battle/performer.js';
import { Playback } from '../game/playback.js';
import { actorsOf, applyAction, rewind } from '../game/scene.js';
import { redraw } from '../lib/redraw.js';
import { catalog } from '../net/catalog.js';

/** @import { Scene } from '../game/scene.js' */
/** @import { Replay } from './read.js' */
/** @import { Participant } from '../../js/generated/protocol.js' */

/** A replay does not store the turn order, but who acts in this many steps ahead tells it. */
const STEPS_AHEAD = 24;

export class Viewer {
  /** How many steps have been shown, or are being shown. */
  position = 0;
  playing = false;
  /** @type {Playback<Scene>} */
  playback = new Playback(performer, () => setTimeout(() => this.#carryOn()));
  /** @type {Scene} */
  #opening;
  /** @type {Scene} after the step at `position` */
  #scene;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { seedhash, encounter, powerlevel, participants, steps: [{ turns }] } = replay;
    const order = this.#comingOrder();
    this.#opening = { ...rewind({ seedhash, powerlevel, participants, turns, encounter, order, round: 1, open: -1, outcome: '' }), turns: [] };
    this.#scene = this.#opening;
    catalog.load(replay.pack);
    this.seek(0);
    document.addEventListener('visibilitychange', () => this.#carryOn());
  }

  get ended() {
    return this.position >= this.replay.steps.length;
  }

  play() {
    if (this.ended) this.seek(0);
    this.playing = true;
    this.#carryOn();
    redraw();
  }

  pause() {
    this.playing = false;
    this.playback.skip();
  }

  /** @param {number} position */
  seek(position) {
    this.position = 0;
    this.playback.log.list = [];
    this.#scene = structuredClone(this.#opening);
    while (this.position < position && !this.ended) {
      this.#step();
      this.#scene.turns.flat().forEach((action) => this.playback.note(action));
    }
    this.playback.jumpTo(structuredClone(this.#scene));
    if (this.playing) setTimeout(() => this.#carryOn());
  }

  next() {
    if (this.ended) return;
    this.playback.skip();
    this.#seat(this.playback.shown?.participants ?? []);
    this.#step();
    this.playback.push(structuredClone(this.#scene));
  }

  #comingOrder() {
    const steps = this.replay.steps.slice(this.position, this.position + STEPS_AHEAD).map(({ turns }) => actorsOf(turns.slice(0, STEPS_AHEAD)));
    // A step may end with the first effects of the turn that the next one plays.
    return steps.flatMap((actors, place) => (actors.length > 1 && actors.at(-1) === steps[place + 1]?.[0] ? actors.slice(0, -1) : actors));
  }

  #carryOn() {
    if (!this.playing || this.playback.busy || document.hidden) return;
    if (this.ended) this.pause();
    else this.next();
  }

  /** @param {Participant[]} participants get the names of those who take over their seats at the coming step */
  #seat(participants) {
    for (const { seat, name } of this.replay.steps[this.position].seated) {
      const hero = participants.find((participant) => seat >= 0 && participant.seat === seat);
      if (hero) hero.name = name;
    }
  }

  #step() {
    this.#seat(this.#scene.participants);
    const { round, turns, hp, sp, stamina, participants: changed } = this.replay.steps[this.position];
    const given = this.position++ === 0 ? this.replay.participants : changed;
    const participants = given.length ? structuredClone(given) : this.#scene.participants;
    if (!given.length) for (const action of turns.flat()) applyAction(participants, action, []);
    participants.forEach((participant, index) => {
      participant.hp = hp[index] ?? participant.hp;
      participant.sp = sp[index] ?? participant.sp;
      participant.stamina = stamina[index] ?? participant.stamina;
    });
    const outcome = this.ended ? this.replay.outcome : '';
    this.#scene = { ...this.#scene, participants, round, turns, outcome, order: this.#comingOrder() };
  }
}
