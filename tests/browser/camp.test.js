// Heroes and gear between battles.

import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { PHONE, browserTests } from './support/browser.js';
import { guestOfScript, twoInLobby } from './support/player.js';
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

test('Play now leads into the first journey, on story', async (world, server) => {
  const { journeys } = await server.connect().ask('hello');
  const ada = await world.player();
  const wire = await Wire.tap(ada);
  await ada.arrive(server.url);
  await ada.press(/^Play now/);
  await ada.sees(journeys[0].name, '.room');
  assert.deepEqual(wire.sent.filter(({ type }) => type.endsWith('.start')).map(({ journey, difficulty }) => [journey, difficulty]), [[journeys[0].name, 'story']]);
}, { pack: OTHER_PACK });

test('one tap takes a bot’s hero, one takes them all, and a commander dresses what they command', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server, { device: PHONE });
  for (const hero of ['Squire', 'Scholar']) await host.ask('room.addbot', { hero });
  const commanders = () => host.ask('state.get').then(() => host.state.room.seats.map(({ commander }) => commander));
  await bo.press('Sheet of Squire');
  await bo.sees('Sabre', '.worn');
  assert.equal(await bo.button('Take off Sabre').count(), 0);

  await bo.press('Command Squire');
  await bo.press('Take off Sabre');
  await bo.sees('No weapon');
  assert.deepEqual(await commanders(), [-1, -1, 1, -1]);
  await host.ask('room.command', { seat: 3, on: true });
  await bo.sees('Ada commands', '.seats');
  assert.equal(await bo.button(/Scholar$/).and(bo.page.locator('.command')).count(), 0);
  await bo.snap('camp-command');

  await host.ask('room.command', { on: false });
  await bo.press('Command all');
  await bo.button('Release Scholar').waitFor();
  await bo.press('Release all');
  await bo.button('Command Scholar').waitFor();
  assert.deepEqual(await commanders(), [-1, -1, -1, -1]);
}, WITH_GEAR);

test('the host chooses an encounter by name, everyone sees its foes, and that one starts', async (world) => {
  const boss = { name: 'The pack', powerlevel: 1, weight: 0.001, enemies: ['Straw Wolf', 'Straw Wolf', 'Doom'] };
  const { ada, bo } = await twoInLobby(world, await world.serveWith({ 'encounters/boss.json': boss }));
  await ada.page.getByLabel('Encounter').selectOption('The pack');
  await bo.sees('The pack', '.poster');
  assert.deepEqual(await bo.page.getByRole('list', { name: 'Foes' }).locator('li').allTextContents(), ['Straw Wolf ×2', 'Doom']);
  await ada.snap('camp-encounter');
  await ada.press('Start the battle');
  await bo.unit('Doom').waitFor();
});

test('a pack’s own stats and money show, and a hero of 60 spells with 400 items stays manageable', async (world) => {
  const numbered = (count, make) => Array.from({ length: count }, (_, number) => make(number + 1));
  const spells = numbered(60, (number) => ({ name: `Art ${number}`, target: 'ONE_ENEMY', effects: [{ do: 'damage', element: 'Blade', formula: 'a.atk' }] }));
  const items = numbered(400, (number) => ({ name: `Épée ${number}`, equipmentSlot: 'WEAPON', stats: { atk: number } }));
  const stats = [{ name: 'atk', label: 'Might', default: 10 }, { name: 'secret', hidden: true }];
  const server = await world.serve({ pack: world.pack({
    'pack.json': { rules: { elements: [{ name: 'Blade', group: 'physical' }], stats, hit: '100', crit: '0', levels: { max: 99 }, currency: 'Crowns' } },
    'creatures/all.json': { name: 'Veteran', playable: true, maxHp: '100 * a.level', maxMana: 0, maxStamina: 0, spells: spells.map(({ name }) => name) },
    'spells/all.json': spells,
    'items/all.json': items,
  }) });
  const host = server.connect();
  const { room, token } = await host.ask('room.create', { name: 'Ada' });
  await host.ask('test.party', { seats: [{ player: 'a', hero: 'Veteran', level: 99 }], bag: items.map(({ name }) => ({ item: name })) });
  const ada = await world.player({ device: PHONE });
  const wire = await Wire.tap(ada);
  await ada.page.goto(`${server.url}/r/${room}#seat=${token}`);
  await ada.sees('9,900 HP', '.hero-sheet');
  await ada.sees('and 54 more', '.hero-sheet');
  await ada.sees('0 Crowns', '.bag');
  await ada.sees('Page 1 of 40');
  assert.doesNotMatch(await ada.page.locator('.kit').textContent(), /secret|\bSP\b|Stamina|dodge|helmet/i);
  await ada.snap('camp-large');

  await ada.page.getByLabel('Search the bag').fill('epee 377');
  await ada.sees('Might 10 → 387', '.bag');
  await ada.press('Equip Épée 377');
  await ada.sees('387', '.hero-sheet');
  assert.ok(wire.types().filter((type) => type === 'hero.sheet').length < 20);
});
