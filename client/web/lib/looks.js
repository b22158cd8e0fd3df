// The game's own name, pictures, colours and languages. The server writes them into the page, so
// that nothing of the built-in game shows while it loads.

/**
 * @typedef {object} Looks
 * @property {string} [title] with one, nothing of the built-in game is shown
 * @property {string} [tagline]
 * @property {string} [logo]
 * @property {string} [icon]
 * @property {string} [titleBackdrop]
 * @property {Record<string, string>} [theme] colours as #rrggbb
 * @property {string} language
 * @property {string[]} languages
 */

/** The variable of css/base.css that each of a theme's colours sets. */
const VARIABLES = { background: 'night', panel: 'panel', text: 'text', paper: 'paper', ink: 'ink', primary: 'red', accent: 'gold' };
const LUMA_WEIGHTS = [0.299, 0.587, 0.114];
const MID_GREY = 140;
const DARK = '#14101a';
const LIGHT = '#fffaf0';

/**
 * @param {Document} page
 * @returns {Looks}
 */
function looksOf(page) {
  return { language: 'en', languages: ['en'], ...JSON.parse(page.getElementById('looks')?.textContent || '{}') };
}

export let looks = looksOf(document);

/** @param {string} color */
function legibleOn(color) {
  const luma = LUMA_WEIGHTS.reduce((sum, weight, place) => sum + weight * parseInt(color.slice(1 + 2 * place, 3 + 2 * place), 16), 0);
  return luma > MID_GREY ? DARK : LIGHT;
}

/** A theme need not give every colour: what is written on one of its colours stays legible. */
export function applyTheme() {
  const given = looks.theme ?? {};
  const page = given.panel ?? given.background;
  /** @type {Record<string, string | undefined>} */
  const theme = { background: page, panel: page, text: page && legibleOn(page), ink: given.paper && legibleOn(given.paper), ...given };
  const { style, classList } = document.documentElement;
  for (const [name, variable] of Object.entries(VARIABLES)) {
    const color = theme[name];
    style.setProperty(`--${variable}`, color ?? null);
    style.setProperty(`--on-${variable}`, color ? legibleOn(color) : null);
  }
  style.colorScheme = page && legibleOn(page) === DARK ? 'light' : '';
  classList.toggle('themed', Object.keys(given).length > 0);
}

/** After the server has loaded its pack again. */
export async function reloadLooks() {
  const page = await fetch('/', { cache: 'no-cache' }).then((response) => (response.ok ? response.text() : ''), () => '');
  if (!page) return;
  looks = looksOf(new DOMParser().parseFromString(page, 'text/html'));
  applyTheme();
}
