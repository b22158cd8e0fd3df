// Runs the measurements and prints the tables of docs/performance.md. tests/bench/run calls it.
import { execFileSync, spawnSync } from 'node:child_process';
import os from 'node:os';
import { race } from './race.js';

const RUNS = Number(process.env.RUNS ?? 3);
const fixed = (digits) => (value) =>
  value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
const [whole, tenths, hundredths] = [fixed(0), fixed(1), fixed(2)];

function runScript(script, ...words) {
  const line = execFileSync(process.execPath, [script, ...words], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  process.stderr.write(line);
  return JSON.parse(line);
}

async function repeat(measure) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure());
  return runs;
}

const sortedOver = (runs, figure) => runs.map(figure).sort((a, b) => a - b);
const median = (runs, figure) => sortedOver(runs, figure)[RUNS >> 1];

/** A ratio is taken within each run, and shown with its range over the runs. */
function spread(runs, figure, format = hundredths) {
  const all = sortedOver(runs, figure).map(format);
  return all[0] === all.at(-1) ? all[0] : `${all[RUNS >> 1]} (${all[0]}–${all.at(-1)})`;
}

async function loggedRace(entrants, options) {
  const results = await race(entrants, options);
  for (const result of results) console.error(JSON.stringify(result));
  return results;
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

async function matchFloorToOurDump() {
  if (process.env.FLOOR_BYTES) return;
  const [ours] = await race([['oncemore-memory', 100]], { turns: 1 });
  process.env.FLOOR_BYTES = String(Math.round(ours.bytesPerAction / 4));
}

async function speed() {
  await matchFloorToOurDump();
  const peers = Object.keys(NAMES);
  const [floor, colyseus] = [peers.indexOf('c-floor'), peers.indexOf('colyseus')];
  const entrants = peers.map((peer) => [peer, 100]);
  const runs = await repeat(() => loggedRace(entrants, { paced: true }));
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
    peers.map((peer, index) => {
      const middle = (key) => median(runs, (run) => run[index][key]);
      const against = (other) => spread(runs, (run) => run[index].speed / run[other].speed);
      return [
        NAMES[peer],
        whole(middle('speed')),
        against(floor),
        against(colyseus),
        `${whole(middle('kernelShare') * 100)} %`,
        whole(middle('bytesPerAction')),
        `${hundredths(middle('p50'))} / ${hundredths(middle('p99'))}`,
      ];
    }),
  );
}

async function scale() {
  await matchFloorToOurDump();
  const peers = ['c-floor', 'oncemore-memory', 'oncemore'];
  const entrants = [400, 4000].flatMap((rooms) => peers.map((peer) => [peer, rooms]));
  const runs = await repeat(() => loggedRace(entrants));
  const ofFloor = (run, index) => run[index].speed / run[index - (index % peers.length)].speed;
  printTable(
    [
      'Ten times the load',
      'Of the floor, 400 rooms',
      'Of the floor, 4,000 rooms',
      'Kept',
      'MiB, 400 rooms',
      'MiB, 4,000 rooms',
    ],
    [1, 2].map((few) => {
      const many = few + peers.length;
      return [
        NAMES[peers[few]],
        spread(runs, (run) => ofFloor(run, few)),
        spread(runs, (run) => ofFloor(run, many)),
        spread(runs, (run) => ofFloor(run, many) / ofFloor(run, few)),
        tenths(median(runs, (run) => run[few].mib)),
        tenths(median(runs, (run) => run[many].mib)),
      ];
    }),
  );
}

async function memory() {
  const peers = ['oncemore', 'colyseus', 'bgio-memory'];
  const runs = await repeat(() => peers.map((peer) => runScript('idle.js', peer, 1000)));
  printTable(
    ['1,000 idle rooms', 'KiB per room', 'CPU, %', 'MiB with no room'],
    peers.map((peer, index) => [
      NAMES[peer],
      tenths(median(runs, (run) => run[index].kibPerRoom)),
      spread(runs, (run) => run[index].cpuShare * 100, tenths),
      tenths(median(runs, (run) => run[index].emptyMib)),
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
  return actions / seconds;
}

async function sim() {
  const runs = await repeat(() => ({
    ours: simulate(),
    showdown: runScript('showdown.js').turns_per_cpu_s,
  }));
  printTable(
    [
      '`oncemore sim --ai random`, actions per CPU-second',
      "Showdown's simulator, turns per CPU-second",
      'Ratio',
    ],
    [
      [
        whole(median(runs, (run) => run.ours)),
        whole(median(runs, (run) => run.showdown)),
        spread(runs, (run) => run.ours / run.showdown, whole),
      ],
    ],
  );
}

function startup() {
  const { empty_ms: empty, full_ms: full } = runScript('startup.js', 100000);
  printTable(
    ['Start-up, empty store', 'With 100,000 stored rooms', 'Ratio'],
    [[`${empty} ms`, `${full} ms`, hundredths(full / empty)]],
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
for (const part of wanted) await PARTS[part]();
