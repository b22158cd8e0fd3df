// Sets scenes for the tests of the stage.

import { fileURLToPath } from 'node:url';
import { until } from './support/site.js';

/** Server options for the test pack with a layer of teamwork, scripts, art and journeys on top. */
export const TROUPE = { flags: ['--data', fileURLToPath(new URL('troupe', import.meta.url))] };

/** Ada on her first turn against `enemies`, beside the heroes of `bots`. */
export async function facing(world, server, enemies, { hero = 'Gambler', bots = [], ...options } = {}) {
  const stagehand = server.connect();
  const { room, token } = await stagehand.ask('room.create', { name: 'Ada', hero });
  for (const bot of bots) await stagehand.ask('room.addbot', { hero: bot });
  await stagehand.ask('battle.start', { enemies });
  const ada = await world.player(options);
  await ada.page.goto(`${server.url}/r/${room}#seat=${token}`);
  await ada.myTurn();
  return ada;
}

export function card({ page }, name) {
  return page.locator('.card', { has: page.getByText(name, { exact: true }) });
}

/** From now on the page's timers wait, so that the stage stays on the beat that it reaches next. */
export function holdStage({ page }) {
  return page.evaluate(() => {
    const { setTimeout: wait } = window;
    const held = [];
    window.setTimeout = (job, delay, ...values) => (job.toString().includes('#advance') ? -held.push(job) : wait(job, delay, ...values));
    window.nextBeat = () => held.splice(0).at(-1)?.();
    window.releaseStage = () => {
      window.setTimeout = wait;
      window.nextBeat();
    };
  });
}

/** Plays a held stage until `locator` shows. */
export async function playUntil({ page }, locator) {
  await until(async () => await locator.count() || page.evaluate(() => void window.nextBeat()), String(locator));
}

export function releaseStage({ page }) {
  return page.evaluate(() => window.releaseStage());
}
