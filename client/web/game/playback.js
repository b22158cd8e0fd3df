// Plays `turns`: each shot in order, its actions together. `shown` trails the server by whatever
// is still queued.

import { redraw } from '../lib/redraw.js';
import { settings } from '../lib/settings.js';
import { capitalise } from '../lib/text.js';
import { Lines } from './lines.js';
import { applyAction, rewind } from './scene.js';

/** @import { Action, Scene, Shot } from './types.js' */

/**
 * Each shows something and says how many milliseconds it needs at normal speed.
 * @typedef {object} Performer
 * @property {(scene: Scene, pace: number) => number} opening
 * @property {(shot: Shot, scene: Scene, pace: number) => number} windUp
 * @property {(shot: Shot, scene: Scene, pace: number) => number} impact
 */

/** @typedef {(performer: Performer | null) => number | undefined} Beat with null it only updates the scene */

/** Each this many queued beats add one to the speed, up to MAX_HURRY. */
const BEATS_PER_HURRY = 40;
const MAX_HURRY = 3;
const MAX_BEATS = 2000;

/** @param {Action} action */
function toneOf(action) {
  if (action.kind === 'oncemore' || action.weak || action.report?.crits) return 'loud';
  if (action.kind === 'revived' || (action.damage ?? 0) < 0) return 'good';
  if (action.kind === 'eliminated') return 'bad';
  return action.kind === 'damage' ? 'plain' : 'quiet';
}

/** @template {Scene} T */
export class Playback {
  /** @type {T | null} */
  shown = null;
  /** @type {Shot} the one on stage */
  shot = [];
  /** Who is acting in what is on stage; -1 for nobody. */
  actor = -1;
  log = new Lines();
  /** @type {Beat[]} */
  #beats = [];
  #timer = 0;
  #seedhash = '';
  #performer;
  #onIdle;

  /**
   * @param {Performer} performer
   * @param {() => void} onIdle called when the stage has caught up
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

  /** @param {T} scene */
  push(scene) {
    if (scene.seedhash !== this.#seedhash) this.#begin(scene);
    for (const shot of scene.turns) this.#beats.push(this.#windUp(shot), this.#impact(shot));
    this.#beats.push(() => void this.#settle(scene));
    if (document.hidden || this.#beats.length > MAX_BEATS) this.skip();
    else if (!this.busy) this.#advance();
  }

  skip() {
    this.#flush();
    this.#advance();
  }

  /** @param {T} scene shown at once, in place of whatever was queued */
  jumpTo(scene) {
    this.#beats = [];
    this.#flush();
    this.#seedhash = scene.seedhash;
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
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const beat of this.#beats.splice(0)) beat(null);
    this.shot = [];
  }

  /** @param {T} scene */
  #begin(scene) {
    this.#flush();
    this.#seedhash = scene.seedhash;
    const fresh = scene.turns.length > 0 || (scene.round <= 1 && !scene.outcome);
    if (!fresh) return;
    const opening = rewind(scene);
    this.shown = opening;
    this.actor = -1;
    this.log.add(scene.encounter || 'The battle begins', 'heading');
    this.#beats.push((performer) => performer?.opening(opening, this.pace));
  }

  /**
   * @param {Shot} shot
   * @returns {Beat}
   */
  #windUp(shot) {
    return (performer) => {
      if (!this.shown || !shot.length) return 0;
      const [{ kind, caster, target }] = shot;
      if (kind === 'dice') return 0;
      this.shot = shot;
      if (['getup', 'skip', 'pass', 'oncemore'].includes(kind)) this.actor = target;
      else if (caster >= 0) this.actor = caster;
      return performer?.windUp(shot, this.shown, this.pace);
    };
  }

  /**
   * @param {Shot} shot
   * @returns {Beat}
   */
  #impact(shot) {
    return (performer) => {
      if (!this.shown) return 0;
      for (const action of shot) {
        applyAction(this.shown.participants, action);
        this.note(action);
      }
      return performer?.impact(shot, this.shown, this.pace);
    };
  }

  /** @param {T} scene */
  #settle(scene) {
    if (scene.outcome && this.shown && !this.shown.outcome) this.log.add(capitalise(scene.outcome), 'heading');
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
      this.#timer = setTimeout(() => (document.hidden ? this.skip() : this.#advance()), milliseconds / this.pace);
      return;
    }
    this.#onIdle();
  }
}
