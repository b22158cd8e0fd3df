// The operator's page.

import assert from 'node:assert/strict';
import { browserTests, PHONE } from './support/browser.js';
import { API_FLAGS } from './support/server.js';

const test = browserTests();
const MARKUP = '<img src=x onerror=f()>';

async function signIn(world, server, options) {
  const { page } = await world.player(options);
  await page.goto(`${server.url}/admin`);
  await page.getByLabel('API token').fill(API_FLAGS[1]);
  await page.getByRole('button', { name: 'Sign in' }).click();
  return { page, button: (name) => page.getByRole('button', { name, exact: true }) };
}

test('the page shows nothing without the token, and keeps it over a reload', async (world, server) => {
  const { page, button } = await signIn(world, server);
  await page.getByText('Its store is healthy').waitFor();
  await page.reload();
  await button('Sign out').click();
  await page.getByLabel('API token').fill('wrong');
  await button('Sign in').click();
  await page.getByText('not the server’s API token').waitFor();
  assert.equal(await page.getByText('Who is on').count(), 0);
  assert.match(world.problems.pop(), /401/);
}, { flags: API_FLAGS });

test('an operator finds a player, hands a seat back, bans and closes, on a phone', async (world, server) => {
  const { page, button } = await signIn(world, server, { device: PHONE });
  await page.getByText('Nobody is in a room.').waitFor();
  const { room } = await server.connect().ask('room.create', { name: MARKUP });
  await server.connect().ask('room.create', { name: 'Ada' });
  await page.getByText('Ada').waitFor();
  await page.locator('.figures', { hasText: /^Clients2Rooms2Actions/ }).waitFor();
  await page.getByLabel('Find a name').fill('ONERROR');
  await page.getByText('Ada').waitFor({ state: 'detached' });
  await page.getByLabel('Tell everyone').fill(MARKUP);
  await button('Announce').click();
  await page.getByText(`Announced: ${MARKUP}`).waitFor();

  await button(`Open ${room}`).click();
  await button(`New link for ${MARKUP}`).click();
  await button('Make the link').click();
  const link = await page.getByLabel(`Give this link to ${MARKUP}`).inputValue();
  await server.connect().ask('room.resume', { room, token: link.split('#seat=')[1] });
  await button(`Ban ${MARKUP}`).click();
  await page.getByRole('dialog').getByLabel('Reason').fill(MARKUP);
  await page.getByRole('dialog').getByRole('button', { name: 'Ban' }).click();
  await page.getByRole('region', { name: 'Bans' }).getByText(MARKUP).waitFor();
  assert.equal(await page.locator('img').count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await button('Lift the ban on 127.0.0.1').click();
  await page.getByText('127.0.0.1 may connect.').waitFor();

  await page.getByLabel('Room code').fill(room.toLowerCase());
  await button('Open').click();
  await button('Close the room').dblclick();
  await button('Close it for good').waitFor();
  await server.api('GET', `/rooms/${room}`);
  await button('Close it for good').click();
  await page.getByText(`Room ${room} is closed.`).waitFor();
  await assert.rejects(server.api('GET', `/rooms/${room}`), /404/);
}, { flags: API_FLAGS });

test('the page says when the server is gone, and recovers', async (world, server) => {
  const { page } = await signIn(world, server);
  await page.getByText('Its store is healthy').waitFor();
  await server.kill();
  await page.getByText('The server does not answer.').waitFor();
  await server.start();
  await page.getByText('The server does not answer.').waitFor({ state: 'detached' });
}, { flags: API_FLAGS });

test('a player who is offline is found, and their room is followed until it is gone', async (world, server) => {
  const { room } = await server.connect().ask('room.create', { name: 'Ada' });
  await server.kill();
  await server.start();
  const { page, button } = await signIn(world, server);
  await page.getByLabel('Room code').fill('ZZZZZZ');
  await button('Open').click();
  await page.getByRole('status').getByText(/room/i).waitFor();
  await page.getByLabel('Find a name').fill('ada');
  await page.getByText('Ada (offline)').waitFor();
  assert.equal(await page.getByRole('status').textContent(), '');

  await button(`Open ${room}`).click();
  await button('New link for Ada').click();
  await server.connect().ask('room.join', { room, name: 'Bo' });
  await button('New link for Bo').waitFor();
  await server.api('DELETE', `/rooms/${room}`);
  await page.getByText(`Room ${room} is gone.`).waitFor();
  assert.equal(await page.getByRole('dialog').count(), 0);
  assert.ok(world.problems.splice(0).every((problem) => /404/.test(problem)));
}, { flags: API_FLAGS });

test('closing a match’s room warns that its result goes', async (world, server) => {
  const { room } = await server.api('PUT', '/matches/duel', { powerlevel: 1, seats: [{ player: 'u-1', hero: 'Gambler' }] });
  const { page, button } = await signIn(world, server);
  await page.getByLabel('Room code').fill(room);
  await button('Open').click();
  await button('Close the room').click();
  await page.getByText('This calls off match duel, and its result goes').waitFor();
}, { flags: API_FLAGS });
