// The tables about `oncemore sim`. Like the servers, the entrants take turns of about a second.
import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { ONCEMORE, OTHER } from './peers.js';
import { answerOf, race } from './race.js';
import { SHORT, logged, median, printTable, repeat, spread, whole } from './report.js';

const TURNS = SHORT ? 4 : 8;

/** The CPU time, which the shell's `times` gives, includes the start and the pack's loading. */
function simulate(program, flags, battles) {
  const words = ['sim', '--json', '--threads', 1, '--battles', battles, ...flags];
  const script = '"$@" && times >&2';
  const { status, stdout, stderr } = spawnSync('bash', ['-c', script, '-', program, ...words], {
    encoding: 'utf8',
  });
  if (status) throw new Error(stderr);
  let cpu = 0;
  for (const [, minutes, rest] of stderr.matchAll(/(\d+)m([\d.]+)s/g)) cpu += minutes * 60 + +rest;
  return { work: JSON.parse(stdout).actions, cpu };
}

/** Its first turn finds how many battles fill a turn. */
function simulator(program, ...flags) {
  const turnSeconds = SHORT ? 0.4 : 1;
  let battles = 250,
    cpu;
  while ((cpu = simulate(program, flags, battles).cpu) < turnSeconds / 4) battles *= 4;
  return () => simulate(program, flags, Math.ceil((battles * turnSeconds) / cpu));
}

/** Gives each entrant's work per CPU-second. */
async function inTurns(entrants) {
  const totals = entrants.map(() => ({ work: 0, cpu: 0 }));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, entrant] of entrants.entries()) {
      const { work, cpu } = await entrant();
      totals[index].work += work;
      totals[index].cpu += cpu;
    }
  }
  return logged(totals.map(({ work, cpu }) => work / cpu));
}

export async function sim() {
  const powerlevels = [1, 5, 10];
  const ours = powerlevels.map((level) => simulator(ONCEMORE, '--ai', 'random', '--powerlevel', level));
  const runs = await repeat(async () => {
    const showdown = fork('showdown.js');
    await answerOf(showdown);
    const rates = await inTurns([...ours, () => showdown.send(1000) && answerOf(showdown)]);
    showdown.disconnect();
    await once(showdown, 'exit');
    return rates;
  });
  printTable(
    [
      '`oncemore sim --ai random`',
      'Actions per CPU-second',
      "Showdown's simulator, turns per CPU-second",
      'Ratio',
    ],
    powerlevels.map((level, index) => [
      `Powerlevel ${level}`,
      whole(median(runs, (run) => run[index])),
      whole(median(runs, (run) => run.at(-1))),
      spread(runs, (run) => run[index] / run.at(-1), whole),
    ]),
  );
}

/** Prints a row for each pair. Its function gives both sides' work per CPU-second. */
async function comparePairs(pairs) {
  const rows = [];
  for (const [title, measure] of pairs) {
    const runs = await repeat(measure);
    const rates = [0, 1].map((index) => whole(median(runs, (run) => run[index])));
    rows.push([title, ...rates, spread(runs, (run) => run[0] / run[1])]);
  }
  printTable(['Actions per CPU-second', 'The first', 'The second', 'Ratio'], rows);
}

/** Each side is a program and its flags. */
const simPairs = (title, ...sides) =>
  ['random', 'tactician'].map((ai) => {
    const both = sides.map((side) => simulator(...side, '--ai', ai));
    return [`${title}, \`sim --ai ${ai}\``, () => inTurns(both)];
  });

function duelPairs(title, layer) {
  const duel = [ONCEMORE, '--data', 'pack', '--data', 'layers/short', '--level', 1];
  duel.push('--party', 'Mage,Mage,Mage,Mage', '--enemies', 'Golem,Golem,Golem,Golem');
  return simPairs(title, [...duel, '--data', `layers/${layer}`], duel);
}

const serverPair = (title, peer) => [
  `${title}, the server`,
  async () => (await race([peer, 'full'].map((name) => [name, 100]))).map(({ speed }) => speed),
];

const FORMULAS = 'Formulas, and dice';
export const formulaSims = () => duelPairs(FORMULAS, 'formulas');
export const otherSims = () =>
  simPairs('This build, and the other', ...[ONCEMORE, OTHER].map((it) => [it, '--powerlevel', 5]));

export async function rules() {
  const scripts = 'Scripts, and effect lists';
  await comparePairs([
    ...(OTHER ? otherSims() : []),
    ...formulaSims(),
    serverPair(FORMULAS, 'formulas'),
    ...duelPairs(scripts, 'scripted'),
    serverPair(scripts, 'scripted'),
  ]);
}
