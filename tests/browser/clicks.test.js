import assert from 'node:assert/strict';
import { TROUPE } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';

const test = browserTests();
/** How often these are sent depends on timing, and they change nothing. */
const READS = ['hello', 'ping', 'hero.sheet', 'room.history', 'room.spectators', 'room.pack'];

/** Plays from the title through two battles and a journey, pressing everything with `press`. Gives the requests. */
async function playAGame(world, server, press, device) {
  const ada = await world.player({ device });
  const { page } = ada;
  const requests = [];
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => {
    const request = JSON.parse(payload);
    if (!READS.includes(request.type)) requests.push({ ...request, id: 0, key: '' });
  }));
  const buttons = async (...names) => {
    for (const name of names) await press(ada.button(name));
  };
  const fight = async () => {
    await ada.myTurn();
    const next = page.locator('.option, .target, .result').first();
    while (!(await next.evaluate((element) => element.matches('.result')))) await press(next);
  };

  await ada.arrive(server.url, 'Ada');
  await buttons('Host a room', /^Piper/, 'Start the battle', /^Spark/, 'Back');
  await fight();
  await buttons(/^Once more!/);
  await fight();
  await buttons('Back to camp', 'Equip Tin Hat', 'Take off Tin Hat', 'Set out');
  for (const kind of ['treasure', 'rest', 'boss']) await press(page.locator(`.choice[data-kind=${kind}]`));
  await fight();
  await buttons('Back to camp');
  await ada.sees('Cleared on');
  assert.equal(await page.locator('.toast').count(), 0);
  await page.close();
  return requests;
}

/** The second press comes once the first has had time to change the page. */
const doubleClick = (locator) => locator.dblclick({ delay: 40 });

test('double clicks through a whole game send no request that single clicks would not', async (world, server) => {
  const single = await playAGame(world, server, (locator) => locator.click());
  assert.ok(single.length > 20);
  assert.deepEqual(await playAGame(world, server, doubleClick), single);
  assert.deepEqual(await playAGame(world, server, doubleClick, PHONE), single);
}, TROUPE);
