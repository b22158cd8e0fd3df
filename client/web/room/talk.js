// What was said in a room and what happened to its people, also from before this page was loaded.

import { redraw } from '../lib/redraw.js';
import { sounds } from '../lib/sound.js';
import { thisTab } from '../lib/storage.js';

/** @import { Line } from '../game/lines.js' */
/** @import { Session } from '../net/session.js' */
/** @import { ChatLine } from '../../js/generated/protocol.js' */

/** @typedef {Omit<ChatLine, 'line'> & {kind?: string}} Said a piece of news has a `kind` */

const MAX_LINES = 200;
const GLIMPSE_MS = 4000;

/**
 * Lines have no numbers, so the place where ours end is found by their last two.
 * @param {Line[]} lines
 * @param {Line[]} known
 */
function unheard(lines, known) {
  const same = (/** @type {Line} */ a, /** @type {Line | undefined} */ b) => a.speaker === b?.speaker && a.text === b.text;
  const ends = lines.map((line, place) => same(line, known.at(-1)) && (place === 0 || known.length < 2 || same(lines[place - 1], known.at(-2))));
  return lines.slice(ends.lastIndexOf(true) + 1);
}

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
    this.#keep([...this.list, line]);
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
    const kept = thisTab.read('talk');
    if (!this.list.length && kept && kept.room === session.ticket?.room) this.list = kept.list.map((/** @type {Line} */ line) => ({ ...line, id: ++this.#lastId }));
    const known = this.list;
    const history = await session.ask('room.history').catch(() => null);
    if (!history) return;
    const { chat, news, log } = history;
    const newsAfter = (/** @type {number} */ count) => news.filter(({ after }) => after === count);
    const lines = [...newsAfter(0), ...chat.flatMap((said, place) => [said, ...newsAfter(place + 1)])].map((said) => this.#lineOf(said));
    this.#keep([...known, ...unheard(lines, known)]);
    takeLog(log);
  }

  /**
   * The server forgets the chat when a room's last member goes, as in a reload, so the tab has a copy.
   * @param {Line[]} list
   */
  #keep(list) {
    this.list = list.slice(-MAX_LINES);
    thisTab.write('talk', { room: this.#session?.ticket?.room, list: this.list });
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
