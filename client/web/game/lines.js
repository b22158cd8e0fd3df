/** @typedef {{id: number, text: string, tone: string, speaker: string}} Line */

const MAX_LINES = 200;

/** The latest lines of the battle log. */
export class Lines {
  /** @type {Line[]} */
  list = [];
  #lastId = 0;

  get blurbs() {
    return this.list.filter(({ tone }) => tone !== 'heading').map(({ text }) => text);
  }

  /**
   * @param {string} text
   * @param {string} tone
   */
  add(text, tone) {
    this.list.push({ id: ++this.#lastId, text, tone, speaker: '' });
    if (this.list.length > MAX_LINES) this.list.shift();
  }

  /**
   * @param {string[]} texts older lines
   * @param {boolean} midBattle they end in the battle whose heading is here, which must not follow its own lines
   */
  prepend(texts, midBattle) {
    const older = texts.map((text) => ({ id: ++this.#lastId, text, tone: 'quiet', speaker: '' }));
    this.list = [...older, ...this.list.filter(({ tone }) => !(older.length && midBattle && tone === 'heading'))].slice(-MAX_LINES);
  }
}
