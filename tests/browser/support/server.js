// The real program on a free port, and a raw-socket client to set scenes with.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { fileURLToPath } from 'node:url';
import { freePort } from './ports.js';

export const PROGRAM = path.resolve(process.env.ONCEMORE ?? 'build/oncemore');
/** Small and without chance: the tests know every number. */
const TEST_PACK = fileURLToPath(new URL('../pack', import.meta.url));
const API_TOKEN = 'a-token-for-the-browser-tests';
export const API_FLAGS = ['--api-token', API_TOKEN];

export class Server {
  port = 0;
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), 'oncemore-browser-'));
  #sockets = [];
  #store;
  #pack;
  #flags;
  #variables;
  #child;

  constructor({ pack = TEST_PACK, store, flags = [], variables = {} } = {}) {
    // However slowly a page reloads, no bot takes its turn meanwhile.
    this.#flags = ['--test-mode', '--test-seed', 'tests', '--away-seconds', '3600', ...flags];
    this.#store = store ?? path.join(this.#folder, 'rooms.db');
    this.#pack = pack;
    this.#variables = variables;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** After kill(), starts again on the same port, and with the same store and pack unless others are given. */
  async start({ store = this.#store, pack = this.#pack } = {}) {
    this.port ||= await freePort();
    this.#child = spawn(PROGRAM, ['serve', '--port', String(this.port), '--db', store, '--data', pack, ...this.#flags], { env: { ...process.env, ...this.#variables } });
    let complaints = '';
    this.#child.stderr.on('data', (text) => (complaints += text));
    await new Promise((resolve, reject) => {
      readline.createInterface(this.#child.stdout).once('line', resolve);
      this.#child.once('error', () => reject(new Error(`cannot run ${PROGRAM}: build it, or set ONCEMORE`)));
      this.#child.once('close', () => reject(new Error(`the server did not start: ${complaints}`)));
    });
    return this;
  }

  async kill() {
    if (this.#child.kill('SIGKILL')) await once(this.#child, 'exit');
  }

  async stop() {
    for (const socket of this.#sockets) socket.destroy();
    await this.kill();
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Needs `API_FLAGS`. */
  async api(method, route, body) {
    const response = await fetch(`${this.url}/api/v1${route}`, { method, headers: { authorization: `Bearer ${API_TOKEN}` }, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status}: ${text}`);
    return text && JSON.parse(text);
  }

  /** `ask` gives the `ok` or throws the error; `state` is the latest dump. */
  connect() {
    const socket = net.connect(this.port, '127.0.0.1');
    this.#sockets.push(socket);
    const waiting = [];
    const client = {
      hangUp: () => socket.destroy(),
      ask(type, fields) {
        socket.write(`${JSON.stringify({ type, ...fields })}\n`);
        return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
      },
    };
    socket.on('error', () => {});
    readline.createInterface(socket).on('error', () => {}).on('line', (line) => {
      const message = JSON.parse(line);
      if (message.type === 'state') client.state = message.state;
      if (message.type === 'ok') waiting.shift().resolve(message);
      if (message.type === 'error') waiting.shift().reject(Object.assign(new Error(`${message.code}: ${message.message}`), { address: message.address }));
    });
    return client;
  }
}
