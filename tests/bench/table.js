// Runs the measurements and prints the tables of docs/performance.md. tests/bench/run calls it.
import os from 'node:os';
import { crowd } from './crowd.js';
import { RUNS } from './report.js';
import { memory, patches, postgres, scale, speed, startup } from './servers.js';
import { scripts, sim } from './simulators.js';

const PARTS = { speed, patches, postgres, scripts, crowd, scale, memory, sim, startup };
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
