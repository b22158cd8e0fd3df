// What was said in a room and what happened to its people, also from before this page was loaded.

import { redraw } from '../lib/redraw.js';
import { sounds } from '../lib/sound.js';

/** @import { Line } from '../game/lines.js' */
/** @import { Session } from '../net/session.js' */
/** @import { Chat, History } from '../types.js' */

/** @typedef {Chat & {kind?: string}} Said a piece of news has a `kind` */

const MAX_LINES = 200;
const GLIMPSE_MS = 4000;

export class Talk {
  /** @type {Line[]} */
  list = [];
  /** On a narrow screen the chat is behind a button. */
  open = false;
  unread = 0;
  /** @type {Line | null} the latest line, for a moment, while the chat is shut */
  glimpse = null;
  /** @type {Session | undefined} */
  #session;
  #lastId = 0;

  /** @param {boolean} open */
  show(open) {
    Object.assign(this, { open, unread: 0, glimpse: null });
    redraw();
  }

  /** @param {Said} said */
  hear(said) {
    const line = this.#lineOf(said);
    this.list = [...this.list, line].slice(-MAX_LINES);
    redraw();
    if (this.#isOurs(said) && (!said.kind || said.kind === 'joined')) return;
    if (!said.kind) sounds.chat();
    if (this.open) return;
    if (!said.kind) this.unread++;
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
    const known = this.list;
    /** @type {History | null} */
    const history = await session.ask('room.history').catch(() => null);
    if (!history) return;
    const { chat, news, log } = history;
    const newsAfter = (/** @type {number} */ count) => news.filter(({ after }) => after === count);
    const lines = [...newsAfter(0), ...chat.flatMap((said, place) => [said, ...newsAfter(place + 1)])].map((said) => this.#lineOf(said));
    const last = known.at(-1);
    const overlap = lines.map(({ speaker, text }) => speaker === last?.speaker && text === last.text).lastIndexOf(true);
    this.list = [...known, ...lines.slice(overlap + 1)].slice(-MAX_LINES);
    takeLog(log);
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
    const { kind, seat, name, text } = said;
    const voice = this.#isOurs(said) ? 'mine' : 'plain';
    return { id: ++this.#lastId, text, speaker: kind ? '' : name, tone: kind ? 'news' : seat < 0 ? 'spectator' : voice };
  }
}
