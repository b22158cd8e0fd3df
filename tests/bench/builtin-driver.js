// A server that `oncemore load` fills with built-in battles. Between bursts the bots are stopped
// where they are, so that battles run on from one burst to the next.  Arguments: PEER ROOMS
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ONCEMORE, PEERS } from './peers.js';
import { SETTLE_MS, cpuTime, rssKiB, scratchDir, sleep, start, tracked } from './processes.js';
import { HOST } from './wire.js';

const [peer, rooms] = process.argv.slice(2);
const server = await start(PEERS[peer].argv(0, scratchDir()));
const flags = `--quiet --transport websocket --duration 86400 --timeout 600000 --rooms ${rooms}`;
const words = ['load', ...flags.split(' '), '--updates', PEERS[peer].load];
const bots = tracked(spawn(ONCEMORE, [...words, `${HOST}:${server.port}`], { stdio: 'inherit' }));

async function soFar() {
  if (bots.exitCode !== null) throw new Error(`the bots of ${peer} gave up\n${server.log}`);
  const text = await (await fetch(`http://${HOST}:${server.port}/metrics`)).text();
  const metric = (name) => Number(new RegExp(`^oncemore_${name} (\\d+)`, 'm').exec(text)[1]);
  const { total: cpu, system: kernel } = cpuTime(server.pid);
  return { actions: metric('actions_total'), bytes: metric('sent_bytes_total'), cpu, kernel };
}

async function burst({ ms }) {
  const before = await soFar();
  bots.kill('SIGCONT');
  await sleep(ms);
  bots.kill('SIGSTOP');
  await sleep(SETTLE_MS);
  const gains = Object.entries(await soFar()).map(([key, value]) => [key, value - before[key]]);
  return { ...Object.fromEntries(gains), seconds: ms / 1000, mib: rssKiB(server.pid) / 1024 };
}

while (!(await soFar()).actions) await sleep(100);
bots.kill('SIGSTOP');
process.on('message', async (request) => process.send(await burst(request)));
process.on('disconnect', async () => {
  bots.kill('SIGKILL');
  await Promise.all([once(bots, 'exit'), server.kill()]);
  process.exit(0);
});
process.send({});
