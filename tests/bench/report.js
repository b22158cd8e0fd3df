// What the parts share: how long they run, and how their runs become a table.
import { execFileSync } from 'node:child_process';

export const SHORT = Boolean(process.env.SHORT);
export const RUNS = Number(process.env.RUNS ?? (SHORT ? 1 : 3));

const fixed = (digits) => (value) =>
  value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const [whole, tenths, hundredths] = [fixed(0), fixed(1), fixed(2)];

export function logged(result) {
  console.error(JSON.stringify(result));
  return result;
}

/** Runs a program that prints JSON. */
export const jsonFrom = (program, ...words) =>
  JSON.parse(
    execFileSync(program, words, { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' }),
  );

export const runScript = (script, ...words) => logged(jsonFrom(process.execPath, script, ...words));

export async function repeat(measure) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure());
  return runs;
}

const sortedOver = (runs, figure) => runs.map(figure).sort((a, b) => a - b);
export const median = (runs, figure) => sortedOver(runs, figure)[RUNS >> 1];

/** A ratio is taken within each run, and shown with its range over the runs. */
export function spread(runs, figure, format = hundredths) {
  const all = sortedOver(runs, figure).map(format);
  return all[0] === all.at(-1) ? all[0] : `${all[RUNS >> 1]} (${all[0]}–${all.at(-1)})`;
}

export function printTable(headings, rows) {
  for (const cells of [headings, headings.map(() => '---'), ...rows])
    console.log(`| ${cells.join(' | ')} |`);
  console.log();
}
