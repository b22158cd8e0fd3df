// The team's moves, and an evening from the map to its ending.

import assert from 'node:assert/strict';
import { TROUPE, facing, holdPlayback, playUntil, releasePlayback } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';
import { guestOfScript, twoInLobby } from './support/player.js';

const test = browserTests();
const vote = ({ page }, kind) => page.locator(`.choice[data-kind=${kind}]`).click();

test('a guard is shown, and lasts until the hero’s next turn', async (world, server) => {
  const ada = await facing(world, server, ['Haystack']);
  assert.equal(await ada.page.locator('[data-action=baton], [data-action=allout]').count(), 0);
  await holdPlayback(ada);
  await ada.page.keyboard.press('g');
  await playUntil(ada, ada.button(/^Ada, 195 of 200 HP, guarding/));
  await releasePlayback(ada);
  await ada.myTurn();
  assert.equal(await ada.page.locator('.guard').count(), 0);
}, TROUPE);

test('the baton flies from one friend to the other, who calls the all-out attack', async (world, server) => {
  const [ada, bo] = [await world.player({ motion: true }), await world.player()];
  await bo.join(await ada.host(server.url, 'Ada'), 'Bo');
  await ada.press('Powerlevel 3');
  await ada.press('Start the battle');
  await ada.choose('Spark');
  await ada.page.locator('[data-action=baton]').waitFor();
  await holdPlayback(ada);
  await ada.page.evaluate(() => (Element.prototype.remove = new Proxy(Element.prototype.remove, {
    apply: (remove, element) => element.matches('.flying-baton, .cut-in, .brawl') || remove.call(element),
  })));
  await ada.page.keyboard.press('b');
  await ada.page.locator('.flying-baton').first().waitFor({ state: 'attached' });
  await playUntil(ada, ada.unit('Bo').getByText('+25%'));

  await bo.page.locator('[data-action=allout]').waitFor();
  await bo.button(/^Bo, .*holding the baton/).waitFor();
  await bo.sees('Baton +25%', '.action-menu');
  for (const key of ['ArrowRight', 'Enter']) await bo.page.keyboard.press(key);
  await playUntil(ada, ada.page.locator('.cut-in'));
  assert.deepEqual(await ada.page.locator('.cut-in bdi').allTextContents(), ['Ada', 'Bo']);
  assert.equal(await ada.page.locator('.brawler').count(), 2);
  await ada.page.keyboard.press('s');
  assert.equal(await ada.page.locator('.effects > *').count(), 0);
  await ada.sees('All-out attack', '.log');
  assert.equal(await ada.page.locator('.held').count(), 0);
}, TROUPE);

test('two friends, one on a phone, vote their way to a journey’s ending', async (world, server) => {
  const [ada, bo] = [await world.player(), await world.player({ device: PHONE })];
  await bo.join(await ada.host(server.url, 'Ada'), 'Bo');
  const both = (deed) => Promise.all([ada, bo].map(deed));
  await ada.press('Story');
  await ada.press('Set out');

  await bo.sees('The Short Walk · Story · Stop 1 of 3');
  await bo.sees('Straw Wolf and <b>Grue</b>', '.choice');
  await vote(bo, 'treasure');
  await ada.page.locator('.branch[data-kind=treasure]').getByTitle('Bo').waitFor();
  await bo.sees('Waiting for Ada');
  await vote(bo, 'fight');
  await ada.sees('Bo', '.choice[data-kind=fight]');
  await vote(ada, 'fight');
  await both((player) => player.fightToTheEnd());
  await both((player) => player.press('On to the map'));

  await bo.press('Gear 1 in the bag');
  await bo.press('Equip Tin Hat');
  await bo.button('Take off Tin Hat').waitFor();
  await bo.press('Close');
  await both((player) => player.page.locator('.choice[data-kind=boon]').first().click());
  await bo.sees('Nobody complains.', '.boons');
  await bo.page.reload();
  await both((player) => vote(player, 'boss'));
  await both((player) => player.fightToTheEnd());

  await bo.sees('The Short Walk, cleared on Story');
  await ada.sees('Next: ');
  const damage = await bo.page.locator('.tally div', { hasText: 'Damage' }).locator('dd').allTextContents();
  assert.deepEqual(damage.map((amount) => Number(amount) > 0), [true, true]);
  assert.equal(await bo.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await ada.page.setViewportSize({ width: 1280, height: 600 });
  const [tally, frame] = await Promise.all(['.tally', '.curtain-call'].map((part) => ada.page.locator(part).last().boundingBox()));
  assert.ok(tally.y + tally.height <= frame.y + frame.height, 'a low window cuts the tally off');

  // The host's haste does not take the ending from a guest.
  await ada.press('Set out');
  await bo.button('On to the map').waitFor();
  await bo.sees('cleared on Story');
  await bo.press('On to the map');
  await ada.press('Abandon the journey');
  await ada.confirm('Abandon it');
  await bo.sees('the party turned back at stop 1');
  await bo.press('Back to camp');
  await bo.sees('Cleared on Story');
}, TROUPE);

test('a defeat ends the journey, and a single battle afterwards has its own result', async (world, server) => {
  const { ada, bo } = await twoInLobby(world, server);
  await ada.press(/^The Wrong Turn/);
  await ada.press('Set out');
  await Promise.all([ada, bo].map((player) => vote(player, 'boss').then(() => player.fightToTheEnd())));
  await bo.sees('The Wrong Turn: the party fell at stop 1 of 1');
  await ada.press('Back to camp');
  await ada.press('Start the battle');
  await Promise.all([ada, bo].map((player) => player.myTurn().then(() => player.fightToTheEnd())));
  await bo.outcome('Victory');
  assert.equal(await bo.page.locator('.ending').count(), 0);
}, TROUPE);

test('a result tells of the open vote, and gives way before the time for it runs out', async (world, server) => {
  const { host, bo } = await guestOfScript(world, server, { device: PHONE, fields: { turnseconds: 3600 } });
  await host.ask('journey.start', { journey: 'The Short Walk' });
  await host.ask('hero.auto', { on: true });
  await host.ask('journey.vote', { choice: 0 });
  await vote(bo, 'fight');
  await bo.fightToTheEnd();
  await bo.sees('The vote on the way ahead is open');
  await host.ask('journey.vote', { choice: 0 });
  await bo.sees('Ada has voted: your turn', '.result');
  assert.equal(await bo.page.title(), 'Your turn! · Oncemore');

  await host.ask('test.advance', { ms: (3600 - 15) * 1000 });
  await bo.sees('Ada', '.choice');
}, TROUPE);
