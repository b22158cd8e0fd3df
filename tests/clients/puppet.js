// Lets the Python tests call the JavaScript library: one JSON call to a line, and one answer to each.

import { createInterface } from 'node:readline';
import { Backend, connect } from 'oncemore-client';
import { startServer } from 'oncemore-client/testing';

const objects = [{
  connect,
  startServer,
  newBackend: (...parameters) => new Backend(...parameters),
  hear(client) {
    const heard = [];
    objects[client].on('message', (message) => heard.push(message));
    return { all: () => heard };
  },
  untilOutcome: (client) => objects[client].until((state) => state.battle?.outcome),
}];

/** Data is sent as it is, and anything that has methods as a number to call it by. */
function exported(value) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return { value };
  const isData = Object.getPrototypeOf(value) === Object.prototype && !Object.values(value).some((member) => typeof member === 'function');
  return isData ? { value } : { object: objects.push(value) - 1 };
}

async function perform({ object, member, parameters }) {
  const owner = objects[object];
  const result = await (parameters ? owner[member](...parameters) : owner[member]);
  return exported(member === 'next' ? result.value : result);
}

createInterface({ input: process.stdin }).on('close', () => process.exit()).on('line', async (line) => {
  const call = JSON.parse(line);
  const answer = await perform(call).catch(({ code, status, message }) => ({ error: { code, status, message } }));
  console.log(JSON.stringify({ id: call.id, ...answer }));
});
