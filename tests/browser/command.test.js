// One player with several heroes.

import assert from 'node:assert/strict';
import { TROUPE, facing, seated } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';

const test = browserTests();
const notes = ({ page }) => page.locator('.party .note').allTextContents();

test('one tap takes a bot’s hero, one returns it and one takes all, and a friend sees who is choosing', async (world, server) => {
  const ada = await facing(world, server, ['Hound'], { bots: ['Piper', 'Cardsharp'] });
  const bo = await world.player();
  await bo.join(ada.page.url(), 'Bo', 'Just watch');
  await ada.press('Command Piper');
  await ada.sees('Your turn: Ada');
  assert.deepEqual(await notes(ada), ['you', 'you', 'bot']);
  await ada.choose('Pass');
  await ada.sees('Your turn: Piper');
  await bo.sees('Ada is choosing for Piper…');
  assert.deepEqual(await notes(bo), ['Ada', 'bot']);

  await ada.press('Command all');
  await ada.page.locator('.all-toggle[aria-pressed=true]').waitFor();
  await ada.choose('Pass');
  await ada.sees('Your turn: Cardsharp');
  // Of the bots only this one moves, since it can neither win nor earn a baton.
  await ada.press('Command Cardsharp');
  await ada.sees('Your turn: Ada');
  assert.deepEqual(await notes(ada), ['you', 'you', 'bot']);
  await ada.press('Command Piper');
  await ada.page.getByRole('heading', { name: 'Your turn', exact: true }).waitFor();
}, TROUPE);

test('the baton and the die go with the hero whose turn is played', async (world, server) => {
  const ada = await facing(world, server, ['Haystack', 'Hound'], { bots: ['Cardsharp'] });
  await ada.press('Command Cardsharp');
  await ada.sees('Ada', '.dice');
  await ada.choose('Spark', 'Haystack');
  await ada.page.locator('[data-action=baton]').click();
  await ada.sees('Cardsharp: baton +25%');
  await ada.sees('Cardsharp', '.dice');
  await ada.press('Roll the die');
  await ada.sees('1 of 60');
  assert.deepEqual([await ada.unit('Ada').locator('.die-face').count(), await ada.unit('Cardsharp').locator('.die-face').count()], [0, 1]);
}, TROUPE);

test('one player on a phone finishes a journey with four heroes', async (world, server) => {
  const ada = await seated(world, server, { bots: ['Piper', 'Cardsharp', 'Gambler'], device: PHONE }, (host) => host.ask('journey.start', { journey: 'The Long Haul' }));
  await ada.page.locator('.choice').click();
  await ada.press('Command all');
  const played = [];
  for (const hero of ['Ada', 'Gambler', 'Piper', 'Cardsharp']) {
    await ada.sees(`Your turn: ${hero}`);
    played.push(await ada.page.locator('.unit.acting .name').textContent());
    await ada.choose('Attack');
  }
  assert.deepEqual(played, ['Ada', 'Gambler', 'Piper', 'Cardsharp']);
  await ada.fightToTheEnd();
  await ada.press('On to the map');
  await ada.page.locator('.choice').click();
  await ada.sees(/^Your turn: /);
  await ada.fightToTheEnd();

  await ada.sees('The Long Haul, cleared');
  assert.equal(await ada.page.getByText('Played by Ada').count(), 3);
  const damage = await ada.page.locator('.tally div', { hasText: 'Damage' }).locator('dd').allTextContents();
  assert.deepEqual(damage.map((amount) => Number(amount) > 0), [true, true, true, true]);

  await server.connect().ask('room.join', { room: new URL(ada.page.url()).pathname.split('/').at(-1), name: 'Bo' });
  await ada.page.getByText('Played by Ada').nth(2).waitFor({ state: 'detached' });
  assert.deepEqual((await ada.page.locator('.bows li', { hasText: 'Bo' }).locator('dd').allTextContents()).filter((amount) => amount !== '0'), []);
}, TROUPE);
