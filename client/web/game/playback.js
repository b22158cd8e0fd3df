// Plays `turns`: each shot in order, its actions together. `shown` trails the server by whatever
// is still queued.

import { redraw } from '../lib/redraw.js';
import { settings } from '../lib/settings.js';
import { lookUp } from '../lib/text.js';
import { t, translate } from '../lib/words.js';
import { costs } from './costs.js';
import { Lines } from './lines.js';
import { actorOf, actorsOf, applyAction, outcomeWord, rewind } from './scene.js';

/** @import { Cost } from './costs.js' */
/** @import { Scene, Shot } from './scene.js' */
/** @import { Action, DiceAction } from '../../js/generated/protocol.js' */

/**
 * Each shows something and says how many milliseconds it needs at normal speed.
 * @typedef {object} Performer
 * @property {(scene: Scene, pace: number) => number} opening
 * @property {(shot: Shot, scene: Scene, pace: number) => number} windUp
 * @property {(shot: Shot, scene: Scene, pace: number) => number} impact
 * @property {() => void} cut ends whatever is showing
 */

/** @typedef {(performer: Performer | null) => number | undefined} Beat with null it only updates the scene */

/** Each this many queued beats add one to the speed, up to MAX_HURRY. */
const BEATS_PER_HURRY = 40;
const MAX_HURRY = 3;
const MAX_BEATS = 2000;
const TONES = { oncemore: 'loud', baton: 'loud', allout: 'loud', transformed: 'loud', revived: 'good', loot: 'good', eliminated: 'bad', say: 'spoken', summoned: 'plain' };
/** How far ahead the turn order looks among the shots that are queued. */
const SHOTS_AHEAD = 64;

/** Waits between two beats. Tests replace `wait`, to step through a scene. */
export const beatTimer = {
  /** @type {(next: () => void, milliseconds: number) => number} */
  wait: (next, milliseconds) => setTimeout(next, milliseconds),
};

/** @param {Action} action */
function toneOf(action) {
  if (action.kind !== 'damage') return lookUp(TONES, action.kind) ?? 'quiet';
  if (action.report?.crits) return 'loud';
  return action.damage < 0 ? 'good' : 'plain';
}

/** @template {Scene} T */
export class Playback {
  /** @type {T | null} */
  shown = null;
  /** @type {T | null} the last dump that playback has caught up with */
  settled = null;
  /** @type {Shot} the one being shown */
  shot = [];
  /** Who is acting in what is being shown; -1 for nobody. */
  actor = -1;
  /** @type {number[]} whose turns come next, from the one that is being shown */
  order = [];
  log = new Lines();
  /** @type {Beat[]} */
  #beats = [];
  /** @type {DiceAction[]} rolls of the die that came after what is being shown */
  #taps = [];
  /** @type {Scene | null} what the battlefield will show when all is played */
  #last = null;
  #timer = 0;
  #performer;
  #onIdle;

  /**
   * @param {Performer} performer
   * @param {() => void} onIdle called when playback has caught up
   */
  constructor(performer, onIdle) {
    this.#performer = performer;
    this.#onIdle = onIdle;
  }

  get busy() {
    return this.#timer !== 0;
  }

  get pace() {
    return settings.speed * Math.min(1 + Math.floor(this.#beats.length / BEATS_PER_HURRY), MAX_HURRY);
  }

  /**
   * @param {T} scene
   * @param {DiceAction[]} [taps] left out of its turns, because they are shown at once
   */
  push(scene, taps = []) {
    const before = scene.seedhash === this.#last?.seedhash ? this.#last : this.#begin(scene);
    const bills = costs(before.participants, scene);
    this.#last = scene;
    this.#taps.push(...taps);
    scene.turns.forEach((shot, place) => this.#beats.push(this.#windUp(scene, place, bills.get(shot)), this.#impact(shot, scene)));
    this.#beats.push(() => {
      this.#taps.splice(0, taps.length);
      return void this.#settle(scene);
    });
    if (document.hidden || this.#beats.length > MAX_BEATS) this.skip();
    else if (!this.busy) this.#advance();
  }

  /** @param {number} index */
  tapsAhead(index) {
    return this.#taps.reduce((sum, { target, gained }) => sum + (target === index ? gained : 0), 0);
  }

  skip() {
    this.#flush();
    this.#advance();
  }

  /** The next scene opens a new battle, even with the same seed. */
  forget() {
    this.#last = null;
  }

  /** @param {T} scene shown at once, in place of whatever was queued */
  jumpTo(scene) {
    this.#beats = [];
    this.#flush();
    this.#last = scene;
    this.#settle(scene);
    redraw();
  }

  /** @param {Action} action goes into the log */
  note(action) {
    // Ten taps a turn would bury everything else.
    const singleRoll = action.kind === 'dice' && action.gained === 1 && action.caster === action.target;
    if (!singleRoll) this.log.add(action.blurb, toneOf(action));
  }

  #flush() {
    if (this.busy) this.#performer.cut();
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const beat of this.#beats.splice(0)) beat(null);
    this.shot = [];
  }

  /**
   * @param {T} scene
   * @returns {Scene} where its turns start from
   */
  #begin(scene) {
    this.#flush();
    const fresh = scene.turns.length > 0 || (scene.round <= 1 && !scene.outcome);
    if (!fresh) return scene;
    const opening = rewind(scene);
    this.shown = opening;
    this.actor = -1;
    this.#foresee(scene, 0);
    this.log.add(translate(scene.encounter) || t('The battle begins'), 'heading');
    this.#beats.push((performer) => performer?.opening(opening, this.pace));
    return opening;
  }

  /**
   * The scene's own order starts after its last shot.
   * @param {Scene} scene
   * @param {number} place of the shot to start from
   */
  #foresee({ turns, order }, place) {
    const queued = actorsOf(turns.slice(place, place + SHOTS_AHEAD));
    this.order = [...queued, ...order.slice(Number(queued.at(-1) === order[0]))].slice(0, Math.max(order.length, this.order.length));
  }

  /**
   * @param {Scene} scene
   * @param {number} place of the shot
   * @param {Cost[]} [bill]
   * @returns {Beat}
   */
  #windUp(scene, place, bill = []) {
    return (performer) => {
      const shot = scene.turns[place];
      if (!this.shown || !shot.length) return 0;
      const [{ kind, caster }] = shot;
      for (const { attribute, amount } of bill) {
        const payer = this.shown.participants[caster];
        if (payer) payer[attribute] = Math.max(0, payer[attribute] - amount);
      }
      if (kind === 'dice') return 0;
      this.shot = shot;
      if (actorOf(shot) >= 0) {
        this.actor = actorOf(shot);
        this.#foresee(scene, place);
      }
      return performer?.windUp(shot, this.shown, this.pace);
    };
  }

  /**
   * @param {Shot} shot
   * @param {Scene} later
   * @returns {Beat}
   */
  #impact(shot, later) {
    return (performer) => {
      if (!this.shown) return 0;
      for (const action of shot) {
        applyAction(this.shown.participants, action, later.participants);
        this.note(action);
      }
      return performer?.impact(shot, this.shown, this.pace);
    };
  }

  /** @param {T} scene */
  #settle(scene) {
    if (scene.outcome && this.shown && !this.shown.outcome) this.log.add(outcomeWord(scene.outcome), 'heading');
    this.settled = scene;
    this.shown = { ...scene, participants: structuredClone(scene.participants) };
    this.actor = scene.outcome ? -1 : scene.open;
    this.order = scene.order;
    this.shot = [];
  }

  #advance() {
    this.#timer = 0;
    redraw();
    for (let beat; (beat = this.#beats.shift()); ) {
      const milliseconds = beat(this.#performer);
      if (!milliseconds) continue;
      this.#timer = beatTimer.wait(() => (document.hidden ? this.skip() : this.#advance()), milliseconds / this.pace);
      return;
    }
    this.#onIdle();
  }
}
