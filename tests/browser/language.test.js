// A whole game in a made-up language, and the languages that come with the program.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Hand } from './engines/hand.js';
import { DESKTOP, PHONE, browserTests } from './support/browser.js';
import { PROGRAM } from './support/server.js';

const test = browserTests();
const PACKS = ['pack', 'troupe'].map((folder) => fileURLToPath(new URL(folder, import.meta.url)));
/** Greek, so that Intl's lists and dates have no Latin letter either. */
const TAG = 'el';
const LETTERS = 'αβςδεφγηιϳκλμνοπθρστυϐωχψζ';
const words = (...operands) => JSON.parse(execFileSync(PROGRAM, ['words', ...operands]));

/** Every letter but a placeholder's is replaced, and every word is half as long again. */
function pseudo(text) {
  return text.replace(/\{[a-z]+\}|[a-z]+/gi, (word) => (word.startsWith('{') ? word
    : [...(word + word.slice(0, Math.round(word.length / 2))).toLowerCase()].map((letter) => LETTERS[letter.charCodeAt(0) - 97]).join('')));
}

/** In the page: keeps every text with a Latin word that ever shows, however briefly. */
function watchForEnglish() {
  window.english = new Set();
  // Codes, addresses, key names and the program's name are the same in every language, and a language is listed under its own name.
  const neutral = 'script, noscript, code, kbd, .loading, [lang]:not(html)';
  const note = (text) => /[a-z]{2}/i.test(text?.replace(/\b[A-Z2-9]{6}\b|https?:\S+|Oncemore/g, '') ?? '') && window.english.add(text);
  new MutationObserver(() => {
    for (const element of document.querySelectorAll('#app *')) {
      if (element.closest(neutral)) continue;
      for (const name of ['aria-label', 'title', 'placeholder', 'alt', 'data-placeholder']) note(element.getAttribute(name));
      for (const node of element.childNodes) if (node instanceof Text) note(node.data);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
}

/** `say` gives a text in the player's language. */
async function playAGame({ page }, hand, url, say) {
  const press = (text, selector) => hand.press(say(text), selector);
  const visit = async (button, screen) => {
    await press(button);
    await hand.inspect(screen, 'dialog');
    await press('Close', 'dialog button');
  };
  await page.goto(url);
  await hand.inspect('title', '.player');
  await page.getByLabel(say('Your name')).fill('Άδα');
  await visit('Join a room', 'rooms');
  await press('Host a room');
  await press('Add a bot');
  await hand.inspect('camp', '.seat:nth-child(2):not(.free)');
  await visit('Room menu', 'menu');
  await visit('How to play', 'help');

  await hand.press(say('Powerlevel {powerlevel}').replace('{powerlevel}', 3));
  await press('Start the battle');
  await hand.press('', '.hero-toggle');
  await press('Roll the die');
  await hand.inspect('battle', '.option');
  await hand.press('', '.foes .unit');
  await hand.inspect('sheet', 'dialog');
  await press('Close', 'dialog button');
  await press('Spark');
  await hand.inspect('teamwork', '[data-action=allout]');
  await hand.press('', '[data-action=allout]');
  await hand.inspect('result', '.result');
  await press('Back to camp');
  await visit('Earlier battles', 'history');

  await press('Set out');
  await hand.inspect('map', '.choice');
  await hand.press('', '.choice[data-kind=fight]');
  await press('Attack');
  await hand.inspect('targets', '.target');
  await hand.fight();
  await press('On to the map');
  await visit('Gear', 'gear');
  await visit('Abandon the journey', 'question');
  await hand.press('', '.choice[data-kind=boon]');
  await hand.press('', '.choice[data-kind=boss]');
  await hand.fight();
  await hand.inspect('ending', '.ending');
  const english = await page.evaluate(() => [...window.english]);

  await page.goto(await page.locator('a[href*="?replay="]').evaluate((link) => link.href));
  await hand.inspect('replay', '.verdict');
  return [...english, ...await page.evaluate(() => [...window.english])];
}

async function playIn(world, server, locale, device, say) {
  const player = await world.player({ locale, device });
  const { page } = player;
  await page.addInitScript(watchForEnglish);
  const window = { evaluate: (job, value) => page.evaluate(job, value), click: ({ x, y }) => page.mouse.click(x, y), screenshot: () => page.screenshot() };
  const hand = new Hand(window, `${locale}-${device.viewport.width}`);
  const english = await playAGame(player, hand, server.url, say);
  assert.equal(await page.locator('html').getAttribute('lang'), locale);
  assert.deepEqual(hand.faults, []);
  return english;
}

for (const device of [DESKTOP, PHONE]) {
  test(`in a language of longer texts nothing stays English, and every control can be hit at ${device.viewport.width} px`, async (world) => {
    const table = Object.fromEntries(Object.keys(words(...PACKS)).map((text) => [text, pseudo(text)]));
    const server = await world.serve({ flags: ['--data', PACKS[1], '--data', world.pack({ [`locales/${TAG}.json`]: table })] });
    assert.deepEqual(await playIn(world, server, TAG, device, pseudo), []);
  });
}

test('a whole game can be played in Japanese on a phone', async (world, server) => {
  const table = await (await fetch(`${server.url}/locales/ja.json`)).json();
  await playIn(world, server, 'ja', PHONE, (text) => table[text] ?? text);
}, { flags: ['--data', PACKS[1]] });

test('Spanish has every text, and Japanese every one but the built-in game’s', (world) => {
  assert.deepEqual(words('--missing', 'es'), {});
  assert.deepEqual(words('--missing', 'ja', world.pack({ 'pack.json': {} })), {});
});
