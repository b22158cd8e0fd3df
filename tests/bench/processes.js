// Starts servers, reads their CPU time and memory, and cleans up after them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';

const running = new Set();
const scratchDirs = [];
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
  for (const dir of scratchDirs) fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

export const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
export const round = (x, digits = 0) => +x.toFixed(digits);
export const rssKiB = (pid) =>
  +/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
export function cpuTime(pid) {
  // seconds; /proc counts in 1/100 s
  const f = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return { total: (+f[11] + +f[12]) / 100, system: f[12] / 100 };
}

export async function start([cmd, ...args]) {
  const t0 = performance.now();
  const child = spawn(cmd, args, {
    cwd: new URL('.', import.meta.url),
    env: { PATH: process.env.PATH, NODE_ENV: 'production' },
  });
  const exited = once(child, 'exit'),
    server = { pid: child.pid, log: '', alive: true };
  running.add(child);
  exited.then(() => {
    server.alive = false;
    running.delete(child);
  });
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

export function scratchDir() {
  const dir = fs.mkdtempSync(`${process.env.BENCH_FOLDER}/scratch-`);
  scratchDirs.push(dir);
  return dir;
}
