// One of the loads of visitor-loads.js, in a process of its own.  Arguments: LOAD PORT
import { LOADS, counts } from './visitor-loads.js';

const [load, port] = process.argv.slice(2);
const begin = await LOADS[load].prepare(Number(port));
process.on('message', (word) => (word === 'begin' ? begin() : process.send(counts)));
process.send('ready');
