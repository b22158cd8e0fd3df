/** @typedef {{id: number, text: string, tone: string, speaker: string}} Line */

const MAX_LINES = 200;

/** The latest lines of a log or a chat. */
export class Lines {
  /** @type {Line[]} */
  list = [];
  #lastId = 0;

  /**
   * @param {string} text
   * @param {string} tone
   * @param {string} [speaker]
   */
  add(text, tone, speaker = '') {
    this.list.push({ id: ++this.#lastId, text, tone, speaker });
    if (this.list.length > MAX_LINES) this.list.shift();
  }
}
