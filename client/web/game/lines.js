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
   * @param {string[]} texts older lines, whose end may repeat what is here
   * @param {string} tone
   */
  prepend(texts, tone) {
    const known = this.blurbs;
    const overlap = known.length ? texts.findIndex((_, start) => known.every((text, place) => text === (texts[start + place] ?? text))) : -1;
    const older = texts.slice(0, overlap < 0 ? undefined : overlap).map((text) => ({ id: ++this.#lastId, text, tone, speaker: '' }));
    // A lone heading would follow the lines of its own battle.
    this.list = [...older, ...(older.length && !known.length ? [] : this.list)].slice(-MAX_LINES);
  }
}
