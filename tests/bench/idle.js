// Rooms that have each played one action and then sit idle; prints one JSON line.
// Usage: node idle.js PEER ROOMS
import { PEERS, joinRooms } from './peers.js';
import { Game } from './play.js';
import { start, scratchDir, cpuTime, rssKiB, sleep } from './processes.js';

/** One whole period of Oncemore's pings. */
const IDLE_SECONDS = 20;
const PATIENCE_MS = 240_000;

const [peer, roomCount] = process.argv.slice(2);
setTimeout(() => {
  throw new Error(`${peer} timed out`);
}, PATIENCE_MS);
const server = await start(PEERS[peer].argv(0, scratchDir()));
await sleep(1000);
const emptyKiB = rssKiB(server.pid);
const rooms = await joinRooms(peer, server.port, Number(roomCount));
await sleep(200);
const games = rooms.map((clients) => new Game(clients));
for (let first = 0; first < games.length; first += 16)
  await Promise.all(games.slice(first, first + 16).map((game) => game.act()));

const cpuBefore = cpuTime(server.pid).total;
await sleep(IDLE_SECONDS * 1000);
if (games.some((game) => game.hasLostAClient)) throw new Error('a client was dropped');
const result = {
  peer,
  emptyMib: emptyKiB / 1024,
  kibPerRoom: (rssKiB(server.pid) - emptyKiB) / games.length,
  cpuShare: (cpuTime(server.pid).total - cpuBefore) / IDLE_SECONDS,
};
await server.kill();
console.log(JSON.stringify(result));
process.exit(0);
