// A server and its clients, which play a burst whenever they are asked.  Arguments: PEER ROOMS
import { PEERS, joinRooms } from './peers.js';
import { Game, percentiles } from './play.js';
import { SETTLE_MS, start, scratchDir, cpuTime, rssKiB, sleep } from './processes.js';

const STALL_MS = 60_000;

const [peer, roomCount] = process.argv.slice(2);
const database = await PEERS[peer].database?.();
const server = await start(PEERS[peer].argv(0, scratchDir(), database?.url));
await sleep(1000);
const emptyMib = rssKiB(server.pid) / 1024;
const rooms = await joinRooms(peer, server.port, Number(roomCount));
await sleep(200);
const games = rooms.map((clients) => new Game(clients));
const bytesRead = () => games.reduce((sum, game) => sum + game.bytesRead, 0);
const cpuSoFar = () => cpuTime(server.pid, ...(database?.pids() ?? []));

/** Plays all rooms for `ms`, or `actions` in each with 16 at a time, or waits for `idleMs`. */
async function play({ ms, thinkMs, actions = 0, idleMs }, latencies) {
  if (idleMs) await sleep(idleMs);
  if (ms) await Promise.all(games.map((game) => game.playFor(ms, thinkMs, latencies)));
  for (let round = 0; round < actions; round++)
    for (let first = 0; first < games.length; first += 16)
      await Promise.all(games.slice(first, first + 16).map((game) => game.act()));
}

const hasLostAClient = () => games.some((game) => game.hasLostAClient);
function fail(cause) {
  throw new Error(`${peer} ${hasLostAClient() ? 'dropped a client' : cause}\n${server.log}`);
}

async function burst(request) {
  const [cpuBefore, bytesBefore, startedAt] = [cpuSoFar(), bytesRead(), performance.now()];
  const latencies = [];
  const stall = setTimeout(fail, STALL_MS, 'left an action unanswered');
  await play(request, latencies);
  clearTimeout(stall);
  const seconds = (performance.now() - startedAt) / 1000;
  await sleep(SETTLE_MS);
  if (hasLostAClient() || server.log.includes('short write')) fail('did not keep up');
  const cpu = cpuSoFar();
  return {
    actions: latencies.length,
    seconds,
    cpu: cpu.total - cpuBefore.total,
    kernel: cpu.system - cpuBefore.system,
    bytes: bytesRead() - bytesBefore,
    ...percentiles(latencies),
    mib: rssKiB(server.pid) / 1024,
  };
}

process.on('message', async (request) => process.send(await burst(request)));
process.on('disconnect', async () => {
  await server.kill();
  await database?.stop();
  process.exit(0);
});
process.send({ emptyMib });
