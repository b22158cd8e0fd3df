// A page that is opened as the server goes down recovers by itself.

import assert from 'node:assert/strict';
import { facing } from './scenes.js';
import { browserTests } from './support/browser.js';
import { Wire } from './support/wire.js';

const test = browserTests();

/** Opens `url` while the server answers neither the socket nor what matches `lost`, and then lets it. */
async function openInAnOutage(world, url, lost = /\.json$/, waiting = ':text("page keeps trying")') {
  const player = await world.player();
  const wire = await Wire.tap(player);
  wire.down = true;
  await player.page.route(lost, (route) => (wire.down ? route.abort() : route.continue()));
  await player.page.goto(url);
  await player.page.locator(waiting).waitFor();
  wire.down = false;
  return player;
}

test('the first screen gets its heroes, and an invitation learns that its room is gone', async (world, server) => {
  const ada = await openInAnOutage(world, server.url);
  await ada.button('Scholar').waitFor();
  assert.equal(await ada.page.getByText('cannot be reached').count(), 0);

  const bo = await openInAnOutage(world, `${server.url}/r/NOSUCH`);
  await bo.sees('There is no room');
});

test('a page that lacks one of its files loads again', async (world, server) => {
  const ada = await openInAnOutage(world, server.url, /\/action-menu\.js$/, '.loading');
  await ada.button('Scholar').waitFor();
});

test('a replay’s link plays once the server is back', async (world, server) => {
  const ada = await facing(world, server, ['Straw Wolf']);
  await ada.fightToTheEnd();
  const bo = await openInAnOutage(world, server.url + await ada.page.getByText('Watch the replay').getAttribute('href'));
  await bo.unit('Straw Wolf').waitFor();
});
