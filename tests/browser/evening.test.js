// Nothing in a battle or on a journey surprises a player, or is out of their sight.

import assert from 'node:assert/strict';
import { TROUPE, facing, holdPlayback, playUntil, releasePlayback, seated } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';
import { aloneInBattle, guestOfScript } from './support/player.js';
import { API_FLAGS } from './support/server.js';
import { Wire } from './support/wire.js';

const test = browserTests();
const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };
const auto = ({ page }, checked) => page.getByRole('switch', { name: 'Auto', exact: true, checked });
const shortWalk = (host) => host.ask('journey.start', { journey: 'The Short Walk', difficulty: 'story' });

/** Whether each match can be seen and hit without scrolling. */
function inSight(locator) {
  return locator.evaluateAll((elements) => elements.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return height > 0 && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }));
}

test('sound comes back after the system has interrupted it', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  await ada.page.evaluate(() => {
    Object.defineProperty(BaseAudioContext.prototype, 'state', { get: () => 'interrupted' });
    AudioContext.prototype.resume = async () => (window.resumed = true);
    document.dispatchEvent(new Event('visibilitychange'));
  });
  assert.equal(await ada.page.evaluate(() => window.resumed), true);
});

test('Auto has a key, keeps the focus, plays at the screen’s pace and outlasts a reload', async (world, server) => {
  const ada = await facing(world, server, ['Hound']);
  await holdPlayback(ada);
  await ada.page.keyboard.press('u');
  await playUntil(ada, ada.page.locator('.caption'));
  await auto(ada, true).press('Space');
  await releasePlayback(ada);
  await ada.myTurn();
  assert.equal((await ada.log()).filter((line) => line.startsWith('Hound')).length, 1);
  assert.equal(await auto(ada, false).and(ada.page.locator(':focus')).count(), 1);

  await ada.page.keyboard.press('Space');
  await ada.sees('Round 3');
  await ada.page.reload();
  await auto(ada, true).waitFor();
  await ada.outcome('Victory');
}, TROUPE);

test('a tie and a vote that ran out of time are explained, and a player on Auto holds none up', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server);
  await shortWalk(host);
  await bo.page.locator('.choice[data-kind=treasure]').click();
  await bo.sees('Waiting for Ada');
  await host.ask('journey.vote', { choice: 0 });
  assert.equal(host.state.journey.settled.by, 'host');
  await bo.sees(host.state.journey.settled.text, '.action-menu');

  await host.ask('hero.auto', { on: true });
  await bo.fightToTheEnd();
  await bo.press('On to the map');
  await host.ask('test.advance', { ms: 90000 });
  assert.ok(host.state.journey.settled.timedout);
  await bo.sees(host.state.journey.settled.text, '.crossroads');

  await auto(bo).click();
  await auto(bo, true).waitFor();
  await bo.page.locator('.choice').click();
  await bo.sees('cleared on Story');
}, TROUPE);

test('a first journey is on Story, Normal comes next, and a reload keeps the ending with its buttons in sight', async (world, server) => {
  const ada = await seated(world, server, { device: PHONE, bots: ['Piper', 'Piper', 'Piper'] }, () => {});
  await ada.button('Story').and(ada.page.locator('[aria-pressed=true]')).waitFor();
  await ada.press('Set out');
  for (const kind of ['treasure', 'rest', 'boss']) await ada.page.locator(`.choice[data-kind=${kind}]`).click();
  await ada.fightToTheEnd();
  await ada.page.reload();
  await ada.sees('Next: The Short Walk · Normal');
  for (const viewport of [PHONE.viewport, SIDEWAYS.viewport, { width: 1280, height: 600 }]) {
    await ada.page.setViewportSize(viewport);
    assert.deepEqual(await inSight(ada.page.locator('.ways-on button')), [true, true], `${viewport.width} px`);
  }

  await ada.press('Back to camp');
  await ada.button('Normal').and(ada.page.locator('[aria-pressed=true]')).waitFor();
  await ada.press('Set out');
  await ada.press('Abandon the journey');
  await ada.confirm('Abandon it');
  await ada.sees('the party turned back');
  await ada.page.reload();
  await ada.sees('the party turned back');
  await ada.press('Back to camp');
  await ada.page.reload();
  await ada.page.locator('.lobby').waitFor();
}, TROUPE);

test('a key pressed twice on the map chooses once', async (world, server) => {
  let wire;
  const ada = await seated(world, server, { prepare: async (player) => (wire = await Wire.tap(player)) }, shortWalk);
  await ada.sees('Stop 1 of 3');
  // However slow the machine, the second press follows the first at once.
  await ada.page.evaluate(() => {
    const stopped = performance.now();
    performance.now = () => stopped;
  });
  await ada.page.keyboard.press('2');
  await ada.sees('Stop 2 of 3');
  await ada.page.keyboard.press('2');
  await ada.say('done');
  await ada.sees('Ada done', '.chat');
  assert.equal(wire.types().filter((type) => type === 'journey.vote').length, 1);

  await ada.page.evaluate(() => delete performance.now && document.activeElement.blur());
  await ada.page.waitForFunction(() => document.querySelector('[data-key="1"]').click() || document.querySelector('.choice[data-kind=boss]'), null, { polling: 700 });
}, TROUPE);

test('a phone shows every weakness, a sheet’s buildup bars, and held sideways whose turn it is', async (world, server) => {
  const ada = await facing(world, server, ['Paper Tiger', 'Hound', 'Hound', 'Hound'], { device: PHONE, bots: ['Cardsharp'] });
  await ada.page.locator('.weaknesses .element').nth(4).waitFor();
  assert.deepEqual(await inSight(ada.page.locator('.weaknesses .element')), Array(5).fill(true));
  await ada.choose('Spark', 'Paper Tiger');
  await ada.myTurn();
  await ada.unit('Paper Tiger').click();
  const bar = ada.page.getByRole('dialog').getByRole('meter', { name: 'Fire' });
  await bar.scrollIntoViewIfNeeded();
  assert.deepEqual(await inSight(bar), [true]);
  await ada.press('Close');
  await ada.page.locator('.shield').waitFor({ state: 'detached' });

  for (const viewport of [SIDEWAYS.viewport, { width: 932, height: 430 }, { width: 667, height: 375 }]) {
    await ada.page.setViewportSize(viewport);
    assert.deepEqual(await inSight(ada.page.locator('.action-menu h2, .card:first-child, .unit')), Array(8).fill(true), `${viewport.width} px`);
  }
}, TROUPE);

test('the last player into a match sees its opening once, and a defeat promises nothing', async (world, server) => {
  const seats = [{ player: 'ada', name: 'Ada', hero: 'Scholar', hp: 5 }];
  const match = await server.api('PUT', '/matches/tiger', { seats, enemies: ['Paper Tiger'], returnurl: 'https://game.example/town' });
  const ada = await world.player();
  await ada.page.goto(`${server.url}/r/${match.room}#seat=${match.seats[0].token}`);
  await ada.myTurn();
  assert.equal((await ada.log()).filter((line) => line.includes('Nip')).length, 1);
  await ada.choose('Pass');
  await ada.outcome('Defeat');
  assert.equal(await ada.page.getByText('Nothing is lost').count(), 0);
  assert.equal(await ada.page.getByRole('link', { name: 'Back to the game' }).getAttribute('href'), 'https://game.example/town');
}, { flags: [...TROUPE.flags, ...API_FLAGS] });
