// The page's first address is a stand-in for a node that owns no rooms, or a wire that loses things.

import assert from 'node:assert/strict';
import { patched } from '../../client/js/src/index.js';
import { browserTests } from './support/browser.js';
import { Wire } from './support/wire.js';

const test = browserTests();

/** Answers each request about a room with `moved`, to the next of `addresses`, and then to the last for good. */
async function pretendToBeAnotherNode(player, server, addresses) {
  const asked = [];
  // Only a node of a cluster lets its page open sockets to others.
  await player.page.route(`${server.url}/r/*`, async (route) => {
    const response = await route.fetch();
    const policy = response.headers()['content-security-policy'].replace('connect-src', 'connect-src ws:');
    await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
  });
  // Recent Chromiums take a rewritten page for a public one; older ones lack the permission.
  await player.page.context().grantPermissions(['local-network-access']).catch(() => {});
  await player.page.routeWebSocket(`ws://127.0.0.1:${server.port}/ws`, (socket) => {
    const real = socket.connectToServer();
    socket.onMessage((text) => {
      const { type, id } = JSON.parse(text);
      if (!type.startsWith('room.')) return real.send(text);
      const address = type === 'room.peek' ? addresses.at(-1) : addresses[Math.min(asked.length, addresses.length - 1)];
      if (type !== 'room.peek') asked.push(type);
      socket.send(JSON.stringify({ type: 'error', id, code: 'moved', message: 'elsewhere', address }));
    });
  });
  return asked;
}

test('a join and a resume follow `moved`, and come back if that node is dead', async (world, server) => {
  const [owner, dead] = [await world.serve(), await world.serve()];
  await dead.kill();
  const host = owner.connect();
  const { room } = await host.ask('room.create', { name: 'Ada' });

  const bo = await world.player();
  const asked = await pretendToBeAnotherNode(bo, server, [dead.url, `127.0.0.1:${owner.port}`, dead.url, `${owner.url}/`]);
  await bo.join(`${server.url}/r/${room}`, 'Bo');
  await bo.page.reload();
  await bo.sees('Ada', '.seats');
  assert.deepEqual(asked, ['room.join', 'room.join', 'room.resume', 'room.resume']);
  await host.ask('state.get');
  assert.deepEqual(host.state.room.seats.map(({ name, presence }) => `${name} ${presence}`), ['Ada online', 'Bo online']);
});

for (const lost of ['request', 'reply']) {
  test(`a choice whose ${lost} is lost is sent again and counts once`, async (world, server) => {
    const ada = await world.player();
    const turns = [];
    await ada.page.routeWebSocket(/\/ws$/, (socket) => {
      const real = socket.connectToServer();
      const sayMoved = () => socket.send(JSON.stringify({ type: 'bye', reason: 'moved' }));
      socket.onMessage((text) => {
        const { type, turn } = JSON.parse(text);
        if (type !== 'battle.act' || turns.push(turn) > 1) return real.send(text);
        if (lost === 'request') return sayMoved();
        real.onMessage(sayMoved);
        real.send(text);
      });
    });
    await ada.host(server.url, 'Ada');
    await ada.press('Start the battle');
    await ada.choose('Attack', 'Straw Wolf');
    await ada.hp('Ada', 194);
    await ada.choose('Pass');
    await ada.hp('Ada', 188);
    await ada.hp('Straw Wolf', 40);
    assert.equal(turns.length, 3);
    assert.equal(turns[0], turns[1]);
    assert.equal(await ada.page.locator('.toast').count(), 0);
  });
}

test('the page plays on patches, and asks for the whole state when one is missing', async (world, server) => {
  const ada = await world.player();
  const wire = await Wire.tap(ada);
  await ada.host(server.url, 'Ada');
  await ada.press('Start the battle');
  await ada.choose('Attack', 'Straw Wolf');
  await ada.hp('Ada', 194);
  assert.ok(wire.heard.some(({ type }) => type === 'patch') && !wire.types().includes('state.get'));

  wire.loses = ({ type }) => type === 'patch' && Boolean((wire.loses = () => false));
  await ada.press('Roll the die');
  await ada.press('Room menu');
  await ada.page.getByRole('switch', { name: 'Lock' }).click();
  await ada.sees('1 of 50');
  assert.ok(wire.types().includes('state.get'));
});

test('a patch adds, removes and replaces in a copy', () => {
  const state = { list: [1, 2, 3], 'a/~b': { old: 1 } };
  const before = structuredClone(state);
  assert.deepEqual(patched(state, [
    { op: 'add', path: '/list/1', value: 9 },
    { op: 'add', path: '/list/-', value: 4 },
    { op: 'remove', path: '/list/0' },
    { op: 'replace', path: '/list/1', value: 7 },
    { op: 'remove', path: '/a~1~0b/old' },
    { op: 'add', path: '/a~1~0b/fresh', value: [] },
  ]), { list: [9, 7, 3, 4], 'a/~b': { fresh: [] } });
  assert.deepEqual(state, before);
  assert.deepEqual(patched(state, [{ op: 'replace', path: '', value: { whole: 1 } }]), { whole: 1 });
});
