// The few ratios that show whether a change has cost anything, against the build that OTHER names.
import { measure as underLoad } from './crowd.js';
import { OTHER, PEERS } from './peers.js';
import { race } from './race.js';
import { SHORT, median, printTable, repeat, runScript, spread, tenths, whole } from './report.js';
import { formulaSims, otherSims } from './simulators.js';

/** Gives the runs, each with its results by peer. */
const raceOf = (...peers) =>
  repeat(async () => {
    const entrants = peers.map((peer) => [peer, 100]);
    const results = await race(entrants, { turns: SHORT ? 4 : 8 });
    return Object.fromEntries(results.map((result) => [result.peer, result]));
  });

const ratio = (runs, peer, other, key) => spread(runs, (run) => run[peer][key] / run[other][key]);

function rowOf(runs, peer, battle) {
  return [
    `${battle}: ${PEERS[peer].title}`,
    whole(median(runs, (run) => run[peer].speed)),
    ratio(runs, peer, `other-${peer}`, 'speed'),
    runs[0].colyseus ? ratio(runs, peer, 'colyseus', 'speed') : '',
    whole(median(runs, (run) => run[peer].bytesPerAction)),
    ratio(runs, peer, `other-${peer}`, 'bytesPerAction'),
  ];
}

export async function compare() {
  if (!OTHER) throw new Error('set OTHER to the build of oncemore to compare with');
  const ways = ['compressed', 'patches', 'full'];
  const builtin = await raceOf('builtin-compressed', 'other-builtin-compressed');
  const own = await raceOf(...ways.flatMap((way) => [way, `other-${way}`]), 'colyseus');
  printTable(
    ['', 'Actions per CPU-second', 'Of the other', 'Of Colyseus', 'Bytes per action', 'Of its bytes'],
    [
      rowOf(builtin, 'builtin-compressed', 'Built-in battles'),
      ...ways.map((way) => rowOf(own, way, "The benchmark's battle")),
    ],
  );

  const rows = [];
  for (const [title, measure] of [...otherSims(), ...formulaSims()])
    rows.push([title, spread(await repeat(measure), (run) => run[0] / run[1])]);
  const [{ busyKib, idleKib }] = runScript('idle.js', SHORT ? 500 : 1000, 'compressed');
  rows.push(['KiB per room with compression, busy / idle', `${tenths(busyKib)} / ${tenths(idleKib)}`]);
  const { loadedP99 } = await underLoad('scripts');
  rows.push(["Another room's p99 ms beside slow scripts", tenths(loadedP99)]);
  printTable(['', 'Figure'], rows);
}
