import assert from 'node:assert/strict';
import { browserTests } from './support/browser.js';
import { aloneInBattle, twoInLobby } from './support/player.js';

const test = browserTests();

test('one click sets out on a journey with three bots, and every built-in creature has its own drawing', async (world, server) => {
  const ada = await world.player();
  await ada.arrive(server.url);
  await ada.press(/^Play now/);
  await ada.page.locator('.choice[data-kind=fight]').first().click();
  await ada.page.locator('.battlefield').waitFor();
  assert.deepEqual(await ada.page.locator('.party .note').allTextContents(), ['you', 'bot', 'bot', 'bot']);

  const undrawn = await ada.page.evaluate(async () => {
    const { DRAWINGS } = await import('/static/art/sprite.js');
    const { creatures } = await (await fetch('/catalog.json')).json();
    return creatures.filter(({ sprite }) => !DRAWINGS[sprite]).map(({ name }) => name);
  });
  assert.deepEqual(undrawn, []);
}, { pack: 'builtin' });

test('two browsers finish a battle through a reload and a killed server, and share the spoils', async (world, server) => {
  const { ada, bo } = await twoInLobby(world, server);
  await ada.press('Start the battle');
  await bo.sees('is choosing…');
  await bo.page.getByRole('timer').waitFor();

  await ada.choose('Attack');
  await ada.page.reload();
  await ada.choose('Attack', 'Straw Wolf');
  await bo.hp('Straw Wolf', 40);

  await bo.myTurn();
  await server.kill();
  await bo.sees('Reconnecting');
  await bo.choose('Attack', 'Straw Wolf');
  await server.start();
  await ada.hp('Straw Wolf', 20);

  await Promise.all([ada.fightToTheEnd(), bo.fightToTheEnd()]);
  for (const player of [ada, bo]) {
    await player.outcome('Victory');
    for (const text of ['+35 XP', 'Tin Hat', 'Level 2!', 'New: Mend']) await player.sees(text, '.result');
  }

  await bo.press('Back to camp');
  await bo.press('Equip Tin Hat');
  await bo.press('Take off Tin Hat');
  await ada.press('Back to camp');
  await ada.button('Equip Tin Hat').waitFor();
});

test('shots play in order, the actions of one together', async (world, server) => {
  const ada = await aloneInBattle(world, server, { motion: true });
  await ada.watchEffects();
  await ada.choose('Blaze');
  await ada.choose('Lucky Shot', 'Grue');
  await ada.hp('Ada', 197);
  assert.deepEqual(await ada.effects(), [['Weak Down 20', '5'], ['Once more!'], ['Critical 20'], ['Gets up'], ['3']]);
  await ada.unit('Straw Wolf').getByRole('meter', { name: 'Fire buildup' }).waitFor();
});

test('a move shows its cost, why it is blocked and whose weakness it hits', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  const card = (name) => ada.page.locator('.card', { hasText: name });
  await ada.sees('to knock a foe down');
  assert.match(await card('Spark').textContent(), /Weak!.*4 SP.*Singes one foe/);
  assert.match(await card('Meteor').textContent(), /99 SP.*You cannot pay/);
  assert.ok(await card('Meteor').isDisabled());

  await ada.choose('Spark');
  assert.match(await card('Straw Wolf').textContent(), /Weak!/);
  assert.match(await card('Grue').textContent(), /Resists/);
  await ada.unit('Straw Wolf').click();
  await ada.hp('Straw Wolf', 40);
  await ada.myTurn();
  assert.equal(await ada.page.locator('.hint').count(), 0);

  await ada.choose('Pass');
  await ada.hp('Ada', 197);
  await ada.choose('Tonic');
  await ada.sees('Tonic', '.log');
});

test('a long list of moves leads with the latest spells and can be narrowed', async (world, server) => {
  const ada = await world.player();
  await ada.host(server.url, 'Ada');
  await ada.press(/^Scholar/);
  await ada.press('Start the battle');
  await ada.myTurn();
  const names = () => ada.page.locator('.option b').allTextContents();
  assert.deepEqual((await names()).slice(0, 3), ['Attack', 'Charm 7', 'Charm 6']);
  await ada.press('Harm');
  assert.deepEqual(await names(), ['Attack', 'Lucky Shot', 'Meteor', 'Blaze', 'Spark']);
  await ada.choose('Spark', 'Straw Wolf');
  await ada.hp('Straw Wolf', 40);
});

test('dice gather round their holder and burst on a critical hit', async (world, server) => {
  const ada = await aloneInBattle(world, server, { motion: true });
  for (const stacks of [1, 2, 3]) {
    await ada.press('Roll the die');
    await ada.sees(`${stacks} of 50`);
  }
  await ada.sees('More rolls on your next turn');
  await ada.sees('keep stacking');
  assert.equal(await ada.unit('Ada').locator('.orbit .die-face').count(), 3);

  await ada.watchEffects();
  await ada.choose('Lucky Shot', 'Grue');
  await ada.sees('0 of 50');
  await ada.myTurn();
  assert.deepEqual((await ada.effects())[0], ['Critical 20', '5 dice']);
  assert.equal(await ada.page.locator('.orbit').count(), 0);
});

test('dice roll on another’s turn and can be shared', async (world, server) => {
  const { ada, bo } = await twoInLobby(world, server);
  await ada.press('Start the battle');
  await bo.sees('is choosing…');
  await bo.press('Roll the die');
  await bo.sees('1 of 60');
  await bo.press('Share');
  await bo.press('Give');
  await ada.sees('1 of 50');
  await bo.sees('0 of 60');
});

test('sound is made until it is muted', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  await ada.page.evaluate(() => {
    window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function count(when) {
      window.notes++;
      start.call(this, when);
    };
  });
  const notes = () => ada.page.evaluate(() => window.notes);
  await ada.press('Roll the die');
  await ada.sees('1 of 50');
  await ada.press('Mute');
  const heard = await notes();
  assert.ok(heard > 0);
  await ada.press('Roll the die');
  await ada.sees('2 of 50');
  assert.equal(await notes(), heard);
});

test('the Dice hum higher as they stack', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  await ada.page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function note(when) {
      // Every other sound is given its time.
      if (when === undefined) window.hum = this;
      start.call(this, when);
    };
  });
  for (const stacks of [1, 2, 3]) {
    await ada.press('Roll the die');
    await ada.page.waitForFunction((cents) => Math.round(window.hum?.detune.value) === cents, (1200 * stacks) / 50);
  }
});

test('the animation can be skipped, and a background tab does not fall behind', async (world, server) => {
  const ada = await aloneInBattle(world, server);
  // With the page's timers stopped, nothing that waits for one can ever appear.
  await ada.page.evaluate(() => (window.setTimeout = () => 1));
  await ada.choose('Attack', 'Grue');
  await ada.page.locator('.caption').waitFor();
  await ada.press('Skip the animation');
  await ada.hp('Ada', 194);

  await ada.page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await ada.choose('Attack', 'Grue');
  await ada.hp('Ada', 188);
  await ada.myTurn();
  assert.equal(await ada.page.title(), 'Your turn! · Oncemore');
});

test('a bot can play the seat, and a defeat leads back to camp', async (world, server) => {
  const ada = await world.player();
  await ada.host(server.url, 'Ada');
  await ada.sees('Powerlevel 1 · Suits your party');
  await ada.press('Powerlevel 9');
  await ada.press('Start the battle');
  await ada.page.getByRole('switch', { name: 'Auto' }).click();
  await ada.outcome('Defeat');
  await ada.page.reload();
  await ada.press('Back to camp');
  await ada.button('Start the battle').waitFor();
});
