// Starts servers, reads their CPU time and memory, and cleans up after them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';

/** What a server still does after its last answer, such as a checkpoint, counts too. */
export const SETTLE_MS = 50;

const running = new Map();
const scratchDirs = [];
process.on('exit', () => {
  for (const [child, signal] of running) child.kill(signal);
  for (const dir of scratchDirs) fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

export const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
export const round = (x, digits = 0) => +x.toFixed(digits);
export const rssKiB = (pid) =>
  +/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1];

/** In seconds, with the children that they have reaped. /proc counts in 1/100 s. */
export function cpuTime(...pids) {
  const sum = { total: 0, system: 0 };
  for (const pid of pids) {
    const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    const [user, system, childrenUser, childrenSystem] = fields.slice(11, 15).map(Number);
    sum.total += (user + system + childrenUser + childrenSystem) / 100;
    sum.system += (system + childrenSystem) / 100;
  }
  return sum;
}

/** The child gets `signal` if it is still there when this process ends. */
export function tracked(child, signal = 'SIGKILL') {
  running.set(child, signal);
  return child.on('exit', () => running.delete(child));
}

export async function start([cmd, ...args]) {
  const t0 = performance.now();
  const child = spawn(cmd, args, {
    cwd: new URL('.', import.meta.url),
    env: { PATH: process.env.PATH, NODE_ENV: 'production' },
  });
  const exited = once(child, 'exit'),
    server = { pid: child.pid, log: '' };
  tracked(child);
  server.kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  server.port = await new Promise((resolve, reject) => {
    for (const s of [child.stdout, child.stderr])
      s.on('data', (d) => {
        if (server.log.length < 1e5) server.log += d;
        const m = /(?:READY \D*?|listening on \S*:)(\d+)/.exec(d);
        if (m) resolve(+m[1]);
      });
    exited.then(() => reject(new Error(`${cmd} exited: ${server.log}`)));
  });
  server.startupMs = performance.now() - t0;
  return server;
}

export function scratchDir(parent = process.env.BENCH_FOLDER) {
  const dir = fs.mkdtempSync(`${parent}/oncemore-bench-`);
  scratchDirs.push(dir);
  return dir;
}
