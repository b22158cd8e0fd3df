// Heroes and gear between battles.

import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { PHONE, browserTests } from './support/browser.js';
import { Wire } from './support/wire.js';

const test = browserTests();
const OTHER_PACK = fileURLToPath(new URL('../../data', import.meta.url));
const WITH_GEAR = { flags: ['--data', fileURLToPath(new URL('pack-with-gear', import.meta.url))] };

/** Ada hosts as a Squire with a bot beside her, and the bag has a Sabre and a Cap. */
async function squireInCamp(world, server, options) {
  const ada = await world.player(options);
  const wire = await Wire.tap(ada);
  await ada.host(server.url, 'Ada');
  await ada.press(/^Squire/);
  await ada.button('Add a bot').first().click();
  await ada.press('Take off Sabre');
  await ada.press('Take off Cap');
  await ada.sees('No helmet');
  return { ada, wire };
}

test('the sheet shows what each item would change, and the host dresses a bot', async (world, server) => {
  const { ada } = await squireInCamp(world, server);
  await ada.sees('100 HP', '.hero-sheet');
  await ada.sees('HP 100 → 107', '.bag');
  await ada.sees('Attack 2 True → 11–16 Slashing or 9 Piercing', '.bag');
  await ada.press('Equip Sabre');
  await ada.sees('11–16 slashing', '.hero-sheet');

  await ada.press('Sheet of Gambler');
  await ada.sees('HP 200 → 207', '.bag');
  await ada.press('Wear the best');
  await ada.sees('207 HP', '.hero-sheet');
  await ada.press('Sheet of Ada');
  await ada.sees('No helmet');
  assert.equal(await ada.button('Equip Cap').count(), 0);
}, WITH_GEAR);

test('changing hero and changing back makes no second copy of an item', async (world, server) => {
  const { ada } = await squireInCamp(world, server);
  await ada.press(/^Scholar/);
  await ada.sees('Scholar', '.seat.mine');
  await ada.press(/^Squire/);
  await ada.button('Take off Sabre').waitFor();
  assert.equal(await ada.button('Equip Sabre').count(), 0);
}, WITH_GEAR);

test('a double tap on Equip puts on one item', async (world, server) => {
  const { ada, wire } = await squireInCamp(world, server, { device: PHONE });
  const equip = ada.button(/^Equip/).first();
  await ada.sees('HP 100 → 107', '.bag');
  await ada.page.locator('.shield').waitFor({ state: 'detached' });
  await equip.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await equip.boundingBox();
  // With the page's timers stopped, the second tap is prompt however slow the machine is.
  await ada.page.evaluate(() => (window.setTimeout = () => 0));
  await ada.page.touchscreen.tap(x + width / 2, y + height / 2);
  await ada.button(/^Take off/).waitFor();
  await ada.page.touchscreen.tap(x + width / 2, y + height / 2);
  await ada.say('done');
  await ada.button('Chat').tap();
  await ada.sees('Ada done', '.chat');
  assert.equal(wire.types().filter((type) => type === 'hero.equip').length, 1);
}, WITH_GEAR);

test('the camp shows the spells of the present level, and no XP to go at the top', async (world, server) => {
  const ada = await world.player();
  const room = (await ada.host(server.url, 'Ada')).split('/').at(-1);
  await ada.sees('Spells Spark · Blaze · Meteor · Lucky Shot');
  assert.equal(await ada.page.getByText('Mend').count(), 0);
  const bo = server.connect();
  await bo.ask('room.join', { room, name: 'Bo' });
  await bo.ask('test.party', { seats: [{ player: 'a', hero: 'Gambler', level: 30 }, { player: 'b', hero: 'Scholar' }] });
  await ada.sees('Mend', '.hero-sheet');
  await ada.sees('Mend', '.hero-card[aria-pressed="true"]');
  await ada.sees('Max', '.seat.mine');
});

test('a room on an older pack offers that pack’s heroes, and says why', async (world, server) => {
  const [ada, bo] = [await world.player(), await world.player()];
  const link = await ada.host(server.url, 'Ada');
  await server.kill();
  await server.start({ pack: OTHER_PACK });
  await ada.sees('kept on an older pack');
  await ada.press(/^Scholar/);
  await ada.sees('Scholar', '.seat.mine');

  await bo.arrive(link, 'Bo');
  await bo.press('Warden');
  await Promise.all([bo.sees('an older pack, which has no Warden'), bo.press('Join the party')]);
  await ada.sees('Bo', '.seats');
});

test('Play now leads into the first journey', async (world, server) => {
  const { journeys } = await server.connect().ask('hello');
  const ada = await world.player();
  const wire = await Wire.tap(ada);
  await ada.arrive(server.url);
  await ada.press(/^Play now/);
  await ada.sees(journeys[0].name, '.room');
  assert.deepEqual(wire.sent.filter(({ type }) => type.endsWith('.start')).map(({ journey }) => journey), [journeys[0].name]);
}, { pack: OTHER_PACK });
