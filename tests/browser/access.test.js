import assert from 'node:assert/strict';
import { PHONE, browserTests } from './support/browser.js';
import { aloneInBattle } from './support/player.js';

const test = browserTests();

test('a battle is hosted and won by keyboard alone', async (world, server) => {
  const ada = await world.player();
  const { keyboard } = ada.page;
  const focused = (text) => ada.page.locator('.card:focus', { hasText: text }).waitFor();
  const keys = async (...names) => {
    for (const name of names) await keyboard.press(name);
  };

  await ada.arrive(server.url);
  await keys('Tab', 'A', 'd', 'a', 'Tab', 'Tab', 'Enter');
  await ada.button('Start the battle').press('Enter');
  await ada.page.locator('.cards:focus').waitFor();
  await keys('d', 't', 'h', 'i', 'Enter', 'Escape');
  await ada.sees('Ada hi', '.chat');
  await ada.sees('1 of 50');

  await keys('ArrowRight', 'ArrowRight', 'Enter', 'ArrowRight');
  await focused('Straw Wolf');
  await keys('Escape');
  await focused('Spark');
  await keys('2', '1');
  await ada.hp('Straw Wolf', 40);

  const next = ada.page.locator('.cards:focus, .result:focus');
  while (await next.evaluate((element) => element.matches('.cards'))) await keys('ArrowDown', 'Enter');
  await keys('Enter', 'Enter');
  await ada.outcome('Victory');
  await ada.button('Back to camp').press('Enter');
  await ada.page.locator('.lobby:focus').waitFor();
});

test('with reduced motion the words appear and nothing moves', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  await ada.watchEffects();
  await ada.page.evaluate(() => {
    window.mostAnimations = 0;
    const count = () => (window.mostAnimations = Math.max(window.mostAnimations, document.getAnimations().length));
    new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
  });
  await ada.press('Roll the die');
  await ada.sees('1 of 50');
  await ada.choose('Spark', 'Straw Wolf');
  await ada.choose('Lucky Shot', 'Grue');
  await ada.hp('Ada', 197);
  assert.deepEqual((await ada.effects()).slice(0, 3), [['Weak Down 20'], ['Once more!'], ['Critical 20']]);
  assert.equal(await ada.page.evaluate(() => window.mostAnimations), 0);
});

/** The page does not scroll sideways, and no control is cut off at its sides. */
async function assertFits({ page }, screen) {
  const tooWide = await page.evaluate((width) => {
    const outside = [...document.querySelectorAll('button, input, a, .plate')].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < -1 || right > width + 1;
    });
    return { by: document.documentElement.scrollWidth - width, outside: outside.map((element) => element.textContent) };
  }, PHONE.viewport.width);
  assert.deepEqual(tooWide, { by: 0, outside: [] }, screen);
}

test('every screen fits a 390 px phone, with the longest name and the most foes', async (world, server) => {
  const host = server.connect();
  const { room } = await host.ask('room.create', { name: 'Ada' });
  const bo = await world.player({ device: PHONE });
  await bo.arrive(server.url);
  await assertFits(bo, 'title');

  await bo.join(`${server.url}/r/${room}`, 'W'.repeat(24));
  await host.ask('room.addbot');
  await host.ask('room.addbot');
  await bo.say('W'.repeat(500));
  await bo.sees('4 of 4');
  await assertFits(bo, 'lobby');

  await host.ask('hero.auto', { on: true });
  await host.ask('battle.start', { enemies: Array(8).fill('<b>Grue</b>') });
  await bo.myTurn();
  await assertFits(bo, 'battle');
  await bo.choose('Attack');
  await assertFits(bo, 'targets');

  await bo.press('Room menu');
  await assertFits(bo, 'menu');
  await bo.page.getByRole('switch', { name: 'Let a bot play' }).click();
  await bo.press('Close');
  await bo.outcome('Victory');
  await assertFits(bo, 'result');

  await bo.page.goto(server.url + await bo.page.getByText('Watch the replay').getAttribute('href'));
  await bo.page.locator('.battlefield').waitFor();
  await assertFits(bo, 'replay');
});
