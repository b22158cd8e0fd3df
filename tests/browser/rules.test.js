// A battle under a pack's own rules and looks.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { card, seated } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';

const test = browserTests();
const PICTURE = fs.readFileSync(new URL('troupe/art/lich.png', import.meta.url));
const numbered = (count, entry) => Array.from({ length: count }, (_, place) => entry(place + 1));
const strike = (element, formula) => ({ target: 'ONE_ENEMY', effects: [{ do: 'damage', element, formula }] });

function game({ spells = [], items = [] } = {}) {
  return {
    'pack.json': { name: 'Tides', title: 'Tides', rules: {
      elements: [{ name: 'Salt', color: '#123456' }, { name: 'Écume', icon: 'art/picture.png' }],
      stats: [{ name: 'atk', label: 'Might' }, { name: 'agi' }, { name: 'secret', hidden: true }],
      hit: '100', crit: '0', order: 'timeline', speed: 'a.agi', currency: 'Shells', knockdown: false, buildup: false,
    } },
    'art/picture.png': PICTURE,
    'creatures/all.json': [
      { name: 'Diver', playable: true, maxHp: 100, maxMana: 0, maxStamina: 30, stats: { atk: 20, agi: 20 },
        portrait: 'art/picture.png', extra: { portraitFrame: { columns: 2, index: 3 } },
        spells: ['Brine', 'Spray', ...spells.map(({ name }) => name)] },
      { name: 'Eel', maxHp: 70, maxMana: 0, maxStamina: 0, stats: { atk: 1.5, agi: 10 }, resistances: { Salt: 200, Écume: 150 }, money: 1200 },
    ],
    'spells/all.json': [{ name: 'Brine', cost: { stamina: 10 }, ...strike('Salt', 'a.atk') }, { name: 'Spray', ...strike('Écume', '1') }, ...spells],
    'items/all.json': items,
    'encounters/all.json': [{ name: 'Reef', powerlevel: 1, enemies: ['Eel'] }],
    'journeys/all.json': [{ name: 'Dive', stops: [{ choices: [{ kind: 'boss', encounters: ['Reef'] }] }] }],
  };
}

async function showsItsOwnRules(player) {
  const { page } = player;
  const salt = player.unit('Eel').getByRole('img', { name: 'Salt' });
  await page.locator('.weaknesses img').waitFor();
  assert.equal(await salt.evaluate((icon) => getComputedStyle(icon).backgroundColor), 'rgb(18, 52, 86)');
  assert.deepEqual(await player.unit('Ada').getByRole('meter').evaluateAll((bars) => bars.map((bar) => bar.ariaLabel)), ['HP', 'Stamina']);
  await player.snap('own-rules');
  await player.unit('Eel').click();
  assert.deepEqual(await page.locator('.figures div').allTextContents(), ['Might1.5', 'agi10']);
  assert.deepEqual(await page.locator('.affinities li > :last-child').count(), 2);
  await player.sees('Écume 150%', 'dialog');
  await player.press('Close');
  assert.equal(await page.locator('.curtains, .distance, .buildup, .stance, .flag.weak, .hint').count(), 0);
}

test('a battle, its ending and its replay show the pack’s elements, stats, stamina, order and money, and no mechanic that is off', async (world) => {
  const server = await world.serve({ pack: world.pack(game()) });
  const ada = await seated(world, server, { hero: 'Diver' }, (host) => host.ask('journey.start', { journey: 'Dive' }));
  await ada.page.locator('.choice').click();
  await ada.myTurn();
  const order = await ada.page.locator('.turn-order li').allTextContents();
  assert.deepEqual([order[0], order.slice(0, 9).filter((name) => name === 'Eel').length], ['Ada', 3]);
  assert.equal(await ada.page.locator('.turn-order [aria-current=true] .sheet-cell').getAttribute('style'), '--columns: 2; --column: 1; --row: 1;');
  await ada.choose('Brine');
  await ada.hp('Eel', 30);
  await ada.myTurn();
  await showsItsOwnRules(ada);
  await ada.choose('Brine');
  await ada.sees('+1,200 Shells');
  await ada.outcome('Victory');
  assert.deepEqual(await ada.page.locator('.tally dt').allTextContents(), ['Damage', 'Healing', 'Foes felled', 'Endured']);

  await ada.page.goto(server.url + await ada.page.getByText('Watch the replay').getAttribute('href'));
  await ada.page.getByRole('slider').press('Home');
  await showsItsOwnRules(ada);
  assert.equal(await ada.page.locator('.turn-order li').first().textContent(), 'Ada');
});

test('among 60 skills and 400 items, a phone finds any one in a few taps', async (world) => {
  const description = 'A long account of what it does, as the games of this kind like to give, in two whole lines of text.';
  const spells = numbered(60, (number) => ({ name: `Técnica ${number}`, description, ...strike('Salt', String(number)) }));
  const items = numbered(400, (number) => ({ name: `Flask ${number}`, description, itemType: 'CONSUMABLE', ...strike('True', '7') }));
  const server = await world.serve({ pack: world.pack(game({ spells, items })) });
  const ada = await seated(world, server, { hero: 'Diver', device: PHONE }, async (host) => {
    await host.ask('test.party', { seats: [{ hero: 'Diver' }], bag: items.map(({ name }) => ({ item: name, count: 2 })) });
    await host.ask('battle.start', { enemies: ['Eel'] });
  });
  await ada.myTurn();
  await ada.snap('many-moves');
  await ada.page.getByRole('searchbox').fill('tecnica 7');
  assert.deepEqual(await ada.page.locator('.option b').allTextContents(), ['Técnica 7']);
  await ada.choose('Técnica 7');
  await ada.hp('Eel', 56);

  await ada.myTurn();
  await ada.press('Items');
  assert.equal(await ada.page.locator('.option').count(), 400);
  await ada.page.getByRole('searchbox').fill('nothing');
  await ada.sees('No move matches.');
  await ada.page.getByRole('searchbox').fill('400');
  assert.ok((await card(ada, 'Flask 400').textContent()).includes(description));
  await ada.choose('Flask 400');
  await ada.hp('Eel', 49);
});
