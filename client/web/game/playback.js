// Plays `turns`: each shot in order, its actions together. `shown` trails the server by whatever
// is still queued.

import { redraw } from '../lib/redraw.js';
import { settings } from '../lib/settings.js';
import { capitalise, lookUp } from '../lib/text.js';
import { costs } from './costs.js';
import { Lines } from './lines.js';
import { applyAction, rewind } from './scene.js';

/** @import { Action, Scene, Shot } from './types.js' */
/** @import { Cost } from './costs.js' */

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
const TONES = { oncemore: 'loud', baton: 'loud', allout: 'loud', transformed: 'loud', revived: 'good', loot: 'good', eliminated: 'bad', say: 'spoken', summoned: 'plain', damage: 'plain' };
const OWN_DOINGS = ['getup', 'skip', 'pass', 'oncemore', 'guard'];

/** Waits between two beats. Tests replace `wait`, to step through a scene. */
export const beatTimer = {
  /** @type {(next: () => void, milliseconds: number) => number} */
  wait: (next, milliseconds) => setTimeout(next, milliseconds),
};

/** @param {Action} action */
function toneOf(action) {
  if (action.report?.crits) return 'loud';
  return (action.damage ?? 0) < 0 ? 'good' : lookUp(TONES, action.kind) ?? 'quiet';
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
  log = new Lines();
  /** @type {Beat[]} */
  #beats = [];
  /** @type {Action[]} rolls of the die that came after what is being shown */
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
   * @param {Action[]} [taps] left out of its turns, because they are shown at once
   */
  push(scene, taps = []) {
    const before = scene.seedhash === this.#last?.seedhash ? this.#last : this.#begin(scene);
    const bills = costs(before.participants, scene);
    this.#last = scene;
    this.#taps.push(...taps);
    for (const shot of scene.turns) this.#beats.push(this.#windUp(shot, bills.get(shot)), this.#impact(shot, scene));
    this.#beats.push(() => {
      this.#taps.splice(0, taps.length);
      return void this.#settle(scene);
    });
    if (document.hidden || this.#beats.length > MAX_BEATS) this.skip();
    else if (!this.busy) this.#advance();
  }

  /** @param {number} index */
  tapsAhead(index) {
    return this.#taps.reduce((sum, { target, gained = 0 }) => sum + (target === index ? gained : 0), 0);
  }

  skip() {
    this.#flush();
    this.#advance();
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
    this.log.add(scene.encounter || 'The battle begins', 'heading');
    this.#beats.push((performer) => performer?.opening(opening, this.pace));
    return opening;
  }

  /**
   * @param {Shot} shot
   * @param {Cost[]} [bill]
   * @returns {Beat}
   */
  #windUp(shot, bill = []) {
    return (performer) => {
      if (!this.shown || !shot.length) return 0;
      const [{ kind, caster, target }] = shot;
      for (const { attribute, amount } of bill) {
        const payer = this.shown.participants[caster];
        if (payer) payer[attribute] = Math.max(0, payer[attribute] - amount);
      }
      if (kind === 'dice') return 0;
      this.shot = shot;
      if (OWN_DOINGS.includes(kind)) this.actor = target;
      else if (caster >= 0) this.actor = caster;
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
    if (scene.outcome && this.shown && !this.shown.outcome) this.log.add(capitalise(scene.outcome), 'heading');
    this.settled = scene;
    this.shown = { ...scene, participants: structuredClone(scene.participants) };
    this.actor = scene.outcome ? -1 : scene.open;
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
