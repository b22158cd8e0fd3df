// Start-up time with an empty store and with many stored rooms; prints one JSON line.
// Usage: node startup.js ROOMS
import { once } from 'node:events';
import net from 'node:net';
import { round, scratchDir, start } from './processes.js';
import { HOST } from './wire.js';

const roomCount = Number(process.argv[2]);
const folder = scratchDir();
const serve = (file) =>
  start([
    process.env.ONCEMORE,
    'serve',
    '--port',
    0,
    '--test-mode',
    '--db',
    `${folder}/${file}`,
    '--log-level',
    'error',
  ]);

// A room with a battle under way, left for next week.
async function leaveRoom(port) {
  const socket = net.connect(port, HOST);
  let replies = '';
  socket.on('data', (bytes) => (replies += bytes));
  socket.end('{"type":"room.create","name":"Ada"}\n{"type":"battle.start","powerlevel":1}\n');
  await once(socket, 'close');
  if (replies.split('"type":"ok"').length !== 3) throw new Error(replies);
}

const filler = await serve('full.db');
let started = 0;
await Promise.all(
  Array.from({ length: 200 }, async () => {
    while (started++ < roomCount) await leaveRoom(filler.port);
  }),
);
await filler.kill('SIGTERM');

const times = { 'empty.db': [], 'full.db': [] };
for (let run = 0; run < 15; run++) {
  for (const file of Object.keys(times)) {
    const server = await serve(file);
    times[file].push(server.startupMs);
    await server.kill('SIGTERM');
  }
}
const median = (file) => round(times[file].sort((a, b) => a - b)[7], 1);
console.log(JSON.stringify({ empty_ms: median('empty.db'), full_ms: median('full.db') }));
