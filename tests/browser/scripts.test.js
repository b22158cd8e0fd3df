// What a pack's scripts and pictures bring on the battlefield.

import assert from 'node:assert/strict';
import { TROUPE, card, facing, holdPlayback, playUntil, releasePlayback } from './scenes.js';
import { browserTests } from './support/browser.js';

const test = browserTests();
const foes = ({ page }) => page.locator('.foes .name').allTextContents();

/** The Lich has been hit: it speaks, summons and changes, each in its turn. */
async function watchTheLichRise(player) {
  await playUntil(player, player.page.locator('.speech'));
  assert.equal(await player.page.locator('.speech').textContent(), 'LichRise, <b>all</b> of you!');
  assert.deepEqual(await foes(player), ['Lich']);
  await playUntil(player, player.unit('Mouse'));
  assert.deepEqual(await foes(player), ['Lich', 'Mouse']);
  await playUntil(player, player.unit('Risen Lich'));
  await player.hp('Risen Lich', 20);
  await releasePlayback(player);
}

test('a boss speaks, summons and changes its form, in the game and in the viewer', async (world, server) => {
  const ada = await facing(world, server, ['Lich']);
  await holdPlayback(ada);
  await ada.choose('Attack');
  await watchTheLichRise(ada);
  await ada.fightToTheEnd();

  await ada.page.goto(server.url + await ada.page.getByText('Watch the replay').getAttribute('href'));
  await ada.page.getByRole('slider').press('End');
  await ada.hp('Risen Lich', 0);
  await ada.page.getByRole('slider').press('Home');
  await ada.hp('Lich', 60);
  await holdPlayback(ada);
  await ada.press('Play');
  await watchTheLichRise(ada);
}, TROUPE);

test('a cooldown counts down on its card, a bad script fizzles, and summons join the party', async (world, server) => {
  const ada = await facing(world, server, ['Haystack'], { hero: 'Piper' });
  await ada.watchEffects();
  await ada.choose('Nova');
  await card(ada, 'Nova').getByText('Ready in 2 turns').waitFor();
  await ada.choose('Dud');
  await card(ada, 'Nova').getByText('Ready in 1 turn.').waitFor();
  assert.ok((await ada.effects()).flat().includes('Fizzles'));
  await ada.choose('Whistle');
  await ada.page.locator('.option:not([aria-disabled=true])', { hasText: 'Nova' }).waitFor();
  assert.deepEqual(await ada.page.locator('.party .note').allTextContents(), ['you', ...Array(4).fill('summon')]);
}, TROUPE);

test('a pack’s own pictures are shown, and drawn ones take the place of those that fail', async (world, server) => {
  const ada = await world.player();
  await ada.host(server.url, 'Ada');
  await ada.press('Powerlevel 2');
  await ada.press('Start the battle');
  await ada.myTurn();
  await ada.page.waitForFunction(() => ['.foes img', '.turn-order img', '.backdrop img'].every((picture) => document.querySelector(picture)?.naturalWidth));

  await ada.page.route('**/art/*.png', (request) => request.abort());
  await ada.page.reload();
  await ada.myTurn();
  await ada.page.locator('.battlefield .backdrop .distance').waitFor();
  await ada.page.locator('.battlefield img').first().waitFor({ state: 'detached' });
  await ada.unit('Lich').locator('.figure svg').waitFor();
}, TROUPE);
