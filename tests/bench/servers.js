// The tables that compare servers.
import { PEERS } from './peers.js';
import { race } from './race.js';
import {
  SHORT,
  hundredths,
  jsonFrom,
  logged,
  median,
  printTable,
  repeat,
  runScript,
  spread,
  tenths,
  whole,
} from './report.js';

async function matchFloorToOurDump() {
  if (process.env.FLOOR_BYTES) return;
  const [ours] = await race([['oncemore-memory', 100]], { turns: 1 });
  process.env.FLOOR_BYTES = String(Math.round(ours.bytesPerAction / 4));
}

/** Prints a row for each peer; a column gets the runs, the peer's place and the list of peers. */
async function compare(heading, peers, columns) {
  const entrants = peers.map((peer) => [peer, 100]);
  const runs = await repeat(() => race(entrants, { paced: true }));
  printTable(
    [heading, ...Object.keys(columns)],
    peers.map((peer, index) => [
      PEERS[peer].title,
      ...Object.values(columns).map((column) => column(runs, index, peers)),
    ]),
  );
}

const middle = (key, format) => (runs, index) => format(median(runs, (run) => run[index][key]));
const against = (other, key) => (runs, index, peers) =>
  spread(runs, (run) => run[index][key] / run[peers.indexOf(other)][key]);
const LATENCY = {
  'p50 / p99 ms at 500 actions/s': (runs, index) =>
    ['p50', 'p99'].map((key) => middle(key, hundredths)(runs, index)).join(' / '),
};

export async function speed() {
  await matchFloorToOurDump();
  const ours = ['oncemore-memory', 'oncemore', 'patches', 'compressed', 'release-1'];
  await compare(
    '100 busy rooms',
    ['c-floor', ...ours, 'colyseus', 'bgio-memory', 'bgio-flatfile'],
    {
      'Actions per CPU-second': middle('speed', whole),
      'Of the floor': against('c-floor', 'speed'),
      'Of release 1': against('release-1', 'speed'),
      'Of Colyseus': against('colyseus', 'speed'),
      'Kernel share': middle('kernelShare', (share) => `${whole(share * 100)} %`),
      'Bytes per action': middle('bytesPerAction', whole),
      ...LATENCY,
    },
  );
}

export async function postgres() {
  await compare('100 busy rooms, one node', ['oncemore', 'postgres', 'postgres-far'], {
    'Actions a second': middle('rate', whole),
    'Of SQLite': against('oncemore', 'rate'),
    "Actions per CPU-second, the database's included": middle('speed', whole),
    'Of SQLite, by CPU': against('oncemore', 'speed'),
    ...LATENCY,
  });
}

function builtinBytesPerAction(updates) {
  const flags = `--json --quiet --rooms 20 --transport websocket --duration ${SHORT ? 3 : 10}`;
  const result = logged(
    jsonFrom(process.env.ONCEMORE, 'load', ...flags.split(' '), '--updates', updates),
  );
  if (result.updates !== updates) throw new Error(`the server did not agree to ${updates}`);
  return result.wire_bytes / result.actions;
}

export async function patches() {
  const kinds = ['full', 'patches', 'compressed'];
  const runs = await repeat(() => kinds.map(builtinBytesPerAction));
  printTable(
    ['Built-in battles, four clients', 'Bytes per action', 'Times fewer than full dumps'],
    ['oncemore', 'patches', 'compressed'].map((peer, index) => [
      PEERS[peer].title,
      whole(median(runs, (run) => run[index])),
      spread(runs, (run) => run[0] / run[index], tenths),
    ]),
  );
}

export async function scale() {
  await matchFloorToOurDump();
  const peers = ['c-floor', 'oncemore-memory', 'oncemore'];
  const sizes = SHORT ? [100, 1000] : [400, 4000];
  const [small, large] = sizes.map((rooms) => `${whole(rooms)} rooms`);
  const runs = await repeat(() =>
    race(sizes.flatMap((rooms) => peers.map((peer) => [peer, rooms]))),
  );
  const ofFloor = (run, index) => run[index].speed / run[index - (index % peers.length)].speed;
  printTable(
    [
      'Ten times the load',
      `Of the floor, ${small}`,
      `Of the floor, ${large}`,
      'Kept',
      `MiB, ${small}`,
      `MiB, ${large}`,
    ],
    [1, 2].map((few) => {
      const many = few + peers.length;
      return [
        PEERS[peers[few]].title,
        spread(runs, (run) => ofFloor(run, few)),
        spread(runs, (run) => ofFloor(run, many)),
        spread(runs, (run) => ofFloor(run, many) / ofFloor(run, few)),
        tenths(median(runs, (run) => run[few].mib)),
        tenths(median(runs, (run) => run[many].mib)),
      ];
    }),
  );
}

export async function memory() {
  const peers = ['oncemore', 'compressed', 'scripted', 'release-1', 'colyseus', 'bgio-memory'];
  const rooms = SHORT ? 500 : 1000;
  const runs = await repeat(() => runScript('idle.js', rooms, ...peers));
  printTable(
    [
      `${whole(rooms)} rooms`,
      'KiB per busy room',
      'KiB per idle room',
      'Idle CPU, %',
      'MiB with no room',
    ],
    peers.map((peer, index) => [
      PEERS[peer].title,
      middle('busyKib', tenths)(runs, index),
      middle('idleKib', tenths)(runs, index),
      spread(runs, (run) => run[index].cpuShare * 100, tenths),
      middle('emptyMib', tenths)(runs, index),
    ]),
  );
}

export function startup() {
  const rooms = SHORT ? 20000 : 100000;
  const { empty_ms: empty, full_ms: full } = runScript('startup.js', rooms);
  printTable(
    ['Start-up, empty store', `With ${whole(rooms)} stored rooms`, 'Ratio'],
    [[`${empty} ms`, `${full} ms`, hundredths(full / empty)]],
  );
}
