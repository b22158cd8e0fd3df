// A server and its clients, which play a burst whenever race.js asks.  Arguments: PEER ROOMS
import { PEERS, joinRooms } from './peers.js';
import { Game } from './play.js';
import { start, scratchDir, cpuTime, rssKiB, sleep } from './processes.js';

/** What a server still does after its last answer, such as a checkpoint, counts too. */
const SETTLE_MS = 50;

const [peer, roomCount] = process.argv.slice(2);
const server = await start(PEERS[peer].argv(0, scratchDir()));
const rooms = await joinRooms(peer, server.port, Number(roomCount));
await sleep(200);
const games = rooms.map((clients) => new Game(clients));
const bytesRead = () => games.reduce((sum, game) => sum + game.bytesRead, 0);

async function burst({ ms, thinkMs }) {
  const [cpuBefore, bytesBefore] = [cpuTime(server.pid), bytesRead()];
  const endAt = performance.now() + ms;
  const latencies = [];
  await Promise.all(
    games.map(async (game) => {
      while (performance.now() < endAt) {
        if (thinkMs) await sleep(thinkMs * (0.5 + Math.random()));
        latencies.push(await game.act());
      }
    }),
  );
  await sleep(SETTLE_MS);
  if (games.some((game) => game.hasLostAClient) || server.log.includes('short write'))
    throw new Error(`${peer} did not keep up\n${server.log}`);
  const cpu = cpuTime(server.pid);
  const sorted = Float64Array.from(latencies).sort();
  return {
    actions: sorted.length,
    cpu: cpu.total - cpuBefore.total,
    kernel: cpu.system - cpuBefore.system,
    bytes: bytesRead() - bytesBefore,
    p50: sorted[sorted.length >> 1],
    p99: sorted[Math.floor(sorted.length * 0.99)],
    mib: rssKiB(server.pid) / 1024,
  };
}

process.on('message', async (request) => process.send(await burst(request)));
process.on('disconnect', () => server.kill().then(() => process.exit(0)));
process.send('seated');
