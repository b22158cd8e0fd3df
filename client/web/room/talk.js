// What was said in a room and what happened to its people, also from before this page was loaded.

import { redraw } from '../lib/redraw.js';
import { sounds } from '../lib/sound.js';
import { thisTab } from '../lib/storage.js';

/** @import { Line } from '../game/lines.js' */
/** @import { Session } from '../net/session.js' */
/** @import { ChatLine, NewsItem } from '../../js/generated/protocol.js' */

/** @typedef {ChatLine & Partial<Pick<NewsItem, 'kind'>>} Said a piece of news has a `kind` */

const MAX_LINES = 200;
const GLIMPSE_MS = 4000;

export class Talk {
  /** @type {Line[]} in the order of their `id`, which is the server's `line` */
  list = [];
  /** On a narrow screen the chat is behind a button. */
  open = false;
  unread = 0;
  /** @type {Line | null} the latest line, for a moment, while the chat is shut */
  glimpse = null;
  /** @type {Session | undefined} */
  #session;

  /** @param {boolean} open */
  show(open) {
    Object.assign(this, { open, unread: 0, glimpse: null });
    this.#add([]);
  }

  /** @param {Said} said */
  hear(said) {
    this.#add([said]);
    if (this.#isOurs(said) && (!said.kind || said.kind === 'joined')) return;
    if (!said.kind) sounds.chat();
    if (this.open) return;
    const line = this.#lineOf(said);
    this.glimpse = line;
    setTimeout(() => {
      if (this.glimpse === line) this.glimpse = null;
      redraw();
    }, GLIMPSE_MS);
  }

  /**
   * Adds what was missed while we were not connected.
   * @param {Session} session
   * @param {(log: string[]) => void} takeLog
   */
  async recall(session, takeLog) {
    this.#session = session;
    const kept = thisTab.read('chat');
    if (!this.list.length && kept && kept.room === session.ticket?.room) Object.assign(this, { list: kept.list, unread: kept.unread });
    const history = await session.ask('room.history').catch(() => null);
    if (!history) return;
    this.#add([...history.chat, ...history.news]);
    takeLog(history.log);
  }

  /**
   * The server forgets the chat when a room's last member goes, as in a reload, so the tab has a copy.
   * @param {Said[]} sayings
   */
  #add(sayings) {
    const known = new Set(this.list.map(({ id }) => id));
    const fresh = sayings.filter(({ line }) => !known.has(line));
    if (!this.open) this.unread += fresh.filter((said) => !said.kind && !this.#isOurs(said)).length;
    this.list = [...this.list, ...fresh.map((said) => this.#lineOf(said))].sort((a, b) => a.id - b.id).slice(-MAX_LINES);
    thisTab.write('chat', { room: this.#session?.ticket?.room, list: this.list, unread: this.unread });
    redraw();
  }

  /** @param {Said} said */
  #isOurs({ seat, name }) {
    const ticket = this.#session?.ticket;
    return seat === ticket?.seat && (seat >= 0 || name === ticket.name);
  }

  /**
   * @param {Said} said
   * @returns {Line}
   */
  #lineOf(said) {
    const { kind, seat, name, text, line } = said;
    const voice = this.#isOurs(said) ? 'mine' : 'plain';
    return { id: line, text, speaker: kind ? '' : name, tone: kind ? 'news' : seat < 0 ? 'spectator' : voice };
  }
}
