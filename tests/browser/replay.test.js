import assert from 'node:assert/strict';
import fs from 'node:fs';
import { browserTests } from './support/browser.js';
import { aloneInBattle } from './support/player.js';

const test = browserTests();
const HOSTILE = '<img src=x onerror=alert(1)>';

function openFile({ page }, contents) {
  const buffer = Buffer.from(typeof contents === 'string' ? contents : JSON.stringify(contents));
  return page.getByLabel('Open a replay file').setInputFiles({ name: 'replay.json', mimeType: 'application/json', buffer });
}

test('a replay shows what the battle showed, from its link and from its file', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  await ada.fightToTheEnd();
  const [, ...seen] = await ada.log();
  const file = await (await fetch(server.url + await ada.page.getByRole('link', { name: 'Save the replay' }).getAttribute('href'))).text();

  const link = server.url + await ada.page.getByText('Watch the replay').getAttribute('href');
  await ada.page.goto(link);
  await ada.outcome('Victory');
  assert.deepEqual(await ada.log(), seen);
  await ada.sees('Two of a kind', '.battlefield');

  await ada.press('Copy link');
  await ada.sees('Link copied.');
  assert.equal(await ada.page.getByLabel('Link to this replay').inputValue(), link);
  const [download] = await Promise.all([ada.page.waitForEvent('download'), ada.press('Save')]);
  assert.equal(fs.readFileSync(await download.path(), 'utf8'), file);

  await ada.press('Main menu');
  await openFile(ada, file);
  const position = ada.page.getByRole('slider');
  await position.press('End');
  await ada.hp('Straw Wolf', 0);
  await position.press('Home');
  await ada.hp('Straw Wolf', 60);
  await ada.press('Next step');
  await ada.press('Next step');
  await ada.hp('Straw Wolf', 40);
  await ada.press('Previous step');
  await ada.hp('Straw Wolf', 60);
});

test('a replay names the friend who took a bot’s seat, from then on', async (world, server) => {
  const host = server.connect();
  const { room } = await host.ask('room.create', { name: 'Ada' });
  await host.ask('room.addbot', { hero: 'Cardsharp' });
  await host.ask('battle.start', { powerlevel: 1 });
  await host.ask('battle.act', { action: 'pass' });
  const bo = await world.player();
  await bo.join(`${server.url}/r/${room}`, 'Bo');
  await host.ask('hero.auto', { on: true });
  await bo.fightToTheEnd();

  await bo.page.goto(server.url + await bo.page.getByText('Watch the replay').getAttribute('href'));
  const party = () => bo.page.locator('.party .name').allTextContents();
  await bo.page.getByRole('slider').press('End');
  assert.deepEqual(await party(), ['Ada', 'Bo']);
  await bo.page.getByRole('slider').press('Home');
  assert.deepEqual(await party(), ['Ada', 'Cardsharp']);
});

test('a file that is no replay is refused with the reason, and a crafted one does no harm', async (world, server) => {
  const ada = await world.player();
  await ada.arrive(server.url);
  const refused = [
    ['{"format":', 'it is not JSON'],
    ['null', 'it lacks a format'],
    [{ format: 2 }, 'has format 2'],
    [{ format: 1, participants: Array(17).fill({}), steps: [{}] }, '16 is the limit'],
  ];
  for (const [contents, reason] of refused) {
    await openFile(ada, contents);
    await ada.sees(reason);
  }

  const odd = { kind: 'constructor', caster: 1e9, target: '"]', name: { a: 1 }, blurb: HOSTILE };
  const harm = { kind: 'damage', caster: 0, target: 1, element: '__proto__', damage: 5, left: 7, report: { stacks: 2e9, crits: 1 } };
  await openFile(ada, {
    format: 1,
    outcome: 'victory',
    setup: { powerlevel: -7.5 },
    participants: [{ name: HOSTILE, creature: 'constructor', dice: { stacks: 2e9 }, properties: [null] }, { name: 'Foe', seat: -1, maxhp: 12 }, 3],
    steps: [{ turns: [[odd], [], [harm], 5], hp: 'x' }, null, { turns: [[harm]] }, { turns: [[{ kind: 'dice', target: 0, stacks: -2e9 }]] }],
  });
  await ada.outcome('Victory');
  await ada.hp('Foe', 7);
  await ada.sees(HOSTILE, '.log');
  await ada.unit(HOSTILE).click();
  await ada.sees(HOSTILE, 'dialog');
  assert.equal(await ada.page.locator('img').count(), 0);
});
