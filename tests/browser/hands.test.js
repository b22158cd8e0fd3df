// Impatient hands, and the messages that they get.

import assert from 'node:assert/strict';
import { browserTests } from './support/browser.js';
import { Wire } from './support/wire.js';

const test = browserTests();

test('no double click, held key or stray key does a second thing', async (world, server) => {
  const ada = await world.player();
  const wire = await Wire.tap(ada);
  const { keyboard } = ada.page;
  await ada.arrive(server.url, 'Ada');
  await ada.button('Host a room').dblclick();
  await ada.page.locator('.lobby:focus').waitFor();
  await keyboard.press('Space');
  await keyboard.press('Enter');
  await ada.button('Room menu').dblclick();
  await ada.press('Close');

  await ada.page.getByLabel('Message').fill('hello');
  await ada.button('Send').dblclick();
  await ada.button('Add a bot').first().dblclick();
  await ada.sees('2 of 4');
  await ada.button('Start the battle').focus();
  await keyboard.down('Enter');
  await ada.myTurn();
  for (let repeat = 0; repeat < 3; repeat++) await keyboard.down('Enter');
  await keyboard.up('Enter');

  await ada.button('Roll the die').dblclick();
  await ada.sees('2 of 50');
  const deeds = wire.types().filter((type) => /create|chat|addbot|battle|dice/.test(type));
  assert.deepEqual(deeds, ['room.create', 'room.chat', 'room.addbot', 'battle.start', 'dice.roll', 'dice.roll']);

  await ada.page.evaluate(() => document.activeElement.blur());
  await keyboard.press('ArrowRight');
  await ada.page.locator('.option:focus').waitFor();
});

test('Enter pressed again and again makes no move', async (world, server) => {
  const ada = await world.player();
  const wire = await Wire.tap(ada);
  const drum = async (group) => {
    await ada.page.getByRole('group', { name: group }).and(ada.page.locator(':focus')).waitFor();
    for (const key of ['Enter', 'Enter', 'Space']) await ada.page.keyboard.press(key);
  };
  await ada.host(server.url, 'Ada');
  await ada.button('Start the battle').press('Enter');
  await drum('Moves');
  await ada.button(/^Spark/).press('Enter');
  await drum('Targets');
  await ada.page.locator('.target').first().press('Enter');
  await ada.hp('Straw Wolf', 40);
  await drum('Moves');
  await ada.say('done');
  await ada.sees('Ada done', '.chat');
  assert.equal(wire.types().filter((type) => type === 'battle.act').length, 1);
});

test('a button pressed again before its answer sends nothing more, and the wait is owned up to', async (world, server) => {
  const ada = await world.player();
  const wire = await Wire.tap(ada);
  await ada.page.clock.install();
  await ada.host(server.url, 'Ada');
  await ada.sees('200 HP');
  await ada.page.clock.pauseAt(Date.now() + 3600 * 1000);
  wire.loses = () => true;
  await ada.button('Start the battle').press('Enter');
  await ada.button('Start the battle').press('Enter');
  await ada.page.clock.runFor(3000);
  await ada.sees('answer is overdue');
  assert.equal(wire.types().filter((type) => type === 'battle.start').length, 1);

  wire.loses = () => false;
  await ada.page.clock.runFor(13000);
  await ada.page.locator('.interruption p').waitFor({ state: 'detached' });
  assert.ok(wire.types().includes('room.resume'));
});

test('an error shows over a dialog, and stays with its screen', async (world, server) => {
  const ada = await world.player();
  await ada.arrive(server.url, 'Ada');
  await ada.press('Join a room');
  await ada.page.getByLabel('Room code').fill('?');
  await ada.confirm('Join');
  await ada.sees('No room has that code', 'dialog');
  await ada.press('Close');
  assert.equal(await ada.page.getByRole('alert').count(), 0);

  await ada.press('Host a room');
  await ada.press('Room menu');
  await server.kill();
  await ada.sees('Reconnecting');
  await ada.page.evaluate(() => (window.setTimeout = () => 0));
  await ada.page.getByRole('switch', { name: 'Lock' }).click();
  await ada.sees('cannot be reached', 'dialog .toasts');
  await ada.confirm('Step away');
  await ada.button('Host a room').waitFor();
  assert.equal(await ada.page.locator('.toast').count(), 0);
});

test('the hero picked on the first screen joins a listed room, and a locked room says so', async (world, server) => {
  const [open, locked] = [server.connect(), server.connect()];
  await open.ask('room.create', { name: 'Ada', public: true });
  await locked.ask('room.create', { name: 'Cy', public: true });
  await locked.ask('room.lock', { on: true });
  const bo = await world.player();
  await bo.arrive(server.url, 'Bo');
  await bo.press('Scholar');
  await bo.press('Join a room');
  await bo.sees('locked', '.row:has-text("Cy")');
  await bo.page.locator('.row').getByRole('button', { name: 'Join' }).click();
  await bo.sees('Scholar', '.seat.mine');

  await bo.page.goBack();
  await bo.button('Host a room').waitFor();
  await bo.page.goForward();
  await bo.sees('Scholar', '.seat.mine');
});
