// The game's own name, pictures, colours and languages. The server writes them into the page, so
// that nothing of the built-in game shows while it loads.

/**
 * @typedef {object} Looks
 * @property {string} [title] with one, nothing of the built-in game is shown
 * @property {string} [tagline]
 * @property {string} [logo]
 * @property {string} [icon]
 * @property {string} [titleBackdrop]
 * @property {Record<string, string>} [theme]
 * @property {string} language
 * @property {string[]} languages
 */

/** @type {Looks} */
export const looks = { language: 'en', languages: ['en'], ...JSON.parse(document.getElementById('looks')?.textContent || '{}') };
