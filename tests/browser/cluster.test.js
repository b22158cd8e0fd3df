// Three real nodes on PostgreSQL, behind Caddy and TLS.

import assert from 'node:assert/strict';
import { browserTests } from './support/browser.js';

const test = browserTests();

async function ownerOf(site, room) {
  const [name] = Object.keys(site.nodes);
  const refusal = await site.nodes[name].connect().ask('room.join', { room, name: 'Scout', spectate: true }).catch((error) => error);
  return refusal.address?.split('/').at(-1) ?? name;
}

/** The proxy sends a newcomer to the node with the fewest connections, which is then another. */
function crowd(page, url) {
  return page.evaluate(async (address) => {
    window.crowd = Array.from({ length: 16 }, () => new WebSocket(address));
    await Promise.all(window.crowd.map((socket) => new Promise((resolve) => (socket.onopen = resolve))));
  }, url);
}

test('two friends on different nodes finish a battle whose node is killed', async (world) => {
  const site = await world.cluster();
  const [ada, bo] = [await world.player(), await world.player()];
  const sockets = [];
  bo.page.on('websocket', (socket) => sockets.push(socket.url()));
  const link = await ada.host(site.url, 'Ada');
  assert.ok(link.startsWith(`${site.url}/r/`));
  const owner = await ownerOf(site, link.split('/').at(-1));
  const ownerSocket = `${site.url.replace('https', 'wss')}/node/${owner}/ws`;

  await crowd(ada.page, ownerSocket);
  await bo.join(link, 'Bo');
  assert.equal(sockets.at(-1), ownerSocket);

  await ada.press('Start the battle');
  await ada.choose('Attack', 'Straw Wolf');
  await bo.hp('Straw Wolf', 40);
  await site.nodes[owner].kill();
  await bo.page.reload();
  await bo.hp('Straw Wolf', 40);
  await Promise.all([ada.fightToTheEnd(), bo.fightToTheEnd()]);
  await Promise.all([ada.outcome('Victory'), bo.outcome('Victory')]);
});
