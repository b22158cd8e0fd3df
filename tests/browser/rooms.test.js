import assert from 'node:assert/strict';
import { LAN_HOST, PHONE, browserTests } from './support/browser.js';
import { twoInLobby } from './support/player.js';

const test = browserTests();
const HOSTILE = '<img src=x onerror=alert(1)>';
const HOSTILE_THAT_FITS = '<svg onload=alert(1)>';

test('names, chat and pack text stay text', async (world, server) => {
  const { ada, bo, link } = await twoInLobby(world, server, HOSTILE_THAT_FITS);
  await ada.sees(HOSTILE_THAT_FITS, '.seats');
  await ada.sees(HOSTILE, '.hero-cards');
  await bo.say(HOSTILE);
  await ada.sees(`${HOSTILE_THAT_FITS} ${HOSTILE}`, '.chat');

  await ada.press('Start the battle');
  await ada.choose('Attack', '<b>Grue</b>');
  await bo.sees('<script>alert(1)</script>', '.option');
  await bo.choose(HOSTILE);
  await ada.sees(HOSTILE, '.log');
  await ada.unit('<b>Grue</b>').click();
  await ada.sees(HOSTILE, 'dialog');
  for (const { page } of [ada, bo]) assert.equal(await page.locator('#app :is(img, script, [onload], [onerror])').count(), 0);

  const cy = await world.player();
  await cy.arrive(link, HOSTILE);
  await cy.sees('A name can have at most 24 characters');
  await cy.press('Join the party');
  await cy.sees('A name needs 1 to 24 characters');
  assert.equal(await cy.page.locator('.room').count(), 0);
});

test('the invite link is copied over plain http, and a loopback link comes with a warning', async (world, server) => {
  const ada = await world.player();
  for (const [host, warnings] of [[LAN_HOST, 0], ['127.0.0.1', 1]]) {
    const link = await ada.host(`http://${host}:${server.port}`, 'Ada');
    assert.equal(await ada.page.evaluate(() => isSecureContext), warnings > 0);
    await ada.press('Copy link');
    await ada.sees('Link copied.');
    await ada.page.getByLabel('Message').press('ControlOrMeta+v');
    assert.equal(await ada.page.getByLabel('Message').inputValue(), link);
    assert.equal(await ada.page.getByText('works only on this computer').count(), warnings);
    assert.equal(await ada.page.getByAltText('QR code').count(), 1 - warnings);
  }
});

test('two tabs are two players, and a seat taken over is not fought for', async (world, server) => {
  const ada = await world.player();
  const link = await ada.host(server.url, 'Ada');
  const bo = await ada.newTab();
  await bo.arrive(link);
  await bo.press('New player');
  await bo.page.getByLabel('Your name').fill('Bo');
  await bo.press('Join the party');
  await bo.sees('Bo', '.seat.mine');
  for (const [player, name] of [[ada, 'Ada'], [bo, 'Bo']]) {
    await player.page.reload();
    await player.sees(name, '.seat.mine');
  }

  const later = await ada.newTab();
  await later.arrive(server.url);
  await later.press(/Continue as Ada/);
  await ada.sees('Your seat is open in another window');
  await ada.page.reload();
  await ada.button(/Continue as Ada/).waitFor();
  await later.say('still here');
  await bo.sees('Ada still here', '.chat');

  await bo.fromMenu('Leave for good');
  await bo.sees('You give up your seat and your level 1 Cardsharp');
  await bo.confirm('Leave for good');
  await bo.button(/Continue as Ada/).waitFor();
  assert.equal(await bo.button(/Continue as Bo/).count(), 0);
});

test('the host adds and removes bots, pauses, locks and kicks', async (world, server) => {
  const { ada, bo, link } = await twoInLobby(world, server);
  await bo.press(/^Gambler/);
  await bo.sees('Gambler', '.seat.mine');
  assert.equal(await bo.button('Add a bot').count(), 0);
  await ada.button('Add a bot').first().click();
  await bo.sees('3 of 4');
  await ada.press('Remove Cardsharp');
  await ada.sees('and its starting gear with it', 'dialog');
  await ada.confirm('Remove');
  await bo.sees('2 of 4');

  await ada.press('Room menu');
  await ada.page.getByRole('switch', { name: 'Pause' }).click();
  await bo.sees('The game is paused');
  await ada.page.getByRole('switch', { name: 'Lock' }).click();
  await ada.confirm('Remove Bo');
  await ada.sees('They lose their seat and their level 1 Gambler');
  await ada.confirm('Remove');
  await bo.sees('The host removed you');
  await bo.arrive(link);
  await bo.press('Join the party');
  await bo.sees('That room is locked');
});

test('a password opens a public room, which others find, watch and quick-join', async (world, server) => {
  const ada = await world.player();
  await ada.arrive(server.url, 'Ada');
  await ada.page.getByText('Room options').click();
  await ada.page.getByLabel('List it publicly').check();
  await ada.press('Host a room');
  await ada.sees('needs its password');
  await ada.page.getByLabel('Server password').fill('sesame');
  await ada.page.keyboard.press('Enter');
  await ada.sees('1 of 4');

  const cy = await world.player();
  await cy.arrive(server.url, 'Cy');
  await cy.press('Join a room');
  await cy.page.getByLabel('Room code').fill('nosuch');
  await cy.page.keyboard.press('Enter');
  await cy.sees('No room has that code', 'dialog');
  await cy.press('Watch');
  await cy.sees('You are watching');

  const bo = await world.player();
  await bo.arrive(server.url, 'Bo');
  await bo.press('Join a room');
  await bo.press('Quick join');
  await cy.sees('Bo', '.seats');

  await ada.press('Start the battle');
  await ada.choose('Attack', 'Straw Wolf');
  await cy.hp('Straw Wolf', 40);
  await cy.say('bravo');
  await ada.sees('Cy watching bravo', '.chat');
  assert.equal(await cy.page.locator('.option, .die').count(), 0);
}, { flags: ['--password', 'sesame'] });

test('with a public address the invitation and its QR code lead there, wherever the host came in', async (world, server) => {
  const ada = await world.player({ device: PHONE });
  const link = await ada.host(server.url, 'Ada');
  assert.match(link, /^https:\/\/game\.example\/r\/\w{6}$/);
  const code = ada.page.getByAltText('QR code');
  assert.equal(new URL(await code.getAttribute('src'), server.url).searchParams.get('link'), link);
  await code.evaluate((image) => image.decode());
  await ada.snap('camp-invitation');
  await ada.fromMenu('Link to my seat');
  assert.ok((await ada.page.getByLabel('Seat link').inputValue()).startsWith(`${link}#seat=`));
}, { flags: ['--public-url', 'https://game.example'] });

test('a host who came in by the loopback is given the server’s address on the network', async (world, server) => {
  const ada = await world.player();
  // What the server answers with --host 0.0.0.0, which a test does not open.
  await ada.page.route('**/site.json', (route) => route.fulfill({ json: { reach: 'network', url: 'http://192.0.2.5:7411' } }));
  assert.match(await ada.host(server.url, 'Ada'), /^http:\/\/192\.0\.2\.5:7411\/r\/\w{6}$/);
  await ada.sees('works for friends on your network');
  await ada.button('QR code of the invitation').waitFor();
});
