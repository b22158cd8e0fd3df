// One run against one peer; prints one JSON line.  Usage: node load.js PEER speed|memory ROOMS
import { PEERS, joinRooms } from './peers.js';
import { start, scratchDir, cpuTime, rssKiB, sleep, round } from './processes.js';

const [peer, mode] = process.argv.slice(2, 4);
const roomCount = Number(process.argv[4]);
setTimeout(() => {
  console.error(`${peer}: timed out`);
  process.exit(1);
}, 240_000);
const server = await start(PEERS[peer].argv(0, scratchDir()));
let latencies = [],
  thinkMs = 0,
  stopped = false;

// Closed loop: a room's next action goes out once all four clients have the last one's update.
function play(clients, once) {
  let seq = 0,
    seen = 0,
    sentAt;
  const act = () => {
    sentAt = performance.now();
    clients[seq % 4].act(seq);
  };
  const room = {
    get seq() {
      return seq;
    },
  };
  for (const c of clients)
    c.onUpdate = () => {
      if (++seen < 4) return;
      latencies.push(performance.now() - sentAt);
      seen = 0;
      seq++;
      if (once || stopped) return;
      if (thinkMs) setTimeout(act, thinkMs * (0.5 + Math.random()));
      else act();
    };
  act();
  return room;
}

async function measure(rooms, games, ms) {
  const bytes = () => rooms.flat().reduce((n, c) => n + c.socket.bytesRead, 0),
    seqs = games.map((g) => g.seq);
  const b0 = bytes(),
    c0 = cpuTime(server.pid),
    d0 = cpuTime(process.pid),
    t0 = performance.now();
  latencies = [];
  await sleep(ms);
  const c1 = cpuTime(server.pid),
    wall = (performance.now() - t0) / 1000,
    cpu = c1.total - c0.total;
  const sorted = Float64Array.from(latencies).sort(),
    n = sorted.length;
  if (games.some((g, i) => g.seq === seqs[i]) || rooms.flat().some((c) => c.closed))
    throw new Error(`a room stalled\n${server.log}`);
  return {
    actions_per_cpu_s: round(n / cpu),
    actions_per_s: round(n / wall),
    p50_ms: round(sorted[n >> 1], 2),
    p99_ms: round(sorted[Math.floor(n * 0.99)], 2),
    bytes_per_action: round((bytes() - b0) / n),
    server_cpu: round(cpu / wall, 2),
    server_sys_share: round((c1.system - c0.system) / cpu, 2),
    driver_cpu: round((cpuTime(process.pid).total - d0.total) / wall, 2),
  };
}

let result;
if (mode === 'speed') {
  // 4 s warm-up, 5 s flat out, then for up to 100 rooms 3 s with about 200 ms of think time
  const rooms = await joinRooms(peer, server.port, roomCount);
  await sleep(200);
  const games = rooms.map((r) => play(r));
  await sleep(4000);
  result = await measure(rooms, games, 5000);
  result.loaded_rss_mib = round(rssKiB(server.pid) / 1024, 1);
  if (roomCount <= 100) {
    thinkMs = 200;
    await sleep(500);
    const paced = await measure(rooms, games, 3000);
    Object.assign(result, {
      paced_actions_per_s: paced.actions_per_s,
      paced_p50_ms: paced.p50_ms,
      paced_p99_ms: paced.p99_ms,
    });
  }
} else {
  // Rooms that have each played one action, then sat idle for 3 s
  await sleep(1000);
  const empty = rssKiB(server.pid),
    rooms = await joinRooms(peer, server.port, roomCount);
  await sleep(200);
  for (let i = 0; i < roomCount; i++) {
    play(rooms[i], true);
    while (i - latencies.length >= 16) await sleep(1);
  }
  while (latencies.length < roomCount) await sleep(10);
  const c0 = cpuTime(server.pid).total;
  await sleep(3000);
  if (rooms.flat().some((c) => c.closed)) throw new Error('a client was dropped');
  result = {
    idle_rss_mib: round(empty / 1024, 1),
    rss_kib_per_room: round((rssKiB(server.pid) - empty) / roomCount, 1),
    idle_cpu: round((cpuTime(server.pid).total - c0) / 3, 3),
  };
}
stopped = true;
if (server.log.includes('short write')) throw new Error('short write');
await server.kill();
console.log(JSON.stringify({ peer, ...result }));
process.exit(0);
