// A room governs itself, and its people know what happened.

import assert from 'node:assert/strict';
import { PHONE, browserTests } from './support/browser.js';
import { guestOfScript, twoInLobby } from './support/player.js';
import { API_FLAGS } from './support/server.js';

const test = browserTests();

test('the host sees a spectator, bans them and lifts the ban', async (world, server) => {
  const [ada, cy] = [await world.player(), await world.player()];
  const link = await ada.host(server.url, 'Ada');
  await cy.arrive(link, '\u200b');
  await cy.press('Just watch');
  await cy.sees('something to see');
  await cy.join(link, 'Cy', 'Just watch');
  await ada.press('1 watching');
  await ada.confirm('Remove Cy');
  await ada.page.getByLabel('Ban them').check();
  await ada.confirm('Remove');
  await cy.sees('The host removed you');
  await cy.arrive(link);
  await cy.press('Join the party');
  await cy.sees('You are banned');

  await ada.fromMenu('Lift all bans');
  await ada.button('Lift all bans').waitFor({ state: 'detached' });
  await cy.press('Join the party');
  await ada.sees('Cy', '.seats');
});

test('the chat outlasts a reload by the only one in the room', async (world, server) => {
  const ada = await world.player();
  await ada.host(server.url, 'Ada');
  await ada.say('back at nine');
  await ada.sees('Ada back at nine', '.chat');
  await server.kill();
  await server.start();
  await ada.page.reload();
  await ada.sees('Ada back at nine', '.chat');
});

test('a guest sees the plan, takes over from an idle host and hands the role on', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server);
  await bo.sees('Not chosen yet');
  await host.ask('room.plan', { powerlevel: 9 });
  await bo.sees('The host plans powerlevel 9');
  assert.equal(await bo.button('Take over as host').count(), 0);

  await host.ask('test.advance', { ms: 120000 });
  await bo.press('Take over as host');
  await bo.press('Powerlevel 1');
  await bo.fromMenu('Make Ada the host');
  await bo.confirm('Make host');
  await bo.sees('The host plans powerlevel 1');
  await bo.sees(/Ada.*host/, '.chat');
});

test('a newcomer who is made host cannot remove the founder, who takes the role back', async (world, server) => {
  const [ada, bo] = [await world.player(), await world.player()];
  const link = await ada.host(server.url, 'Ada');
  await ada.press('Start the battle');
  await ada.fightToTheEnd();
  await bo.join(link, 'Bo');
  await ada.fromMenu('Make Bo the host');
  await ada.confirm('Make host');
  await bo.press('Remove Ada');
  await bo.confirm('Remove');
  await bo.sees('owner', '.toasts');
  await ada.press('Take over as host');
  await bo.sees('Ada chooses what comes next');
});

test('chat, news and the log outlast a reload, and a retreat is among the earlier battles', async (world, server) => {
  const { host, bo, room } = await guestOfScript(world, server);
  const chat = () => bo.page.getByRole('log', { name: 'Chat' }).locator('p').allTextContents();
  await host.ask('room.chat', { text: 'ready?' });
  const [cy, di] = [server.connect(), server.connect()];
  await cy.ask('room.join', { room, name: 'Cy' });
  await cy.ask('room.leave');
  await host.ask('room.kick', { seat: (await di.ask('room.join', { room, name: 'Di' })).seat });
  await host.ask('battle.start', { powerlevel: 1 });
  while (host.state.battle.open === 0) await host.ask('test.advance', { ms: 90000 });
  await bo.myTurn();
  const lines = await chat();
  assert.match(lines.join('\n'), /Bo joined[^]*Ada ready\?\nCy joined[^]*Cy left[^]*removed Di[^]*Time ran out/);
  const deed = (await bo.log()).at(-1);

  await bo.page.reload();
  await bo.sees(deed, '.log');
  assert.deepEqual(await chat(), lines);

  await host.ask('room.host', { seat: 1 });
  await bo.fromMenu('Retreat');
  await bo.sees('which is a defeat');
  await bo.confirm('Retreat');
  await bo.outcome('Defeat');
  await bo.fromMenu('Earlier battles');
  await bo.page.goto(server.url + await bo.page.getByRole('link', { name: 'Replay of Two of a kind' }).getAttribute('href'));
  await bo.unit('Bo').waitFor();
});

test('a player pauses while the host is away', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server);
  await host.ask('battle.start', { powerlevel: 1 });
  host.hangUp();
  await bo.press('Pause');
  await bo.sees('The game is paused', '.interruption');
  await bo.press('Resume');
  await bo.sees('Ada is away', '.interruption');
});

test('on a phone a new line shows at once, and the chat is one tap away', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server, { device: PHONE });
  const inView = (locator) => locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });
  await bo.page.locator('.hero-card').last().scrollIntoViewIfNeeded();
  await Promise.all([bo.sees('Ada over here', '.glimpse'), host.ask('room.chat', { text: 'over here' })]);
  assert.ok(await inView(bo.button('Chat, 1 unread')));
  await bo.button('Chat, 1 unread').tap();
  await bo.sees('Ada over here', '.chat');
  assert.ok(await inView(bo.page.getByLabel('Message')));
  await bo.button('Chat').waitFor();
});

test('an announcement reaches a room, the first screen and whoever comes later, as text and with its time', async (world, server) => {
  const { ada, bo } = await twoInLobby(world, server);
  await bo.fromMenu('Step away');
  await bo.press('Join a room');
  await bo.sees('Nobody has a public room open');
  await server.api('POST', '/announcements', { text: '<b>Restart</b> at noon' });
  await ada.sees('<b>Restart</b> at noon', '.announcement');
  await bo.press('Put the announcement away');
  await bo.page.locator('.announcement').waitFor({ state: 'detached' });
  const cy = await world.player();
  await cy.arrive(server.url);
  await cy.sees(/From the server at \d+:\d\d/, '.announcement');
  await bo.arrive(server.url);
  assert.equal(await bo.page.locator('.announcement').count(), 0);

  await server.api('PUT', '/bans/127.0.0.1', {});
  await ada.sees('You are banned');
  await ada.button(/Continue as Ada/).waitFor();
}, { flags: API_FLAGS });
