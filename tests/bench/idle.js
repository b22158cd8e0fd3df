// Rooms that play for a moment and then sit idle, on several servers at once; prints one JSON line.
// Usage: node idle.js ROOMS PEER...
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { answerOf } from './race.js';
import { sleep } from './processes.js';

/** One whole period of Oncemore's pings. */
const IDLE_SECONDS = 20;

const [rooms, ...peers] = process.argv.slice(2);
const ask = (driver, request) => driver.send(request) && answerOf(driver);
const entrants = [];
for (const peer of peers) {
  const driver = fork('driver.js', [peer, rooms]).on('exit', (status) => status && process.exit(1));
  const { emptyMib } = await answerOf(driver);
  entrants.push({ peer, driver, emptyMib, busyMib: (await ask(driver, { actions: 8 })).mib });
}
await sleep(1000);

const results = await Promise.all(
  entrants.map(async ({ peer, driver, emptyMib, busyMib }) => {
    const { mib, cpu } = await ask(driver, { idleMs: IDLE_SECONDS * 1000 });
    driver.disconnect();
    await once(driver, 'exit');
    const perRoom = (size) => ((size - emptyMib) * 1024) / rooms;
    const cpuShare = cpu / IDLE_SECONDS;
    return { peer, emptyMib, busyKib: perRoom(busyMib), idleKib: perRoom(mib), cpuShare };
  }),
);
console.log(JSON.stringify(results));
