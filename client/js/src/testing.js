// A private server for a test.

import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Backend, connect } from './node.js';

/** @import { ChildProcess } from 'node:child_process' */
/** @import { Client, Options } from './index.js' */

const LOG_TAIL_CHARACTERS = 65536;

/**
 * @typedef {object} ServerOptions
 * @property {string | string[]} [pack] a folder, or several in layers; the built-in game by default
 * @property {string} [seed] fixes all chance in every new room
 * @property {'manual'} [clock] stops the clock of every new room, but for `testAdvance`
 * @property {string[]} [flags] more flags for `oncemore serve`
 */

/** @type {Set<() => void>} what must not outlive this process, however a test ends */
const leftovers = new Set();
process.on('exit', () => leftovers.forEach((remove) => remove()));
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
  process.prependOnceListener(signal, () => {
    leftovers.forEach((remove) => remove());
    if (!process.listenerCount(signal)) process.kill(process.pid, signal);
  });
}

/** Clients reach the server through a relay, which keeps the port over a restart and can cut them off. */
export class TestServer {
  port = 0;
  apiToken = randomBytes(20).toString('hex');
  /** The end of what the server has logged. */
  log = '';
  /** @type {ChildProcess | null} */
  #process = null;
  #serverPort = 0;
  /** @type {Set<net.Socket>} */
  #sockets = new Set();
  /** @type {Client[]} */
  #clients = [];
  #relay = net.createServer({ noDelay: true }, (socket) => this.#pass(socket)).unref();
  #folder = mkdtempSync(join(tmpdir(), 'oncemore-'));
  #flags;

  #remove = () => {
    leftovers.delete(this.#remove);
    this.#process?.kill('SIGKILL');
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  };

  /** @param {ServerOptions} options */
  constructor({ pack = [], seed, clock, flags = [] }) {
    leftovers.add(this.#remove);
    this.#flags = [
      ...(flags.includes('--db') ? [] : ['--db', join(this.#folder, 'rooms.db')]),
      ...[pack].flat().flatMap((layer) => ['--data', layer]),
      ...(seed === undefined ? [] : ['--test-seed', seed]),
      ...(clock ? ['--manual-clock'] : []),
      ...flags,
    ];
  }

  /** HOST:PORT, for `connect`. */
  get address() {
    return `127.0.0.1:${this.port}`;
  }

  /** The calls about matches. */
  get backend() {
    return new Backend(this.address, this.apiToken);
  }

  /**
   * A client that is closed when the server stops.
   * @param {Options} [options]
   */
  async connect(options) {
    const client = await connect(this.address, options);
    this.#clients.push(client);
    return client;
  }

  /** Cuts every connection, as a failing network would. The server goes on. */
  dropConnections() {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Ends the server as `kill -9` does. Its store stays, for `restart`. */
  async kill() {
    const child = this.#process;
    this.#process = null;
    this.#serverPort = 0;
    if (child && child.exitCode === null && child.signalCode === null) {
      child.ref();
      child.kill('SIGKILL');
      await once(child, 'exit');
    }
    this.dropConnections();
  }

  /** Kills the server if it runs, and starts it again on the same port and store. */
  async restart() {
    await this.kill();
    if (!this.port) {
      await once(this.#relay.listen(0, '127.0.0.1'), 'listening');
      this.port = /** @type {net.AddressInfo} */ (this.#relay.address()).port;
    }
    this.#serverPort = await this.#launch();
  }

  /** Closes the clients that `connect` made, ends the server and deletes its store. */
  async stop() {
    for (const client of this.#clients.splice(0)) client.close();
    await this.kill();
    this.#relay.close();
    this.#remove();
  }

  /** @returns {Promise<number>} the server's own port */
  async #launch() {
    const program = process.env.ONCEMORE || 'oncemore';
    // The program takes its settings from ONCEMORE_… too, and those of a real server must not reach this one.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ONCEMORE_')));
    const child = spawn(program, ['serve', '--port', '0', '--test-mode', ...this.#flags],
      { env: { ...env, ONCEMORE_API_TOKEN: this.apiToken }, stdio: ['ignore', 'pipe', 'pipe'] });
    this.#process = child;
    child.stderr.setEncoding('utf8').on('data', (text) => (this.log = (this.log + text).slice(-LOG_TAIL_CHARACTERS)));
    /** @type {string} */
    const line = await new Promise((resolve, reject) => {
      createInterface({ input: child.stdout }).once('line', resolve);
      child.on('error', (cause) => {
        this.#process = null;
        reject(new Error(`Cannot run ${program}. Put it on the path, or set ONCEMORE to its file.`, { cause }));
      });
      child.on('close', () => reject(new Error(`${program} did not start:\n${this.log}`)));
    });
    // A test that fails before it stops the server must still end.
    for (const handle of [child, child.stdout, child.stderr]) /** @type {{unref(): void}} */ (handle).unref();
    return Number(line.split(':').pop());
  }

  /** @param {net.Socket} client */
  #pass(client) {
    // Node 20's fetch can hang on a connection that is closed before it has written.
    if (!this.#serverPort) return void client.on('error', () => {}).once('data', () => client.destroy());
    const server = net.connect({ port: this.#serverPort, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [[client, server], [server, client]]) {
      this.#sockets.add(from);
      from.pipe(to);
      from.on('error', () => to.destroy()).on('close', () => this.#sockets.delete(from));
    }
  }
}

/**
 * Starts `oncemore serve` in test mode, on a free port and with a store of its own. The program is the
 * file that ONCEMORE names, or else `oncemore` on the path.
 * @param {ServerOptions} [options]
 */
export async function startServer(options = {}) {
  const server = new TestServer(options);
  await server.restart().catch(async (error) => {
    await server.stop();
    throw error;
  });
  return server;
}
