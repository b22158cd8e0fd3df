// A backend's match, as its players see it.

import assert from 'node:assert/strict';
import { PHONE, browserTests } from './support/browser.js';
import { API_FLAGS } from './support/server.js';

const test = browserTests();
const WITH_API = { flags: API_FLAGS };
const HOME = 'https://dungeon.example/back?to=camp';

/** Ada, who is wounded, has entered and waits for Bo. Gives her and both links. */
async function adaWaiting(world, server, options) {
  const { seats } = await server.api('PUT', '/matches/crypt', {
    encounter: 'Two of a kind',
    joinseconds: 600,
    returnurl: HOME,
    seats: [{ player: 'a', name: 'Ada', hero: 'Gambler', hp: 37 }, { player: 'b', name: 'Bo', hero: 'Cardsharp' }],
  });
  const links = seats.map(({ link }) => new URL(link, server.url).href);
  const ada = await world.player(options);
  await ada.page.goto(links[0]);
  await ada.sees('Waiting for Bo.');
  return { ada, links };
}

const wayBack = ({ page }) => page.getByRole('link', { name: 'Back to the game' }).getAttribute('href');

test('a match is played from its links, without the controls that it refuses', async (world, server) => {
  const [ada, bo] = [await world.player(), await world.player()];
  const { seats } = await server.api('PUT', '/matches/crypt', {
    enemies: ['Straw Wolf'],
    joinseconds: 600,
    seats: [{ player: 'a', name: 'Ada', hero: 'Gambler' }, { player: 'b', name: 'Bo', hero: 'Cardsharp' }],
    bag: [{ item: 'Tin Hat', count: 1 }],
  });
  const refused = ada.button(/Start|Once more|Add a bot|Remove|Equip|Wear the best|Invite|Hand back|^Scholar|Lock/);
  await ada.page.goto(new URL(seats[0].link, server.url).href);
  await ada.sees(/Waiting for Bo\. The battle starts in \d+ s/);
  await ada.press('Room menu');
  assert.equal(await refused.count(), 0);
  await ada.press('Close');

  await bo.page.goto(new URL(seats[1].link, server.url).href);
  await Promise.all([ada.fightToTheEnd(), bo.fightToTheEnd()]);
  await ada.outcome('Victory');
  await ada.sees('Go back to the game that sent you here', '.result');
  assert.equal(await refused.count(), 0);
  assert.equal((await server.api('GET', '/matches/crypt')).result.outcome, 'victory');
}, WITH_API);

test('a wounded hero waits wounded, and a match that is called off says so and offers the way back', async (world, server) => {
  const { ada, links } = await adaWaiting(world, server, { device: PHONE });
  await ada.sees('37 / 200', '.seat.mine');
  await ada.sees('37 / 200 HP', '.hero-sheet');
  await ada.snap('match-waiting');
  await server.api('DELETE', '/matches/crypt');
  await ada.sees('This match was called off');
  assert.equal(await wayBack(ada), HOME);
  await ada.snap('match-called-off');
  await ada.press('Main menu');
  assert.equal(await ada.page.locator('.stub').count(), 0);

  const bo = await world.player();
  await bo.page.goto(links[1]);
  await bo.sees('This link opens no seat any more');
  assert.equal(await bo.page.getByText(/host|saved seat|Join/).count(), 0);
}, WITH_API);

test('a match that ended is not offered under Continue, whether or not the player saw its end', async (world, server) => {
  const { ada, links } = await adaWaiting(world, server);
  await ada.fromMenu('Step away');
  await ada.button(/Continue as Ada/).waitFor();
  const bo = await world.player();
  await bo.page.goto(links[1]);
  await bo.page.locator('.room').waitFor();
  await server.api('POST', '/matches/crypt/finish');
  assert.equal(await wayBack(bo), HOME);
  await bo.page.reload();
  assert.equal(await wayBack(bo), HOME);
  await bo.fromMenu('Main menu');
  await bo.button('Host a room').waitFor();
  assert.equal(await bo.page.locator('.stub').count(), 0);

  await ada.arrive(server.url);
  await ada.page.locator('.stub').waitFor({ state: 'detached' });
  await ada.arrive(links[0].split('#')[0]);
  await ada.sees('This match is over');
}, WITH_API);
