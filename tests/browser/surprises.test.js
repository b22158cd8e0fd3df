// A question acts on what it showed, and nothing changes without a word.

import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { TROUPE } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';
import { guestOfScript, twoInLobby } from './support/player.js';
import { Wire } from './support/wire.js';

const test = browserTests();
const WITH_GEAR = { flags: ['--data', fileURLToPath(new URL('pack-with-gear', import.meta.url))] };
const STALE = 'Something changed meanwhile';

test('removing a bot does not remove the friend who has taken its seat meanwhile', async (world, server) => {
  const ada = await world.player();
  const room = (await ada.host(server.url, 'Ada')).split('/').at(-1);
  for (const count of [2, 3, 4]) {
    await ada.button('Add a bot').first().click();
    await ada.sees(`${count} of 4`);
  }
  await ada.press('Remove Cardsharp');
  const bo = server.connect();
  assert.equal((await bo.ask('room.join', { room, name: 'Bo' })).seat, 1);
  await ada.confirm('Remove');
  await ada.sees(STALE, '.toasts');
  await ada.sees('Bo', '.seats');
});

test('neither the host’s role nor a seat’s link goes to whoever has taken the seat meanwhile', async (world, server) => {
  const ada = await world.player();
  const room = (await ada.host(server.url, 'Ada')).split('/').at(-1);
  const [bo, cy, di] = [server.connect(), server.connect(), server.connect()];
  await bo.ask('room.join', { room, name: 'Bo' });
  await ada.fromMenu('Make Bo the host');
  await bo.ask('room.leave');
  const { seat, token } = await cy.ask('room.join', { room, name: 'Cy' });
  await ada.confirm('Make host');
  await ada.sees(STALE, '.toasts');
  await cy.ask('state.get');
  assert.equal(cy.state.room.host, 0);

  await ada.page.reload();
  cy.hangUp();
  await ada.fromMenu('Hand back Cy’s seat');
  const back = server.connect();
  await back.ask('room.resume', { room, token });
  await back.ask('room.leave');
  assert.equal((await di.ask('room.join', { room, name: 'Di' })).seat, seat);
  di.hangUp();
  await ada.confirm('Make the link');
  await ada.sees(STALE, '.toasts');
  assert.equal(await ada.page.getByLabel('Seat link').count(), 0);
});

test('leaving does not delete a room that the question said would stay', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server);
  await bo.fromMenu('Leave for good');
  await bo.sees('You give up your seat');
  await host.ask('room.leave');
  await bo.confirm('Leave for good');
  await bo.sees(STALE, '.toasts');
  await bo.fromMenu('Leave for good');
  await bo.sees('the room is deleted');
});

test('the gear dialog gives way to a battle that starts', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server);
  await host.ask('journey.start', { journey: 'The Short Walk' });
  await bo.page.locator('.choice[data-kind=fight]').click();
  await bo.press('Gear');
  await bo.sees('The bag', 'dialog');
  await host.ask('journey.vote', { choice: 0 });
  await bo.page.getByRole('dialog').waitFor({ state: 'detached' });
  await bo.unit('Bo').waitFor();
}, TROUPE);

test('a change of hero that takes a friend’s gear asks first, and tells the friend', async (world, server) => {
  const { ada, bo } = await twoInLobby(world, server);
  await ada.press(/^Squire/);
  await ada.press('Take off Sabre');
  await bo.press('Equip Sabre');
  await bo.button('Take off Sabre').waitFor();
  await ada.press(/^Scholar/);
  await ada.sees('Bo loses Sabre', 'dialog');
  await ada.confirm('Change hero');
  await bo.sees('No weapon');
  await bo.sees(/Sabre/, '.chat');
}, WITH_GEAR);

test('Play now is never public, and a public room says so and can be taken off the list', async (world, server) => {
  const listed = async () => (await server.connect().ask('room.list')).rooms.length;
  const ada = await world.player();
  await ada.arrive(server.url, 'Ada');
  await ada.page.getByText('Room options').click();
  await ada.page.getByLabel('List it publicly').check();
  await ada.press(/^Play now/);
  await ada.myTurn();
  assert.equal(await listed(), 0);

  await ada.fromMenu('Step away');
  await ada.page.getByLabel('List it publicly').waitFor();
  await ada.press('Host a room');
  await ada.sees('Listed publicly');
  await ada.press('Room menu');
  await ada.page.getByRole('switch', { name: 'List the room publicly', checked: true }).click();
  await ada.page.getByText('Listed publicly', { exact: true }).waitFor({ state: 'detached' });
  assert.equal(await listed(), 0);
});

test('chat that was missed arrives whole, though it repeats itself, and shows as unread', async (world, server) => {
  const host = server.connect();
  const { room } = await host.ask('room.create', { name: 'Ada' });
  const bo = await world.player({ device: PHONE });
  const wire = await Wire.tap(bo);
  const sayTwice = () => Promise.all(['ok', 'ok'].map((text) => host.ask('room.chat', { text })));
  await bo.join(`${server.url}/r/${room}`, 'Bo');
  await sayTwice();
  await bo.press('Chat, 2 unread');
  await bo.press('Close the chat');
  wire.down = true;
  wire.cut();
  await bo.sees('Reconnecting');
  await sayTwice();
  wire.down = false;
  await bo.button('Chat, 2 unread').waitFor();
  await bo.page.reload();
  await bo.press('Chat, 2 unread');
  assert.equal(await bo.page.locator('.chat p', { hasText: 'Ada ok' }).count(), 4);
});

test('the room menu’s Auto plays at the page’s pace, and is still on after a reload', async (world, server) => {
  const ada = await world.player();
  const wire = await Wire.tap(ada);
  const auto = ada.page.getByRole('switch', { name: 'Let a bot play' });
  await ada.host(server.url, 'Ada');
  await ada.press('Room menu');
  await auto.click();
  await auto.and(ada.page.locator('[aria-checked=true]')).waitFor();
  await ada.page.reload();
  await ada.press('Start the battle');
  await ada.outcome('Victory');
  assert.ok(wire.sent.filter(({ action }) => action === 'auto').length > 2);
});

test('on a phone the heroes come before the bag, and Back closes the chat or a dialog before it leaves', async (world, server) => {
  const { bo } = await guestOfScript(world, server, { device: PHONE });
  const top = async (selector) => (await bo.page.locator(selector).boundingBox()).y;
  assert.ok(await top('.hero-cards') < await top('.bag'));
  for (const [opener, cover] of [['Chat', '.wings'], ['Room menu', 'dialog']]) {
    await bo.press(opener);
    await bo.page.locator(cover).waitFor();
    await bo.page.evaluate(() => history.back());
    await bo.page.locator(cover).waitFor({ state: 'hidden' });
    await bo.page.waitForURL(/\/r\//);
    await bo.sees('Bo', '.seat.mine');
  }
  await bo.page.goBack();
  await bo.button('Host a room').waitFor();
});

test('Join a room asks for the password only when Quick join needs it', async (world, server) => {
  const ada = await world.player();
  const box = ada.page.getByRole('dialog').getByLabel('Server password');
  await ada.arrive(server.url, 'Ada');
  await ada.press('Host a room');
  await ada.sees('needs its password');
  await ada.press('Join a room');
  await ada.sees('Nobody has a public room open');
  assert.equal(await box.count(), 0);
  await ada.press('Quick join');
  await box.fill('sesame');
  await box.press('Enter');
  await ada.sees('1 of 4');
}, { flags: ['--password', 'sesame'] });

test('a replay’s link opens with a full stop after it', async (world, server) => {
  const host = server.connect();
  await host.ask('room.create', { name: 'Ada' });
  await host.ask('battle.start', { powerlevel: 1 });
  await host.ask('battle.retreat');
  const bo = await world.player();
  await bo.page.goto(`${server.url}/?replay=${host.state.battle.replay}).`);
  await bo.unit('Straw Wolf').waitFor();
});
