// Which screen is up, and the ways into and out of a room.

import { Game } from './game/game.js';
import { redraw } from './lib/redraw.js';
import { settings } from './lib/settings.js';
import { lookUp } from './lib/text.js';
import { Session } from './net/session.js';
import { forgetTicket, heldTicket, holdTicket, releaseTicket } from './net/tickets.js';
import { fetchReplay, readReplayFile } from './replay/read.js';
import { Viewer } from './replay/viewer.js';
import { closeDialog } from './ui/dialog.js';
import { explain } from './ui/toast.js';

/** @import { State, Ticket } from './types.js' */

const BOTS_IN_SOLO = 3;
const NAMELESS = 'Traveller';
const ENDINGS = {
  replaced: 'Your seat was opened in another window. Continue here to take it back.',
  kicked: 'The host removed you from the room.',
  room_closed: 'The room was closed.',
  no_such_room: 'That room no longer exists.',
  bad_token: 'Your place in that room is gone. You can join it again.',
};

export class App {
  /** @type {Game | null} */
  game = null;
  /** @type {Viewer | null} */
  viewer = null;
  /** The room code in the address bar. */
  invitation = '';
  /** Why we are on the first screen. */
  notice = '';
  /** A way in is being tried. */
  entering = false;
  password = '';
  session = new Session({
    onState: (state) => this.#receive(state),
    onChat: (chat) => this.game?.hear(chat),
    onEnd: (reason) => this.#end(reason),
    onChange: redraw,
  });

  /** Opens what the address bar names. */
  open() {
    this.invitation = /^\/r\/([^/]+)/.exec(location.pathname)?.[1].toUpperCase() ?? '';
    const replay = new URLSearchParams(location.search).get('replay');
    const ticket = heldTicket();
    if (replay) this.#view(() => fetchReplay(replay));
    if (!replay && ticket?.room === this.invitation) this.resume(ticket);
    else this.session.ask('ping').catch((error) => this.#fail(error));
  }

  /**
   * @param {string} type room.create, room.join or room.quickjoin
   * @param {object} [fields]
   */
  enter(type, fields) {
    return this.#attempt(() => this.#enter(type, fields));
  }

  playSolo() {
    return this.#attempt(async () => {
      await this.#enter('room.create');
      const bots = Array.from({ length: BOTS_IN_SOLO }, () => this.game?.request('room.addbot'));
      await Promise.all(bots);
      await this.game?.start(this.game.room.suggested);
    });
  }

  /** @param {Ticket} ticket */
  resume(ticket) {
    this.notice = '';
    this.session.resume(ticket);
  }

  /** @param {File} file */
  openReplayFile(file) {
    return this.#view(() => readReplayFile(file));
  }

  /** Back to the first screen; a seat stays ours. */
  goHome() {
    this.session.drop();
    this.viewer?.pause();
    this.game?.playback.skip();
    this.game = this.viewer = null;
    releaseTicket();
    closeDialog();
    this.#showAddress('');
  }

  async leaveForGood() {
    const { ticket } = this.session;
    if (!ticket || !(await this.game?.request('room.leave'))) return;
    forgetTicket(ticket);
    this.goHome();
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  #enter(type, fields) {
    const known = this.session.hello?.heroes.some(({ name }) => name === settings.hero);
    return this.session.enter(type, {
      name: settings.name.trim() || NAMELESS,
      // A friend who follows a link takes a hero that the party lacks, or the bot's.
      hero: known && type !== 'room.join' ? settings.hero : undefined,
      password: this.password || undefined,
      ...fields,
    });
  }

  /** @param {() => Promise<unknown>} job */
  async #attempt(job) {
    if (this.entering) return;
    this.entering = true;
    this.notice = '';
    redraw();
    await job().catch((error) => this.#fail(error));
    this.entering = false;
    redraw();
  }

  /** @param {() => Promise<import('./replay/read.js').Replay>} load */
  #view(load) {
    return this.#attempt(async () => {
      this.viewer = new Viewer(await load());
      this.viewer.play();
    });
  }

  /** @param {unknown} error */
  #fail(error) {
    this.notice = explain(error);
    redraw();
  }

  /** @param {State} state */
  #receive(state) {
    const { ticket } = this.session;
    if (!ticket) return;
    const arriving = !this.game;
    this.game ??= new Game(this.session, state);
    this.game.receive(state);
    const { name, hero } = this.game.me ?? ticket;
    if (arriving || name !== ticket.name || hero !== ticket.hero) holdTicket(Object.assign(ticket, { name, hero }));
    if (!arriving) return;
    closeDialog();
    this.#showAddress(ticket.room);
  }

  /** @param {string} reason */
  #end(reason) {
    const { ticket } = this.session;
    if (ticket && reason !== 'replaced') forgetTicket(ticket);
    this.goHome();
    if (ticket && reason === 'bad_token') this.#showAddress(ticket.room);
    this.notice = lookUp(ENDINGS, reason) ?? `The server ended the visit (${reason}).`;
  }

  /** @param {string} code */
  #showAddress(code) {
    this.invitation = code;
    history.replaceState(null, '', code ? `/r/${code}` : '/');
    redraw();
  }
}
