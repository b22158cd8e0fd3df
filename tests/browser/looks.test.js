// A pack's own name, look and language, outside the battle.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PHONE, browserTests } from './support/browser.js';

const test = browserTests();
const picture = (name) => fs.readFileSync(new URL(`troupe/art/${name}.png`, import.meta.url));
const TITLE = 'Fish & <b>Chips</b>';
const ESPERANTO = {
  'Host a room': 'Gastigi',
  'Join a room': 'Aliĝi',
  'No room has that code. Check it with whoever invited you.': 'Neniu <i>ĉambro</i>',
  '{count} players': { one: 'unu ludanto', other: '{count} ludantoj' },
  Gambler: 'Vetanto',
  SP: 'MP',
};

const helpOf = async (player) => {
  await player.press('How to play');
  return player.page.getByRole('dialog').textContent();
};

test('a game with a title shows its own name and colours, as text, and nothing of the built-in game', async (world) => {
  const theme = { background: '#f4efe2', panel: '#ffffff', primary: '#0b6e4f', accent: '#7a3b00' };
  const server = await world.serveWith({ 'pack.json': { title: TITLE, tagline: 'Salt <i>and</i> vinegar', theme } });
  const ada = await world.player();
  const assertOwn = async () => {
    assert.equal(await ada.page.locator('h1').textContent(), TITLE);
    assert.equal(await ada.page.title(), TITLE);
    assert.doesNotMatch(await ada.page.locator('#app').innerHTML(), /oncemore|curtains|lettering|village|weakness/i);
  };
  const style = (selector, property) => ada.page.locator(selector).first().evaluate((element, name) => getComputedStyle(element)[name], property);
  await ada.arrive(server.url, 'Ada');
  await ada.sees('Salt <i>and</i> vinegar');
  await assertOwn();
  assert.equal(await style('.button.primary', 'backgroundColor'), 'rgb(11, 110, 79)');
  assert.equal(await style('body', 'color'), 'rgb(20, 16, 26)', 'text that the theme leaves out is dark on a light page');
  await ada.snap('own-title');
  await ada.press('Host a room');
  await ada.sees('200 HP');
  await assertOwn();
  await ada.snap('own-camp');
});

test('a logo, an icon and a backdrop are the pack’s pictures', async (world) => {
  const server = await world.serveWith({
    'pack.json': { title: 'Crypt', logo: 'art/logo.png', icon: 'art/logo.png', titleBackdrop: 'art/back.png' },
    'art/logo.png': picture('lich'),
    'art/back.png': picture('crypt'),
  });
  const ada = await world.player({ device: PHONE });
  await ada.arrive(server.url);
  assert.equal(await ada.page.getByRole('img', { name: 'Crypt' }).locator('img').getAttribute('src'), '/art/logo.png');
  assert.equal(await ada.page.locator('.backdrop img').getAttribute('src'), '/art/back.png');
  assert.equal(await ada.page.locator('link[rel=icon]').getAttribute('href'), '/art/logo.png');
  await ada.snap('own-pictures');
});

test('the help gives the pack’s numbers, and leaves out what is off', async (world) => {
  const helpWith = async (settings) => {
    const ada = await world.player();
    await ada.host((await world.serveWith({ 'pack.json': settings })).url, 'Ada');
    await ada.page.locator('option', { hasText: 'Two of a kind' }).waitFor({ state: 'attached' });
    return helpOf(ada);
  };
  assert.match(await helpWith({ teamwork: { guardMultiplier: 0.2, batonBonus: 40 } }), /Once more.*take 20% of the damage.*bonus of 40%.*Buildup/);
  const plain = await helpWith({ rules: { knockdown: false, buildup: false, order: 'timeline' } });
  assert.match(plain, /The faster someone is/);
  assert.doesNotMatch(plain, /once more|guard|baton|all-out|buildup/i);
});

test('a browser gets its own language, also for errors and in the room that it makes, and the menu changes it', async (world) => {
  const server = await world.serveWith({ 'locales/eo.json': ESPERANTO });
  const ada = await world.player({ locale: 'eo-BR' });
  const lang = () => ada.page.locator('html').getAttribute('lang');
  await ada.arrive(server.url, 'Ada');
  assert.equal(await lang(), 'eo');
  await ada.press('Aliĝi');
  await ada.page.getByLabel('Room code').fill('ZZZZZZ');
  await ada.page.keyboard.press('Enter');
  await ada.sees('Neniu <i>ĉambro</i>', 'dialog');
  await ada.press('Close');
  await ada.press('Gastigi');
  await ada.sees('Vetanto', '.seat.mine');
  await ada.sees('20 MP', '.hero-sheet');

  const link = await ada.page.getByLabel('Invite link').inputValue();
  const guest = await world.player({ locale: 'eo' });
  await guest.arrive(link);
  await guest.sees('unu ludanto');
  const spectator = server.connect();
  await spectator.ask('room.join', { room: link.split('/').at(-1), name: 'Cy', spectate: true });
  assert.equal(spectator.state.room.language, 'eo');

  await ada.press('Room menu');
  await ada.page.getByLabel('Language').selectOption('en');
  await ada.sees('20 SP', '.hero-sheet');
  await ada.page.reload();
  await ada.sees('Gambler', '.seat.mine');
  assert.equal(await lang(), 'en');
  await spectator.ask('state.get');
  assert.equal(spectator.state.room.language, 'en');
});

test('a browser whose language the game lacks gets the game’s own, with its way of writing numbers', async (world) => {
  const giant = { name: 'Riese', playable: true, maxHp: 123456 };
  const server = await world.serveWith({ 'pack.json': { language: 'de' }, 'creatures/giant.json': giant });
  const ada = await world.player({ locale: 'fi' });
  await ada.host(server.url, 'Ada');
  await ada.press(/^Riese/);
  await ada.sees('123.456 HP');
  assert.equal(await ada.page.locator('html').getAttribute('lang'), 'de');
});
