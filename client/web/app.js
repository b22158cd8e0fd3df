// Which screen is up, and the ways into and out of a room.

import { readInvitation, showEntrance, stepInto } from './address.js';
import { Game } from './game/game.js';
import { redraw } from './lib/redraw.js';
import { settings } from './lib/settings.js';
import { lookUp, oneLine } from './lib/text.js';
import { catalog } from './net/catalog.js';
import { Refusal } from './net/link.js';
import { Session } from './net/session.js';
import { forgetTicket, heldTicket, holdTicket, markRefused, stampTicket, ticketsFor } from './net/tickets.js';
import { fetchReplay, readReplayFile } from './replay/read.js';
import { Viewer } from './replay/viewer.js';
import { Talk } from './room/talk.js';
import { Invitation } from './title/invitation.js';
import { closeDialog } from './ui/dialog.js';
import { announce, complain, explain, notify } from './ui/toast.js';

/** @import { Ticket } from './net/tickets.js' */
/** @import { State } from './types.js' */

const BOTS_IN_SOLO = 3;
const NAMELESS = 'Traveller';
const IN_USE = 'Your seat is open in another window. Continue here to take it back.';
const ENDINGS = {
  replaced: IN_USE,
  seat_in_use: IN_USE,
  kicked: 'The host removed you from the room.',
  banned: 'You are banned from here.',
  room_closed: 'The room was closed.',
  room_locked: 'That room is locked.',
  room_full: 'That room has no place left.',
  no_such_room: 'This server does not have that room. A saved seat is kept, in case the room comes back.',
  bad_token: 'That seat does not open any more. Join again, or ask the host to hand it back.',
  bad_request: 'That link is damaged. Ask for it again.',
};
/** These say that the token itself is no good. */
const REFUSALS = ['kicked', 'room_closed', 'no_such_room', 'bad_token'];
/** After these there is still a way into the same room. */
const DETOURS = ['replaced', 'seat_in_use', 'bad_token'];

export class App {
  /** @type {Game | null} */
  game = null;
  talk = new Talk();
  /** @type {Viewer | null} */
  viewer = null;
  /** @type {Invitation | null} the room in the address bar, while we are outside it */
  invitation = null;
  /** Why we are on the first screen. */
  notice = '';
  /** A way in is being tried. */
  entering = false;
  roomOptions = { public: false, turnseconds: 90 };
  password = '';
  /** @type {(() => unknown) | null} the way in that was refused for want of the password */
  wantsPassword = null;
  /** The address bar names a replay, and the server was out of reach. */
  #replayUnfetched = false;
  /** @type {Session} */
  session = new Session({
    onHello: () => this.#greeted(),
    onArrive: () => this.talk.recall(this.session, (log) => this.game?.recall(log)),
    onMessage: (message) => this.#receive(message),
    onEnd: (reason) => this.#end(reason),
  });

  /** Opens what the address bar names. */
  open() {
    const { room, token } = readInvitation(location.pathname.startsWith('/r/') ? location.href : '');
    const replay = new URLSearchParams(location.search).get('replay');
    const held = heldTicket();
    this.#leave();
    if (replay) this.#view(() => this.#fetchReplay(replay), `/?replay=${encodeURIComponent(replay)}`);
    else if (room && token) this.openSeatLink(room, token);
    else if (held?.room === room) this.session.resume(held, { insist: false });
    else this.#showEntrance(room);
    this.session.dial();
  }

  host() {
    return this.#attempt(() => this.#create());
  }

  playSolo() {
    return this.#attempt(async () => {
      await this.#create();
      await Promise.all(Array.from({ length: BOTS_IN_SOLO }, () => this.game?.request('room.addbot')));
      await this.game?.setOut();
    });
  }

  quickJoin() {
    return this.#attempt(() => this.#enter('room.quickjoin', { hero: this.#hero, password: this.password || undefined }));
  }

  /**
   * Returns to our seat in that room, if we have one.
   * @param {string} room
   */
  join(room) {
    const [ticket] = ticketsFor(room);
    return ticket ? this.resume(ticket) : this.joinAnew(room, { hero: this.#hero });
  }

  /**
   * @param {string} room
   * @param {{hero?: string, key?: string, spectate?: boolean}} fields
   */
  async joinAnew(room, fields) {
    let lacking = false;
    await this.#attempt(async () => {
      try {
        await this.#enter('room.join', { room, ...fields });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.invitation?.learnFrom(error);
        if (error.code !== 'no_such_hero') throw error;
        await this.#enter('room.join', { room, ...fields, hero: undefined });
        lacking = true;
      }
    });
    if (lacking) notify(`This room plays an older pack, which has no ${fields.hero}.`);
  }

  /**
   * @param {string} room
   * @param {string} token
   */
  openSeatLink(room, token) {
    const ticket = { room, token, seat: -1, name: '', hero: '' };
    showEntrance(room);
    holdTicket(ticket);
    this.resume(ticket);
  }

  /** @param {Ticket} ticket */
  resume(ticket) {
    if (this.entering) return;
    this.notice = '';
    closeDialog();
    this.session.resume(ticket, { insist: true });
  }

  /** Turns a spectator into a player. */
  async sit() {
    const { session, game } = this;
    const place = await session.ask('room.sit').catch(complain);
    if (!place || !session.ticket || !game) return;
    stampTicket(Object.assign(session.ticket, { seat: place.seat, token: place.token }), game.room);
    redraw();
  }

  /** @param {File} file */
  openReplayFile(file) {
    return this.#view(() => readReplayFile(file), '/');
  }

  /**
   * Back to the first screen; a seat stays ours.
   * @param {string} [room] to show the invitation of
   */
  goHome(room = '') {
    this.#leave();
    holdTicket(null);
    this.#showEntrance(room);
  }

  async leaveForGood() {
    const { ticket } = this.session;
    if (!ticket || !(await this.game?.request('room.leave'))) return;
    forgetTicket(ticket);
    this.goHome();
  }

  /** The one that was picked on the first screen. */
  get #hero() {
    return this.session.hello?.heroes.find(({ name }) => name === settings.hero)?.name;
  }

  #create() {
    return this.#enter('room.create', { hero: this.#hero, password: this.password || undefined, ...this.roomOptions });
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  #enter(type, fields) {
    return this.session.enter(type, { name: oneLine(settings.name) || NAMELESS, ...fields });
  }

  /** @param {() => Promise<unknown>} job */
  async #attempt(job) {
    if (this.entering) return;
    Object.assign(this, { entering: true, notice: '', wantsPassword: null });
    redraw();
    await job().catch((error) => {
      // The first screen says so for as long as the server is out of reach.
      if (!(error instanceof Refusal && error.code === this.session.outage?.code)) this.notice = explain(error);
      if (error.code === 'wrong_password') this.wantsPassword = () => this.#attempt(job);
    });
    this.entering = false;
    redraw();
  }

  /**
   * @param {() => Promise<import('./replay/read.js').Replay>} load
   * @param {string} path
   */
  #view(load, path) {
    return this.#attempt(async () => {
      this.viewer = new Viewer(await load());
      this.viewer.play();
      stepInto(path);
    });
  }

  /** @param {string} id */
  #fetchReplay(id) {
    return fetchReplay(id).catch((error) => {
      this.#replayUnfetched = error instanceof Refusal;
      throw error;
    });
  }

  #leave() {
    this.#replayUnfetched = false;
    if (this.session.ticket) this.session.drop();
    if (this.viewer) catalog.load('');
    this.viewer?.pause();
    this.game?.playback.skip();
    Object.assign(this, { game: null, viewer: null, invitation: null, talk: new Talk(), notice: '' });
    closeDialog();
  }

  /** @param {string} room */
  #showEntrance(room) {
    this.invitation = room ? new Invitation(room) : null;
    this.invitation?.peek(this.session);
    showEntrance(room);
  }

  /** The server answers, perhaps after a time in which it did not. */
  #greeted() {
    if (this.session.ticket || this.viewer) return;
    catalog.load('');
    if (this.invitation?.unanswered) this.invitation.peek(this.session);
    if (this.#replayUnfetched) this.open();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === 'state') this.#show(message.state);
    else if (message.type === 'news') this.talk.hear(message);
    else if (message.type === 'notice') announce(message.text);
    else if (message.type === 'chat') {
      this.talk.hear(message);
      this.game?.bubble(message);
    }
  }

  /** @param {State} state */
  #show(state) {
    const { ticket } = this.session;
    if (!ticket) return;
    if (!this.game) {
      this.game = new Game(this.session, state);
      this.invitation = null;
      holdTicket(ticket);
      closeDialog();
      stepInto(`/r/${ticket.room}`);
    }
    this.game.receive(state);
    stampTicket(ticket, state.room);
  }

  /** @param {string} reason */
  #end(reason) {
    const { ticket } = this.session;
    if (ticket && REFUSALS.includes(reason)) markRefused(ticket, reason);
    this.goHome(DETOURS.includes(reason) ? ticket?.room : '');
    this.notice = lookUp(ENDINGS, reason) ?? 'The server ended the visit.';
  }
}
