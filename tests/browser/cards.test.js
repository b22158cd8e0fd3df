// What the cards promise, and how a battle fits a phone.

import assert from 'node:assert/strict';
import { TROUPE, card, facing } from './scenes.js';
import { PHONE, browserTests } from './support/browser.js';
import { until } from './support/ports.js';

const test = browserTests();
const flagOf = async (player, name) => (await card(player, name).locator('.flag').allTextContents()).join();

test('Weak! promises a knockdown, and a move that would do no good says so', async (world, server) => {
  const ada = await facing(world, server, ['Haystack', 'Jelly'], { hero: 'Piper' });
  assert.deepEqual([await flagOf(ada, 'Spark'), await flagOf(ada, 'Pyre'), await flagOf(ada, 'Tea')], ['Weak!', '', 'No need']);
  assert.match(await card(ada, 'Spark').textContent(), /Jelly drains it/);

  await ada.choose('Spark');
  assert.deepEqual([await flagOf(ada, 'Haystack'), await flagOf(ada, 'Jelly')], ['Weak!', 'Drains']);
  await card(ada, 'Haystack').click();
  await ada.unit('Haystack').getByText('Down').waitFor();
  await ada.myTurn();
  assert.equal(await flagOf(ada, 'Spark'), '');

  await ada.choose('Pass');
  await ada.unit('Haystack').getByText('Steady').waitFor();
  await ada.choose('Spark');
  assert.equal(await flagOf(ada, 'Haystack'), '');
  assert.match(await card(ada, 'Haystack').textContent(), /Steady/);
}, TROUPE);

test('a friend’s card shows SP, and Esc returns to the chosen move, even after a click on the die', async (world, server) => {
  const ada = await facing(world, server, ['Haystack', 'Jelly'], { bots: ['Piper'] });
  const focused = (name) => card(ada, name).and(ada.page.locator(':focus')).waitFor();
  await ada.choose('Tea');
  assert.match(await card(ada, 'Piper').textContent(), /20 \/ 20 SP/);
  await ada.page.keyboard.press('Escape');
  await focused('Tea');

  await ada.press('Roll the die');
  await ada.sees('1 of 50');
  await ada.page.keyboard.press('Enter');
  await card(ada, 'Piper').waitFor();
  await ada.page.keyboard.press('ArrowRight');
  await focused('Ada');
  await ada.page.keyboard.press('ArrowRight');
  await focused('Piper');
}, TROUPE);

test('on a phone, sixteen fighters leave a move in sight, and statuses keep their names', async (world, server) => {
  const device = { ...PHONE, viewport: { width: 390, height: 664 } };
  const ada = await facing(world, server, Array(8).fill('Hound'), { hero: 'Piper', bots: Array(3).fill('Cardsharp'), device });
  const skipToMyTurn = async () => {
    await until(async () => await ada.page.locator('.option').count() || ada.page.keyboard.press('s'), 'the next turn');
    await ada.page.locator('.shield').waitFor({ state: 'detached' });
  };
  await ada.choose('Whistle');
  await skipToMyTurn();
  await ada.choose('Four Charms');
  await skipToMyTurn();

  const seen = await ada.page.evaluate(() => {
    const onTop = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.closest('button').contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const chips = [...document.querySelectorAll('.mine .chip')].filter((chip) => chip.checkVisibility());
    return {
      plates: [...document.querySelectorAll('.plate')].filter(onTop).length,
      units: document.querySelectorAll('.unit').length,
      move: onTop(document.querySelector('.option')),
      chips: chips.map((chip) => chip.textContent.replace(/(?<!\+)\d$/, '')),
      cut: chips.some(({ firstElementChild: name }) => name && name.scrollWidth > name.clientWidth),
      scrolled: scrollY,
    };
  });
  assert.deepEqual(seen, { plates: 16, units: 16, move: true, chips: ['Tarukaja', '+3'], cut: false, scrolled: 0 });
}, TROUPE);

test('on a phone, loot is described without a hover, and a replay’s buttons are 44 px', async (world, server) => {
  const ada = await facing(world, server, ['Straw Wolf'], { device: PHONE });
  await ada.fightToTheEnd();
  await ada.sees('<img src=x onerror=alert(1)>', '.spoils');
  await ada.page.goto(server.url + await ada.page.getByText('Watch the replay').getAttribute('href'));
  await ada.button('Next step').waitFor();
  const small = await ada.page.locator('button:not(.unit), input').evaluateAll((controls) =>
    controls.filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44).map((control) => control.outerHTML));
  assert.deepEqual(small, []);
});
