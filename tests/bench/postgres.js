// A PostgreSQL of the benchmark's own, which syncs its commits, on a socket in its own folder.
import { execFileSync, fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { scratchDir, tracked } from './processes.js';

const PORT = 5432;

/** PostgreSQL refuses to run as root. */
function account() {
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

/** With `delayMs`, each round trip to it takes that much longer. */
export async function startPostgres(delayMs) {
  const programs = String(execFileSync('pg_config', ['--bindir'])).trim();
  // Where another account can reach it, and a socket's path stays short.
  const options = { ...account(), cwd: scratchDir('/var/tmp') };
  if (options.uid) fs.chownSync(options.cwd, options.uid, options.gid);
  const words = ['-D', 'data', '-U', 'oncemore', '-A', 'trust', '--no-sync', '--no-locale'];
  execFileSync(`${programs}/initdb`, [...words, '-E', 'UTF8'], options);
  const flags = ['-D', 'data', '-k', options.cwd, '-h', '', '-p', PORT];
  const server = tracked(spawn(`${programs}/postgres`, flags, options), 'SIGQUIT');
  await new Promise((resolve, reject) => {
    server.stderr.on('data', (line) => line.includes('ready to accept') && resolve());
    server.on('exit', () => reject(new Error('PostgreSQL did not start')));
  });

  const port = delayMs ? PORT + 1 : PORT;
  const sockets = [port, PORT].map((number) => `${options.cwd}/.s.PGSQL.${number}`);
  if (delayMs) await once(tracked(fork('delay.js', [...sockets, delayMs])), 'message');
  const children = `/proc/${server.pid}/task/${server.pid}/children`;
  return {
    url: `postgresql:///postgres?user=oncemore&host=${options.cwd}&port=${port}`,
    pids: () => [server.pid, ...fs.readFileSync(children, 'utf8').match(/\d+/g)],
    stop: () => server.kill('SIGQUIT') && once(server, 'exit'),
  };
}
