// Runs the measurements and prints the tables of docs/performance.md. tests/bench/run calls it.
import os from 'node:os';
import { compare } from './compare.js';
import { crowd } from './crowd.js';
import { RUNS } from './report.js';
import { builtin, memory, postgres, scale, speed, startup } from './servers.js';
import { rules, sim } from './simulators.js';

const TABLES = { builtin, speed, postgres, rules, crowd, scale, memory, sim, startup };
const PARTS = { ...TABLES, compare };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TABLES);
const unknown = wanted.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) {
  console.error(`There is no part "${unknown}"; choose from ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}
console.log(
  `${os.cpus().length} cores of ${os.cpus()[0].model}, Node.js ${process.versions.node}, medians of ${RUNS}\n`,
);
for (const part of wanted) await PARTS[part]();
