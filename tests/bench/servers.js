// The tables that compare servers.
import { OTHER, PEERS } from './peers.js';
import { race } from './race.js';
import {
  SHORT,
  hundredths,
  median,
  printTable,
  repeat,
  runScript,
  spread,
  tenths,
  whole,
} from './report.js';

/** The floor then writes as many bytes as this peer. */
async function matchFloorTo(peer) {
  const [ours] = await race([[peer, 100]], { turns: 1 });
  process.env.FLOOR_BYTES = String(Math.round(ours.bytesPerAction / 4));
}

/** Each of ours, and after it the same on the other build, if there is one. */
const withOthers = (...peers) => peers.flatMap((peer) => (OTHER ? [peer, `other-${peer}`] : peer));

/** Prints a row for each peer; a column gets the runs, the peer's place and the list of peers. */
async function compare(heading, peers, columns, paced = true) {
  const entrants = peers.map((peer) => [peer, 100]);
  const runs = await repeat(() => race(entrants, { paced }));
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

const againstOther = (key) => (runs, index, peers) =>
  peers.includes(`other-${peers[index]}`)
    ? against(`other-${peers[index]}`, key)(runs, index, peers)
    : '';
const COST = {
  'Actions per CPU-second': middle('speed', whole),
  'Of the floor': against('c-floor', 'speed'),
  'Of Colyseus': against('colyseus', 'speed'),
  'Kernel share': middle('kernelShare', (share) => `${whole(share * 100)} %`),
  'Bytes per action': middle('bytesPerAction', whole),
  ...(OTHER && {
    'Of the other build': againstOther('speed'),
    'Of its bytes': againstOther('bytesPerAction'),
  }),
};

export async function builtin() {
  await matchFloorTo('builtin-compressed');
  const ours = withOthers('builtin-compressed', 'builtin-patches', 'builtin-full');
  await compare('Built-in battles, 100 busy rooms', ['c-floor', ...ours, 'colyseus'], COST, false);
}

export async function speed() {
  await matchFloorTo('oncemore-memory');
  const ours = [...withOthers('compressed', 'patches', 'full'), 'oncemore-memory'];
  await compare(
    "The benchmark's battle, 100 busy rooms",
    ['c-floor', ...ours, 'colyseus', 'bgio-memory', 'bgio-flatfile'],
    { ...COST, ...LATENCY },
  );
}

export async function postgres() {
  await compare('100 busy rooms, one node', ['full', 'postgres', 'postgres-far'], {
    'Actions a second': middle('rate', whole),
    'Of SQLite': against('full', 'rate'),
    "Actions per CPU-second, the database's included": middle('speed', whole),
    'Of SQLite, by CPU': against('full', 'speed'),
    ...LATENCY,
  });
}

export async function scale() {
  await matchFloorTo('oncemore-memory');
  const peers = ['c-floor', 'oncemore-memory', 'full'];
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
  const peers = [...withOthers('compressed', 'full'), 'scripted', 'colyseus', 'bgio-memory'];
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
