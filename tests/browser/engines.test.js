// A whole game in each engine, in a wide window and a narrow one.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { Hand } from './engines/hand.js';
import { Tap } from './engines/tap.js';
import { ENGINES } from './engines/windows.js';
import { TROUPE } from './scenes.js';
import { DESKTOP, PHONE } from './support/browser.js';
import { Server } from './support/server.js';

/** For a screenshot in Firefox, Playwright adds a style that the page's policy forbids. */
const MISHAPS = ['error', 'unhandledrejection', ...(process.env.SCREENSHOTS ? [] : ['securitypolicyviolation'])];

/** In the page. */
function noteErrors(kinds) {
  window.errors = [];
  for (const kind of kinds) {
    addEventListener(kind, (event) => window.errors.push(String(event.message ?? event.reason ?? event.violatedDirective)));
  }
}

async function playAGame(window, hand, url) {
  await window.visit(url);
  await window.evaluate(noteErrors, MISHAPS);
  await hand.inspect('title', '.player');
  await hand.press('Join a room');
  await hand.inspect('rooms', 'dialog');
  await hand.press('Close');
  await hand.press('Host a room');
  await hand.press('Add a bot');
  await hand.inspect('camp', '.seat:nth-child(2):not(.free)');
  await hand.press('Room menu');
  await hand.inspect('menu', 'dialog');
  await hand.press('Close');

  await hand.press('Powerlevel 3');
  await hand.press('Start the battle');
  while (!(await window.evaluate(() => document.querySelector('[aria-label="Speed 4×"]') !== null))) await hand.press('Speed');
  await hand.press('Roll the die');
  await hand.inspect('battle', '.option');
  await hand.press('Tinder Wolf', '.unit');
  await hand.inspect('sheet', 'dialog');
  await hand.press('Close');
  await hand.press('Spark');
  await hand.inspect('teamwork', '[data-action=allout]');
  await hand.press('', '[data-action=allout]');
  await hand.inspect('result', '.result');
  await hand.press('Back to camp');

  await hand.press('Set out');
  await hand.inspect('map', '.choice');
  await hand.press('', '.choice[data-kind=fight]');
  await hand.press('Attack');
  await hand.inspect('targets', '.target');
  await hand.fight();
  await hand.press('On to the map');
  await hand.press('Gear');
  await hand.inspect('gear', 'dialog .row');
  await hand.press('Close');
  await hand.press('', '.choice[data-kind=boon]');
  await hand.press('', '.choice[data-kind=boss]');
  await hand.fight();
  await hand.inspect('ending', '.ending');
  assert.deepEqual(await window.evaluate(() => window.errors), []);

  await window.visit(await window.evaluate(() => document.querySelector('a[href*="?replay="]').href));
  await hand.press('Next step');
  await hand.inspect('replay', '.transport');
}

for (const [engine, open] of Object.entries(ENGINES)) {
  test(`${engine} plays a whole game, on compressed patches unless it is Safari’s, and every control can be hit`, { timeout: 900000 }, async (t) => {
    const server = await new Server(TROUPE).start();
    t.after(() => server.stop());
    // Firefox refuses a home that is another user's, as under sudo, and a desktop's session would show the windows.
    const home = fs.mkdtempSync(path.join(os.tmpdir(), 'oncemore-home-'));
    const window = await open({ PATH: process.env.PATH, HOME: home });
    t.after(() => window.close().finally(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 })));
    for (const [size, { viewport }] of Object.entries({ wide: DESKTOP, narrow: PHONE })) {
      // Its port makes it a site that the browser has not seen.
      const tap = await new Tap().start(server.port);
      t.after(() => tap.stop());
      await window.resize(viewport);
      const hand = new Hand(window, `${engine}-${size}`);
      await playAGame(window, hand, tap.url);
      assert.deepEqual(hand.faults, []);
      assert.ok(engine === 'WebKit' ? tap.compressed === 0 : tap.compressed > 10, `${tap.compressed} compressed frames`);
    }
  });
}
