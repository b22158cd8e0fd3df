// A game's maker saves a file and looks at the result.

import assert from 'node:assert/strict';
import { browserTests, save } from './support/browser.js';
import { twoInLobby } from './support/player.js';

const test = browserTests();
const script = (body) => `return {\n  activate = function()\n    ${body}\n  end,\n}\n`;

test('the host sees a saved pack’s errors and a script’s prints and failures, and restarts the fight on the new pack', async (world) => {
  const folder = world.pack({ 'spells/spark.json': { name: 'Spark', target: 'SELF', script: 'spark' }, 'scripts/spark.lua': script('error("a <b>dud</b>")') });
  const { ada, bo } = await twoInLobby(world, await world.serve({ flags: ['--data', folder, '--watch'] }));
  await ada.press('Start the battle');
  await ada.choose('Spark');
  await ada.sees('spark.lua:3 a <b>dud</b>', '.watch');
  assert.equal(await bo.page.locator('.watch').count(), 0);

  save(folder, { 'creatures/wolf.json': '{"name": "Straw Wolf",\n "maxHp": -4}' });
  await ada.sees('the last good one stays in use', '.watch');
  await ada.sees('wolf.json:2', '.watch');
  await ada.snap('watch');

  const wolf = { name: 'Straw Wolf', maxHp: 77 };
  save(folder, { 'scripts/spark.lua': script('print("sparks fly")'), 'creatures/wolf.json': wolf, 'pack.json': { title: 'Second draft' } });
  await ada.sees('Second draft', '.top-bar');
  await ada.press('Restart the fight');
  await bo.hp('Straw Wolf', 77);
  await ada.choose('Spark');
  await ada.sees('sparks fly', '.watch');
});

test('without --watch there is no panel', async (world, server) => {
  const ada = await world.player();
  await ada.host(server.url, 'Ada');
  await ada.press('Start the battle');
  await ada.myTurn();
  assert.equal(await ada.page.locator('.watch').count(), 0);
});
