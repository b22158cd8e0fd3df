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

  /**
   * @param {string[]} texts older lines; those from the first that is here already are left out
   * @param {string} tone
   */
  prepend(texts, tone) {
    const first = this.list.find((line) => line.tone !== 'heading');
    const overlap = first ? texts.lastIndexOf(first.text) : -1;
    const older = texts.slice(0, overlap < 0 ? undefined : overlap).map((text) => ({ id: ++this.#lastId, text, tone, speaker: '' }));
    this.list = [...older, ...this.list].slice(-MAX_LINES);
  }
}
