// The screen keeps the player's time, however far ahead the server is.

import assert from 'node:assert/strict';
import { facing, holdPlayback, playUntil, releasePlayback } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';
import { aloneInBattle } from './support/player.js';
import { until } from './support/ports.js';

const test = browserTests();

/** Ada hosts from a socket and leaves her turns to a bot; Bo is in a browser. */
async function guestOfABot(world, server, options) {
  const host = server.connect();
  const { room } = await host.ask('room.create', { name: 'Ada', turnseconds: 0 });
  await host.ask('hero.auto', { on: true });
  const bo = await world.player(options);
  await bo.join(`${server.url}/r/${room}`, 'Bo');
  return { host, bo, link: `${server.url}/r/${room}` };
}

test('the last blow is headed like any other, and a sheet closes with its battle', async (world, server) => {
  const { host, bo } = await guestOfABot(world, server);
  await host.ask('battle.start', { enemies: ['Straw Wolf', 'Straw Wolf'] });
  await bo.myTurn();
  await holdPlayback(bo);
  await bo.unit('Straw Wolf A').click();
  await bo.sees('Straw Wolf A', 'dialog');
  await host.ask('battle.retreat');
  await bo.sees('Stand by', '.action-menu');
  await host.ask('battle.start', { enemies: ['<b>Grue</b>'] });
  await bo.page.getByRole('dialog').waitFor({ state: 'detached' });
});

test('a guest who is still watching learns the outcome when the host starts again', async (world, server) => {
  const { host, bo } = await guestOfABot(world, server, { device: PHONE });
  await host.ask('battle.start', { enemies: ['Straw Wolf'] });
  await bo.myTurn();
  await holdPlayback(bo);
  await bo.choose('Attack');
  await bo.page.locator('.caption').waitFor();
  await until(() => host.state.battle.outcome, 'the victory');
  await host.ask('battle.start', { enemies: ['Straw Wolf', 'Straw Wolf'] });
  await bo.outcome('Victory');
  await bo.sees('+35 XP · Tin Hat · Level 2!', '.recap');
  await bo.press('Hide the last result');
  await releasePlayback(bo);
  await bo.myTurn();
  assert.equal(await bo.page.locator('.recap').count(), 0);
});

test('a player who was away sees the result, in camp or over the next battle, and only once', async (world, server) => {
  const { host, bo, link } = await guestOfABot(world, server);
  const winWithoutBo = async () => {
    await bo.page.goto('about:blank');
    await host.ask('battle.start', { enemies: ['Straw Wolf'] });
    await until(() => host.state.battle.outcome, 'the victory');
  };

  await winWithoutBo();
  await bo.page.goto(link);
  await bo.sees('+35 XP', '.result');
  await bo.press('Back to camp');
  await bo.page.reload();
  await bo.page.locator('.lobby').waitFor();

  await winWithoutBo();
  await host.ask('hero.auto', { on: false });
  await host.ask('battle.start', { powerlevel: 1 });
  await bo.page.goto(link);
  await bo.sees('+35 XP · Tin Hat', '.recap');
}, { flags: ['--away-seconds', '1'] });

test('SP is paid as the spell is cast', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  const sp = ada.unit('Ada').getByRole('meter', { name: 'SP' });
  const before = Number(await sp.getAttribute('aria-valuenow'));
  await holdPlayback(ada);
  await ada.choose('Spark', 'Grue');
  await ada.sees('Spark', '.caption');
  assert.equal(Number(await sp.getAttribute('aria-valuenow')), before - 4);
});

test('the Dice are spent when the battlefield shows the hit, while a tap counts at once', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  for (const stacks of [1, 2]) {
    await ada.press('Roll the die');
    await ada.sees(`${stacks} of 50`);
  }
  await holdPlayback(ada);
  await ada.choose('Lucky Shot', 'Grue');
  await ada.sees('Lucky Shot', '.caption');
  assert.match(await ada.page.locator('.odds').textContent(), /\+2% crit2 of 50/);
  await ada.press('Roll the die');
  await ada.sees('3 of 50');
  await playUntil(ada, ada.page.locator('.log').getByText(/Lucky Shot.* 2 of the Dice/));
  assert.match(await ada.page.locator('.odds').textContent(), /\+1% crit1 of 50/);
});

test('the log comes back after a reload, with no line twice', async (world, server) => {
  const ada = await facing(world, server, ['Straw Wolf']);
  await ada.choose('Attack');
  await ada.hp('Ada', 197);
  const blurbs = () => ada.page.locator('.log p:not(.heading)').allTextContents();
  const before = await blurbs();
  await ada.page.reload();
  await ada.sees(before[0], '.log');
  assert.deepEqual(await blurbs(), before);
});

test('after a reload in the first round, the battle’s heading does not follow its lines', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  await ada.choose('Spark', 'Straw Wolf');
  await ada.sees('once more', '.log');
  await ada.myTurn();
  await ada.page.reload();
  await ada.sees('once more', '.log');
  assert.match((await ada.log()).at(-1), /once more/);
});

test('the timer counts down to when a bot really steps in', async (world, server) => {
  const host = server.connect();
  const { room } = await host.ask('room.create', { name: 'Bo', hero: 'Cardsharp', clock: 'manual' });
  const [ada, cy] = [await world.player(), await world.player()];
  await ada.join(`${server.url}/r/${room}`, 'Ada');
  await cy.join(`${server.url}/r/${room}`, 'Cy');
  await host.ask('battle.start', { powerlevel: 1 });
  await ada.myTurn();
  await ada.page.close();
  await cy.sees('Ada is away. A bot will step in.', '.standby');
  assert.ok(parseInt(await cy.page.getByRole('timer').textContent()) <= 30);
}, { flags: ['--away-seconds', '30'] });
