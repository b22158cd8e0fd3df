// Sets scenes for the tests of the battlefield.

import { fileURLToPath } from 'node:url';
import { until } from './support/ports.js';

/** Server options for the test pack with a layer of teamwork, scripts, art and journeys on top. */
export const TROUPE = { flags: ['--data', fileURLToPath(new URL('troupe', import.meta.url))] };

/** Ada's page, opened after a socket has given her the heroes of `bots` and done `begin` in her name. */
export async function seated(world, server, { hero = 'Gambler', bots = [], prepare, ...options }, begin) {
  const host = server.connect();
  const { room, token } = await host.ask('room.create', { name: 'Ada', hero });
  for (const bot of bots) await host.ask('room.addbot', { hero: bot });
  await begin(host);
  const ada = await world.player(options);
  await prepare?.(ada);
  await ada.page.goto(`${server.url}/r/${room}#seat=${token}`);
  return ada;
}

/** Ada on her first turn against `enemies`. */
export async function facing(world, server, enemies, options = {}) {
  const ada = await seated(world, server, options, (host) => host.ask('battle.start', { enemies }));
  await ada.myTurn();
  return ada;
}

export function card({ page }, name) {
  return page.locator('.card', { has: page.getByText(name, { exact: true }) });
}

/** From now on the playback stays on each beat that it reaches. */
export function holdPlayback({ page }) {
  return page.evaluate(async () => {
    const { beatTimer } = await import('/static/game/playback.js');
    const { wait } = beatTimer;
    const held = [];
    beatTimer.wait = (next) => -held.push(next);
    window.nextBeat = () => held.splice(0).at(-1)?.();
    window.releasePlayback = () => {
      beatTimer.wait = wait;
      window.nextBeat();
    };
  });
}

/** Plays a held playback until `locator` shows. */
export async function playUntil({ page }, locator) {
  await until(async () => await locator.count() || page.evaluate(() => void window.nextBeat()), String(locator));
}

export function releasePlayback({ page }) {
  return page.evaluate(() => window.releasePlayback());
}
