// What one visitor's address can do to another room, on a server with its default limits.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import { joinRooms } from './peers.js';
import { Game, percentiles } from './play.js';
import { scratchDir, sleep, start, tracked } from './processes.js';
import { answerOf } from './race.js';
import { SHORT, hundredths, logged, median, printTable, repeat, spread, whole } from './report.js';
import { LOADS } from './visitor-loads.js';

/** The lead-in is for the visitor to spend what its budgets had saved up. */
const [QUIET_MS, LEAD_IN_MS, LOADED_MS] = SHORT ? [3000, 3000, 6000] : [10000, 10000, 30000];
/** Under the rate that one connection may keep. */
const THINK_MS = 10;

/** From a copy, in which SQLite counts the pages that are still in the write-ahead log. */
function storedBytes(server, file) {
  const copy = `${scratchDir()}/copy.db`;
  process.kill(server.pid, 'SIGSTOP');
  for (const suffix of ['', '-wal']) fs.copyFileSync(file + suffix, copy + suffix);
  process.kill(server.pid, 'SIGCONT');
  const query = 'SELECT page_count * page_size FROM pragma_page_count, pragma_page_size';
  return Number(execFileSync('sqlite3', [copy, query]));
}

export async function measure(load) {
  const file = `${scratchDir()}/rooms.db`;
  const flags = ['--port', 0, '--db', file, '--data', 'builtin', '--data', 'pack'];
  flags.push(...(LOADS[load].flags ?? []));
  const server = await start([process.env.ONCEMORE, 'serve', ...flags]);
  const [clients] = await joinRooms('full', server.port, 1);
  const game = new Game(clients);
  const visitor = tracked(fork('visitor.js', [load, server.port]));
  // A real visitor's work is not done on the server's cores.
  os.setPriority(visitor.pid, os.constants.priority.PRIORITY_LOW);
  await answerOf(visitor);
  await sleep(200);

  async function playFor(ms) {
    const [before, latencies] = [storedBytes(server, file), []];
    await game.playFor(ms, THINK_MS, latencies);
    return { ...percentiles(latencies), mb: (storedBytes(server, file) - before) / 1e6, latencies };
  }
  const quiet = await playFor(QUIET_MS);
  visitor.send('begin');
  const [leadIn, loaded] = [await playFor(LEAD_IN_MS), await playFor(LOADED_MS)];
  visitor.send('report');
  const counts = await answerOf(visitor);
  if (game.hasLostAClient) throw new Error(`${load}: a player was dropped`);
  visitor.kill();
  await Promise.all([once(visitor, 'exit'), server.kill()]);

  const added = (period, ms) => Math.max(0, period.mb - (quiet.mb * ms) / QUIET_MS);
  return logged({
    load,
    quietP99: quiet.p99,
    loadedP99: percentiles([...leadIn.latencies, ...loaded.latencies]).p99,
    firstMb: added(leadIn, LEAD_IN_MS),
    mbAMinute: (added(loaded, LOADED_MS) * 60000) / LOADED_MS,
    ...counts,
  });
}

export async function crowd() {
  const rows = [];
  for (const [load, { title }] of Object.entries(LOADS)) {
    const runs = await repeat(() => measure(load));
    const middle = (key, format) => format(median(runs, (run) => run[key]));
    rows.push([
      title,
      middle('quietP99', hundredths),
      spread(runs, (run) => run.loadedP99),
      middle('firstMb', hundredths),
      middle('mbAMinute', hundredths),
      ['served', 'refused', 'dropped'].map((key) => middle(key, whole)).join(' / '),
    ]);
  }
  printTable(
    [
      'One address does this',
      "Another room's p99 ms, quiet",
      'Under the load',
      `MB of disk in the first ${LEAD_IN_MS / 1000} s`,
      'MB a minute after',
      'Its requests served / refused / connections dropped',
    ],
    rows,
  );
}
