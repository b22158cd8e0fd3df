// Servers side by side. They play in turns of one second, because a shared machine's speed can
// change by a third within a minute, and a slow spell must hit them all alike.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { PEERS } from './peers.js';
import { SHORT, logged } from './report.js';

const WARM_UP = { ms: SHORT ? 2000 : 4000 };
const TURN = { ms: 1000 };
const HUMAN_PACE = { ms: SHORT ? 1500 : 3000, thinkMs: 200 };
const PATIENCE_MS = 240_000;

export async function answerOf(driver) {
  const [answer] = await once(driver, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });
  return answer;
}

async function playInOrder(drivers, burst) {
  const results = [];
  for (const driver of drivers) {
    driver.send(burst);
    results.push(await answerOf(driver));
  }
  return results;
}

function seat([peer, rooms]) {
  const driver = PEERS[peer].load ? 'builtin-driver.js' : 'driver.js';
  return fork(driver, [peer, rooms]).on('exit', (status) => status && process.exit(1));
}

/** Each entrant is [peer, rooms], and gets one result. */
export async function race(entrants, { turns = SHORT ? 5 : 15, paced = false } = {}) {
  const drivers = entrants.map(seat);
  await Promise.all(drivers.map(answerOf));
  await playInOrder(drivers, WARM_UP);
  const played = [];
  while (played.length < turns) played.push(await playInOrder(drivers, TURN));
  const atHumanPace = paced ? await playInOrder(drivers, HUMAN_PACE) : [];
  for (const driver of drivers) driver.disconnect();
  await Promise.all(drivers.map((driver) => once(driver, 'exit')));

  return entrants.map(([peer, rooms], index) => {
    const total = (key) => played.reduce((sum, turn) => sum + turn[index][key], 0);
    return logged({
      peer,
      rooms,
      speed: total('actions') / total('cpu'),
      rate: total('actions') / total('seconds'),
      kernelShare: total('kernel') / total('cpu'),
      bytesPerAction: total('bytes') / total('actions'),
      mib: played.at(-1)[index].mib,
      p50: atHumanPace[index]?.p50,
      p99: atHumanPace[index]?.p99,
    });
  });
}
