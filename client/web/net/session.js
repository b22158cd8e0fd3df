// The page's client: the library's, aimed at the page's own server, which it stays connected to
// outside a room too. A button must not wait for a server that is away, so only a move does.

import { Client, offline } from '../../js/src/index.js';
import { redraw } from '../lib/redraw.js';
import { catalog } from './catalog.js';
import { browserKey, tabId } from './keys.js';

/** @import { Replies, Requests, RoomPackReply } from '../../js/generated/protocol.js' */
/** @import { Message, RequestError } from '../../js/src/index.js' */
/** @import { Ticket } from './tickets.js' */

/** To ask one of these twice is to mean it twice. */
const CUMULATIVE = ['room.chat', 'room.addbot', 'dice.roll'];

/**
 * @typedef {object} Listener
 * @property {() => void} onHello
 * @property {() => void} onArrive in the room, for the first time or again; its messages follow
 * @property {(message: Message) => void} onMessage
 * @property {(reason: string) => void} onEnd the visit is over: a `bye` reason or an error code
 */

export class Session extends Client {
  /** @type {RequestError | null} why the page's own server does not answer */
  outage = null;
  /** @type {RoomPackReply | null} */
  #offer = null;
  #pack = '';
  #redials = 0;
  /** @type {{request: string, reply: Promise<any>} | null} the latest, while it is unanswered */
  #asking = null;

  /** @param {Listener} listener */
  constructor(listener) {
    super(location.origin, { instance: tabId, patienceMs: Infinity, backlog: 0 });
    addEventListener('online', () => this.retryNow());
    document.addEventListener('visibilitychange', () => this.retryNow());
    this.on('status', redraw);
    this.on('end', listener.onEnd);
    this.on('disconnect', ({ home, reason }) => this.#disconnected(home, reason));
    this.on('hello', () => {
      this.outage = null;
      this.#redials = 0;
      listener.onHello();
      redraw();
    });
    this.on('arrive', (place) => {
      Object.assign(place, { hero: this.ticket?.hero ?? '' });
      this.#pack = '';
      listener.onArrive();
    });
    this.on('message', (message) => {
      if (message.type === 'state' && message.state.room.pack !== this.#pack) this.#learnPack(message.state.room.pack);
      listener.onMessage(message);
    });
  }

  get ticket() {
    return /** @type {Ticket | null} */ (this.place);
  }

  /** The heroes and fights of this room, which may be kept on an older pack than the server's. */
  get offer() {
    return (this.place && this.#offer) ?? this.greeting;
  }

  /**
   * A request that is still unanswered is not sent again, however often its button is pressed.
   * @template {keyof Requests} T
   * @param {T} type
   * @param {Requests[T]} [fields]
   * @returns {Promise<Replies[T]>}
   */
  ask(type, fields) {
    const request = JSON.stringify([type, fields]);
    if (this.#asking?.request === request && !CUMULATIVE.includes(type)) return this.#asking.reply;
    const reply = this.requestOnce(type, fields).finally(() => {
      if (this.#asking?.reply === reply) this.#asking = null;
    });
    this.#asking = { request, reply };
    return reply;
  }

  /** @param {Requests['battle.act']} choice is sent until it is answered, or the visit is over */
  async act(choice) {
    const { place } = this;
    await this.battleAct(choice).catch((error) => {
      if (this.place === place) throw error;
    });
  }

  /**
   * @template {'room.create' | 'room.join' | 'room.quickjoin'} T
   * @param {T} type
   * @param {Requests[T]} fields
   */
  enter(type, fields) {
    this.key = browserKey;
    this.#offer = null;
    return this.requestOnce(type, fields);
  }

  /** @type {Client['resume']} */
  resume(place, manner) {
    this.key = browserKey;
    if (place !== this.place) this.#offer = null;
    return super.resume(place, manner);
  }

  drop() {
    super.drop();
    this.dial();
  }

  dial() {
    if (this.outage?.code !== 'banned') super.dial();
  }

  /** @param {string} pack */
  #learnPack(pack) {
    this.#pack = pack;
    this.ask('room.pack').then((offer) => {
      this.#offer = offer;
      catalog.load(offer.current ? '' : offer.hash);
      redraw();
    }, () => {});
  }

  /**
   * @param {boolean} home
   * @param {string} reason
   */
  #disconnected(home, reason) {
    if (home) this.outage = offline(reason);
    redraw();
    if (!this.place) this.backOff(this.#redials++).then(() => this.dial());
  }
}
