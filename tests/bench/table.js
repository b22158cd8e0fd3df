// Runs the measurements and prints the tables of docs/performance.md. tests/bench/run calls it.
import { execFileSync, spawnSync } from 'node:child_process';
import os from 'node:os';
import { round } from './processes.js';

const RUNS = Number(process.env.RUNS ?? 3);
const number = (value) => value.toLocaleString('en-US');
const ratio = (part, whole) => (part / whole).toFixed(2);

function run(script, ...words) {
  const line = execFileSync(process.execPath, [script, ...words], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  process.stderr.write(line);
  return JSON.parse(line);
}

// The candidates take turns, so that a slow spell on the machine hits them all.
function medians(measure, candidates) {
  const runs = Array.from({ length: RUNS }, () => candidates.map(measure));
  const median = (index, key) =>
    runs.map((results) => results[index][key]).sort((a, b) => a - b)[RUNS >> 1];
  return runs[0].map((first, index) =>
    Object.fromEntries(Object.keys(first).map((key) => [key, median(index, key)])),
  );
}

function printTable(headings, rows) {
  for (const cells of [headings, headings.map(() => '---'), ...rows])
    console.log(`| ${cells.join(' | ')} |`);
  console.log();
}

const NAMES = {
  'c-floor': 'libuv floor, no logic',
  'oncemore-memory': 'Oncemore, `--db none`',
  oncemore: 'Oncemore, SQLite',
  colyseus: 'Colyseus, in memory',
  'bgio-memory': 'boardgame.io, in memory',
  'bgio-flatfile': 'boardgame.io, on disk',
};

function matchFloorToOurDump() {
  process.env.FLOOR_BYTES ??= String(
    Math.round(run('load.js', 'oncemore-memory', 'speed', 100).bytes_per_action / 4),
  );
}

function speed() {
  matchFloorToOurDump();
  const results = medians((peer) => run('load.js', peer, 'speed', 100), Object.keys(NAMES));
  const [floor, , , colyseus] = results.map((result) => result.actions_per_cpu_s);
  printTable(
    [
      '100 busy rooms',
      'Actions per CPU-second',
      'Of the floor',
      'Of Colyseus',
      'Kernel share',
      'Bytes per action',
      'p50 / p99 ms at 500 actions/s',
    ],
    results.map((result) => [
      NAMES[result.peer],
      number(result.actions_per_cpu_s),
      ratio(result.actions_per_cpu_s, floor),
      ratio(result.actions_per_cpu_s, colyseus),
      `${round(result.server_sys_share * 100)} %`,
      number(result.bytes_per_action),
      `${result.paced_p50_ms} / ${result.paced_p99_ms}`,
    ]),
  );
}

function scale() {
  matchFloorToOurDump();
  const loads = [400, 4000].flatMap((rooms) =>
    ['c-floor', 'oncemore-memory', 'oncemore'].map((peer) => [peer, rooms]),
  );
  const results = medians(([peer, rooms]) => run('load.js', peer, 'speed', rooms), loads);
  const share = (index) =>
    results[index].actions_per_cpu_s / results[index - (index % 3)].actions_per_cpu_s;
  printTable(
    [
      'Ten times the load',
      'Of the floor, 400 rooms',
      'Of the floor, 4,000 rooms',
      'Kept',
      'MiB, 400 rooms',
      'MiB, 4,000 rooms',
    ],
    [1, 2].map((index) => [
      NAMES[results[index].peer],
      ratio(share(index), 1),
      ratio(share(index + 3), 1),
      ratio(share(index + 3), share(index)),
      results[index].loaded_rss_mib,
      results[index + 3].loaded_rss_mib,
    ]),
  );
}

function memory() {
  const results = medians(
    (peer) => run('load.js', peer, 'memory', 1000),
    ['oncemore', 'colyseus', 'bgio-memory'],
  );
  printTable(
    ['1,000 idle rooms', 'KiB per room', 'CPU', 'MiB with no room'],
    results.map((result) => [
      NAMES[result.peer],
      result.rss_kib_per_room,
      `${round(result.idle_cpu * 100, 1)} %`,
      result.idle_rss_mib,
    ]),
  );
}

// Over every powerlevel, and with the CPU time of all threads, which the shell's `times` gives.
function simulate() {
  const script =
    'for p in 1 2 3 4 5 6 7 8 9 10; do "$0" sim --ai random --powerlevel $p --battles 20000 --json; done; times >&2';
  const { stdout, stderr } = spawnSync('sh', ['-c', script, process.env.ONCEMORE], {
    encoding: 'utf8',
  });
  const actions = stdout
    .trim()
    .split('\n')
    .reduce((sum, line) => sum + JSON.parse(line).actions, 0);
  const seconds = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, rest]) => sum + minutes * 60 + Number(rest),
    0,
  );
  return { actions_per_cpu_s: round(actions / seconds) };
}

function sim() {
  const [ours, showdown] = medians((measure) => measure(), [simulate, () => run('showdown.js')]);
  printTable(
    [
      '`oncemore sim --ai random`, actions per CPU-second',
      "Showdown's simulator, turns per CPU-second",
      'Ratio',
    ],
    [
      [
        number(ours.actions_per_cpu_s),
        number(showdown.turns_per_cpu_s),
        number(round(ours.actions_per_cpu_s / showdown.turns_per_cpu_s)),
      ],
    ],
  );
}

function startup() {
  const { empty_ms: empty, full_ms: full } = run('startup.js', 100000);
  printTable(
    ['Start-up, empty store', 'With 100,000 stored rooms', 'Ratio'],
    [[`${empty} ms`, `${full} ms`, ratio(full, empty)]],
  );
}

const PARTS = { speed, scale, memory, sim, startup };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) {
  console.error(`There is no part "${unknown}"; choose from ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}
console.log(
  `${os.cpus().length} cores of ${os.cpus()[0].model}, Node.js ${process.versions.node}, medians of ${RUNS}\n`,
);
for (const part of wanted) PARTS[part]();
