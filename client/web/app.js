// Which screen is up, and the ways into and out of a room.

import { RequestError } from '../js/src/index.js';
import { readInvitation, readReplayId, showEntrance, stepInto } from './address.js';
import { Game } from './game/game.js';
import { find } from './lib/dom.js';
import { loadLanguage, preferredLanguage } from './lib/language.js';
import { redraw } from './lib/redraw.js';
import { settings } from './lib/settings.js';
import { oneLine } from './lib/text.js';
import { t, translate } from './lib/words.js';
import { catalog } from './net/catalog.js';
import { syncSeats } from './net/cookie.js';
import { Session } from './net/session.js';
import { loadSite } from './net/site.js';
import { forgetTicket, heldTicket, holdTicket, markRefused, rememberedTickets, stampTicket, ticketsFor } from './net/tickets.js';
import { fetchReplay, readReplayFile } from './replay/read.js';
import { Viewer } from './replay/viewer.js';
import { Talk } from './room/talk.js';
import { Watch } from './room/watch.js';
import { endingNotice, farewellOf } from './title/endings.js';
import { Invitation } from './title/invitation.js';
import { forgetEndedMatches } from './title/saved.js';
import { clearForBattle, closeDialog } from './ui/dialog.js';
import { explain } from './ui/errors.js';
import { announce, notify } from './ui/toast.js';

/** @import { Ticket } from './net/tickets.js' */
/** @import { Farewell } from './title/endings.js' */
/** @import { Requests, State } from '../js/generated/protocol.js' */
/** @import { Message } from '../js/src/index.js' */

const BOTS_IN_SOLO = 3;
/** These say that the token itself is no good. */
const REFUSALS = ['kicked', 'room_closed', 'no_such_room', 'bad_token'];
/** After these there is still a way into the same room. */
const DETOURS = ['replaced', 'seat_in_use', 'bad_token'];

export class App {
  /** @type {Game | null} */
  game = null;
  talk = new Talk();
  watch = new Watch();
  /** @type {Viewer | null} */
  viewer = null;
  /** @type {Invitation | null} the room in the address bar, while we are outside it */
  invitation = null;
  /** Why we are on the first screen. */
  notice = '';
  /** @type {Farewell | null} shown in place of the main menu */
  farewell = null;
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
    const replay = readReplayId(location.search);
    const held = heldTicket();
    this.#leave();
    if (replay) this.#view(() => this.#fetchReplay(replay), `/?replay=${encodeURIComponent(replay)}`);
    else if (room && token) this.openSeatLink(room, token);
    else if (held?.room === room) this.session.resume(held, { insist: false });
    else this.#showEntrance(room);
    this.session.dial();
  }

  /** Back or Forward was pressed. Back first closes what covers a room or a replay, as on any phone. */
  navigated() {
    const inside = this.game ? `/r/${this.game.room.code}` : this.viewer && '/';
    if (inside && history.state?.inside && location.pathname === inside && !location.hash) return;
    const drawerShows = find('.wings.open > .round')?.offsetParent;
    if (!inside || location.hash || !(drawerShows || find('dialog[open]'))) return this.open();
    if (find('dialog[open]')) closeDialog();
    else this.talk.show(false);
    history.forward();
  }

  host() {
    return this.#attempt(() => this.#create(this.roomOptions));
  }

  playSolo() {
    return this.#attempt(async () => {
      await this.#create({});
      await Promise.all(Array.from({ length: BOTS_IN_SOLO }, () => this.game?.request('room.addbot')));
      await this.game?.setOut();
    });
  }

  quickJoin() {
    return this.#attempt(() => this.#enter('room.quickjoin', this.#founding));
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
        if (!(error instanceof RequestError)) throw error;
        this.invitation?.learnFrom(error);
        if (error.code !== 'no_such_hero') throw error;
        await this.#enter('room.join', { room, ...fields, hero: undefined });
        lacking = true;
      }
    });
    if (lacking) notify(t('This room plays an older pack, which has no {hero}.', { hero: translate(fields.hero) }));
  }

  /**
   * @param {string} room
   * @param {string} token
   */
  openSeatLink(room, token) {
    const ticket = rememberedTickets().find((saved) => saved.token === token) ?? { room, token, seat: -1, name: '', hero: '' };
    showEntrance(room);
    holdTicket(ticket);
    this.resume(ticket);
  }

  /** @param {Ticket} ticket */
  resume(ticket) {
    if (this.entering) return;
    Object.assign(this, { notice: '', farewell: null });
    closeDialog();
    this.session.resume(ticket, { insist: true });
  }

  /** Turns a spectator into a player. */
  async sit() {
    const { session, game } = this;
    if (await game?.request('room.sit') && game && session.ticket) stampTicket(session.ticket, game);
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

  /** @param {{last?: boolean}} guard whether the player was told that the room goes with them */
  async leaveForGood(guard) {
    const { ticket } = this.session;
    if (!ticket || !(await this.game?.request('room.leave', guard))) return;
    forgetTicket(ticket);
    this.goHome();
  }

  /** The one that was picked on the first screen. */
  get #hero() {
    return this.session.greeting?.heroes.find(({ name }) => name === settings.hero)?.name;
  }

  /** The fields of a request that may make a room. */
  get #founding() {
    return { hero: this.#hero, password: this.password || undefined, language: preferredLanguage() };
  }

  /** @param {{public?: boolean, turnseconds?: number}} options */
  #create(options) {
    return this.#enter('room.create', { ...this.#founding, ...options });
  }

  /**
   * @template {'room.create' | 'room.join' | 'room.quickjoin'} T
   * @param {T} type
   * @param {Omit<Requests[T], 'name'>} fields
   */
  #enter(type, fields) {
    return this.session.enter(type, /** @type {Requests[T]} */ ({ name: oneLine(settings.name) || t('Traveller'), ...fields }));
  }

  /** @param {() => Promise<unknown>} job */
  async #attempt(job) {
    if (this.entering) return;
    Object.assign(this, { entering: true, notice: '', wantsPassword: null });
    redraw();
    await job().catch((error) => {
      // The first screen says so for as long as the server is out of reach.
      if (!(error instanceof RequestError && error.code === this.session.outage?.code)) this.notice = explain(error);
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
      this.#replayUnfetched = error instanceof RequestError;
      throw error;
    });
  }

  #leave() {
    this.#replayUnfetched = false;
    if (this.session.ticket || this.game) this.session.drop();
    if (this.viewer) catalog.load('');
    this.viewer?.pause();
    this.game?.playback.skip();
    Object.assign(this, { game: null, viewer: null, invitation: null, talk: new Talk(), watch: new Watch(), notice: '', farewell: null });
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
    loadSite();
    syncSeats().then(redraw);
    loadLanguage();
    if (this.session.ticket || this.viewer) return;
    catalog.load('');
    if (!this.invitation && !this.entering) forgetEndedMatches(this.session);
    if (this.invitation?.unanswered) this.invitation.peek(this.session);
    if (this.#replayUnfetched) this.open();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === 'state') this.#show(message.state);
    else if (message.type === 'notice') announce(message);
    else if (message.type === 'watch.pack') this.watch.hearOfPack(message);
    else if (message.type === 'watch.script') this.watch.hearScript(message);
    else if (message.type === 'news') {
      this.talk.hear(message);
      if (message.kind === 'restarted') this.game?.forgetBattle();
    } else if (message.type === 'chat') {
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
    const { room, battle } = this.game;
    if (state.room.phase === 'battle' && (room.phase !== 'battle' || state.battle?.seedhash !== battle?.seedhash)) clearForBattle();
    this.game.receive(state);
    stampTicket(ticket, state);
  }

  /** @param {string} reason */
  #end(reason) {
    const { ticket } = this.session;
    const refused = ticket && REFUSALS.includes(reason) ? ticket : null;
    if (refused?.match) forgetTicket(refused);
    else if (refused) markRefused(refused, reason);
    const farewell = refused && farewellOf(refused, reason);
    this.goHome(!farewell && DETOURS.includes(reason) ? ticket?.room : '');
    Object.assign(this, { farewell, notice: endingNotice(reason) });
  }
}
