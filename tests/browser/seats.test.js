// Nobody loses a hero.

import assert from 'node:assert/strict';
import { browserTests } from './support/browser.js';
import { Player, guestOfScript } from './support/player.js';
import { until } from './support/ports.js';
import { Wire } from './support/wire.js';

const test = browserTests();

async function seatsOf(client) {
  await client.ask('state.get');
  return client.state.room.seats.map(({ name, presence }) => `${name} ${presence}`);
}

test('a join whose reply is lost, the invite link and the code all lead to the one seat', async (world, server) => {
  const host = server.connect();
  const { room } = await host.ask('room.create', { name: 'Ada' });
  const bo = await world.player();
  const wire = await Wire.tap(bo);
  await bo.arrive(`${server.url}/r/${room.toLowerCase()}.`, 'Bo');
  await bo.sees('Ada’s party · 1 player');
  wire.loses = ({ token }) => token && !wire.cut();
  await bo.press('Join the party');
  await bo.page.locator('.box-office[aria-busy="false"]').waitFor();
  wire.loses = () => false;
  await bo.press('Join the party');
  await bo.sees('Bo', '.seat.mine');

  await bo.fromMenu('Step away');
  await bo.arrive(`${server.url}/r/${room}`);
  await bo.sees('Level 1 Cardsharp with Ada', '.stub:focus');
  await bo.page.keyboard.press('Enter');
  await bo.sees('Bo', '.seat.mine');

  await bo.page.goBack();
  await bo.press('Join a room');
  await bo.page.getByLabel('Room code').fill(` ${room}. `);
  await bo.confirm('Join');
  await bo.sees('Bo', '.seat.mine');
  assert.deepEqual(await seatsOf(host), ['Ada online', 'Bo online']);
});

test('a seat moves by its link, and an old tab that wakes up leaves it there', async (world, server) => {
  const [desk, phone] = [await world.player(), await world.player()];
  const wire = await Wire.tap(desk);
  const invite = await desk.host(server.url, 'Ada');
  await desk.fromMenu('Link to my seat');
  const link = await desk.page.getByLabel('Seat link').inputValue();
  wire.down = true;
  wire.cut();
  await desk.sees('Reconnecting');

  await phone.page.goto(link);
  await phone.sees('Ada', '.seat.mine');
  assert.equal(phone.page.url(), invite);
  wire.down = false;
  await desk.sees('Your seat is open in another window');
  await phone.say('still here');
  await phone.sees('Ada still here', '.chat');

  await desk.press(/Continue as Ada/);
  await phone.sees('Your seat is open in another window');
  wire.down = true;
  wire.cut();
  await desk.sees('Reconnecting');
  wire.down = false;
  await desk.page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await desk.sees('Ada', '.seat.mine');
});

test('a duplicated tab leaves the seat with the first, until the player says otherwise', async (world, server) => {
  const ada = await world.player();
  await ada.host(server.url, 'Ada');
  await ada.page.reload();
  await ada.sees('Ada', '.seat.mine');
  // Like a duplicate, a window that a page opens starts with a copy of the tab's storage.
  const [page] = await Promise.all([ada.page.waitForEvent('popup'), ada.page.evaluate(() => void open(location.href))]);
  const twin = new Player(page);
  await twin.sees('Your seat is open in another window');
  await ada.say('still here');
  await ada.sees('Ada still here', '.chat');
  await twin.press(/Continue as Ada/);
  await ada.sees('Your seat is open in another window');
});

test('whoever leaves and rejoins has the party’s level, as a new bot has, and a twin of a name is numbered', async (world, server) => {
  const { host, bo, link } = await guestOfScript(world, server);
  await host.ask('hero.auto', { on: true });
  await host.ask('battle.start', { powerlevel: 1 });
  await bo.fightToTheEnd();
  await bo.press('Back to camp');
  await bo.fromMenu('Leave for good');
  await bo.sees('you start at the party’s level, 2');
  await bo.confirm('Leave for good');
  await bo.button('Host a room').waitFor();
  await bo.join(link, 'a\u200bda');
  await host.ask('room.addbot');
  await bo.sees('3 of 4');
  assert.deepEqual(await bo.page.locator('.seat .experience').allTextContents(), ['Lv 2', 'Lv 2', 'Lv 2']);
  await bo.sees(/da 2/, '.seat.mine');
});

test('the host hands a lost seat back', async (world, server) => {
  const [ada, bo] = [await world.player(), await world.player()];
  const room = (await ada.host(server.url, 'Ada')).split('/').at(-1);
  const lost = server.connect();
  await lost.ask('room.join', { room, name: 'Bo', hero: 'Scholar' });
  lost.hangUp();
  await ada.fromMenu('Hand back Bo’s seat');
  await ada.confirm('Make the link');
  await bo.page.goto(await ada.page.getByLabel('Seat link').inputValue());
  await bo.sees('Scholar', '.seat.mine');
  await bo.fromMenu('Step away');
  await bo.sees('Level 1 Scholar with Ada', '.stub');
});

test('the seats that version 0.1.0 saved open, and solo games push none of them out', async (world, server) => {
  const tickets = [];
  for (let number = 1; number <= 8; number++) {
    const client = server.connect();
    const { room, token, seat } = await client.ask('room.create', { name: `Old ${number}` });
    if (number === 8) await server.connect().ask('room.join', { room, name: 'Bo' });
    client.hangUp();
    tickets.push({ room, token, seat, name: `Old ${number}`, hero: 'Gambler' });
  }
  const ada = await world.player();
  await ada.arrive(server.url, 'Ada');
  await ada.page.evaluate((list) => (localStorage['oncemore.v1.tickets'] = JSON.stringify(list)), tickets);
  await ada.page.reload();
  await ada.press('All saved seats (8)');
  await ada.press(/Continue as Old 8/);
  await ada.sees('Bo', '.seats');
  for (let game = 0; game < 3; game++) {
    await ada.page.goBack();
    await ada.press(/^Play now/);
    await ada.myTurn();
  }
  await ada.page.goBack();
  await ada.sees('Level 1 Gambler with 3 bots', '.stub');
  const party = ada.button(/Continue as Old 8 Level 1 Gambler with Bo/);
  assert.ok(Date.now() - Date.parse(await party.locator('time').getAttribute('datetime')) < 24 * 3600 * 1000);

  await ada.press('All saved seats (11)');
  await ada.confirm(`Forget the seat in room ${tickets[0].room}`);
  await ada.confirm('Forget it');
  await ada.press('Close');
  await ada.page.reload();
  await ada.button('All saved seats (10)').waitFor();
});

test('a start on the wrong database costs no seat, and only a seat refused for half a year goes', async (world, server) => {
  const ada = await world.player();
  const link = await ada.host(server.url, 'Ada');
  await server.kill();
  await server.start({ store: 'none' });
  await ada.sees('Not found last time', '.stub');
  await ada.arrive(link);
  await ada.sees('There is no room');
  assert.equal(await ada.page.getByText('You are invited').count(), 0);

  const later = await ada.newTab();
  await later.page.addInitScript(() => (Date.now = ((now) => () => now() + 181 * 24 * 3600 * 1000)(Date.now)));
  await later.arrive(server.url);
  assert.equal(await later.page.locator('.stub').count(), 0);
  await later.page.close();

  await server.kill();
  await server.start();
  await ada.arrive(link);
  await ada.press(/Continue as Ada/);
  await ada.sees('Ada', '.seat.mine');

  await ada.fromMenu('Leave for good');
  await ada.sees('the room is deleted, with your level 1 Gambler');
  await ada.page.keyboard.press('Enter');
  await ada.page.getByRole('dialog').waitFor({ state: 'detached' });
  await ada.page.reload();
  await ada.sees('Ada', '.seat.mine');
});

test('a spectator comes back after a restart without trying a dead token, and takes a seat', async (world, server) => {
  const { bo, link } = await guestOfScript(world, server);
  const cy = await world.player();
  const wire = await Wire.tap(cy);
  await cy.join(link, 'Cy', 'Just watch');
  await server.kill();
  await cy.sees('Reconnecting');
  await server.start();
  await cy.press('Take a seat');
  await bo.sees('Cy', '.seats');
  assert.ok(!wire.types().includes('room.resume'));
  await cy.page.reload();
  await cy.sees('Cy', '.seat.mine');
});

test('seats and the key outlast the erasing of all that scripts stored, and a forgotten seat stays forgotten', async (world, server) => {
  const ada = await world.player();
  const inCookie = () => ada.page.evaluate(() => fetch(`/seats/${location.port}`).then((response) => response.text()));
  const rooms = [];
  for (const name of ['Ada', 'Ann']) {
    rooms.push((await ada.host(server.url, name)).split('/').at(-1));
    await ada.fromMenu('Step away');
  }
  await ada.press('All saved seats (2)');
  await ada.confirm(`Forget the seat in room ${rooms[1]}`);
  await ada.confirm('Forget it');
  await until(async () => !(await inCookie()).includes(rooms[1]), 'the cookie');
  const key = await ada.page.evaluate(() => localStorage['oncemore.v1.key']);
  await ada.page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));

  // A visit on which the cookie cannot be read must not overwrite it.
  await ada.page.route('**/seats/*', (route) => (route.request().method() === 'GET' ? route.abort() : route.continue()));
  rooms.push((await ada.host(server.url, 'Amy')).split('/').at(-1));
  await ada.page.unrouteAll();
  await ada.arrive(server.url);
  await ada.button('All saved seats (2)').waitFor();
  assert.equal(await ada.page.evaluate(() => localStorage['oncemore.v1.key']), key);
  await ada.press(/Continue as Ada/);
  await ada.sees('Ada', '.seat.mine');
});

test('the seats that version 0.2.0 saved open, and the cookie takes as many of a long list as fit', async (world, server) => {
  const client = server.connect();
  const { room, token, seat } = await client.ask('room.create', { name: 'Ada' });
  client.hangUp();
  const saved = { room, token, seat, name: 'Ada', hero: 'Gambler', level: 1, friends: [], bots: 0, day: '2026-01-02T03:04Z' };
  const others = Array.from({ length: 80 }, (_, number) => ({ ...saved, room: `R${number}`, token: `${token}${number}`, name: '龍'.repeat(24) }));
  const ada = await world.player();
  await ada.arrive(server.url);
  assert.deepEqual(await ada.page.context().cookies(), []);
  await ada.page.evaluate((tickets) => (localStorage['oncemore.v1.seats'] = JSON.stringify({ format: 2, tickets })), [saved, ...others]);
  await ada.arrive(server.url);
  await ada.button('All saved seats (81)').waitFor();
  await until(async () => (await ada.page.context().cookies()).length, 'the cookie');
  await ada.page.evaluate(() => localStorage.clear());
  await ada.arrive(server.url);
  await ada.button(/All saved seats \(1\d\)/).waitFor();
  await ada.press(/Continue as Ada/);
  await ada.sees('Ada', '.seat.mine');
});

test('a device that got its seat by link finds it again through Quick join', async (world, server) => {
  const [ada, bo] = [server.connect(), server.connect()];
  const { room } = await ada.ask('room.create', { name: 'Ada', public: true });
  const { token } = await bo.ask('room.join', { room, name: 'Bo' });
  const phone = await world.player();
  await phone.page.goto(`${server.url}/r/${room}#seat=${token}`);
  await phone.fromMenu('Step away');
  await phone.press('Join a room');
  await phone.press('Quick join');
  await phone.sees('Bo', '.seat.mine');
  assert.deepEqual(await seatsOf(ada), ['Ada online', 'Bo online']);
});

test('a locked room’s spectator is still watching after a restart', async (world, server) => {
  const host = server.connect();
  const { room } = await host.ask('room.create', { name: 'Ada' });
  const cy = await world.player();
  await cy.join(`${server.url}/r/${room}`, 'Cy', 'Just watch');
  await host.ask('room.lock', { on: true });
  await server.kill();
  await cy.sees('Reconnecting');
  await server.start();
  await cy.sees('You are watching');
});
