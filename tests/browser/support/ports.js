// Ports for test files that run side by side.

import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import dgram from 'node:dgram';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Below the ports that the system hands out, so that a killed server finds its own still free. */
const [LOWEST, HIGHEST] = [20000, 30000];
const START_TRIES = 1200;

/** A UDP socket of the same number tells other test files that the port is taken, until this one ends. */
export async function freePort() {
  for (;;) {
    const port = randomInt(LOWEST, HIGHEST);
    const claim = dgram.createSocket('udp4').unref().bind(port, '127.0.0.1');
    if (await once(claim, 'listening').then(() => true, () => false) && !(await isListening(port))) return port;
    claim.close();
  }
}

function isListening(port) {
  const socket = net.connect(port, '127.0.0.1');
  return once(socket, 'connect').then(() => true, () => false).finally(() => socket.destroy());
}

export async function until(isUp, what) {
  for (let tries = 0; !(await isUp()); tries++) {
    assert.ok(tries < START_TRIES, `gave up waiting for ${what}`);
    await sleep(50);
  }
}
