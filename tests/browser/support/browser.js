// One Chromium for a test file. A test fails if any of its pages logs an error or breaks the CSP.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';
import { Player } from './player.js';
import { Server } from './server.js';
import { Site } from './site.js';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Chromium sends this name to the loopback, yet treats it as plain http on a network. */
export const LAN_HOST = 'oncemore.test';

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90000);
const BROWSER_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
/** Chromium logs these itself while a test has the server stopped. */
const NETWORK_NOISE = /^WebSocket connection to|^Failed to load resource: net::/;

export function launch() {
  const candidates = BROWSER_NAMES.flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  assert.ok(executablePath, 'no chromium on PATH: install it, or set CHROMIUM');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`] });
}

export function save(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
}

class World {
  problems = [];
  #contexts = [];
  #servers = [];
  #folders = [];
  #site;

  constructor(browser) {
    this.browser = browser;
  }

  async serve(options) {
    const server = await new Server(options).start();
    this.#servers.push(server);
    return server;
  }

  /** A pack in a folder of its own. A file's content is text, or else is written as JSON. */
  pack(files) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'oncemore-pack-'));
    this.#folders.push(folder);
    save(folder, files);
    return folder;
  }

  /** A server of the test pack with `files` as a layer on top. */
  serveWith(files, flags = []) {
    return this.serve({ flags: ['--data', this.pack(files), ...flags] });
  }

  async cluster() {
    this.#site = new Site();
    await this.#site.start((options) => this.serve(options));
    return this.#site;
  }

  /** A person with a browser of their own. Without `motion` their pages are still, which is quicker. */
  async player({ device = DESKTOP, motion = false, speed = 4, locale = 'en-US' } = {}) {
    const context = await this.browser.newContext({ ...device, locale, ignoreHTTPSErrors: true, reducedMotion: motion ? 'no-preference' : 'reduce' });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (error) => this.problems.push(error.error().stack));
    context.on('dialog', (dialog) => {
      this.problems.push(`a script ran: ${dialog.message()}`);
      dialog.dismiss();
    });
    context.on('console', (message) => {
      if (message.type() === 'error' && !NETWORK_NOISE.test(message.text())) this.problems.push(message.text());
    });
    await context.addInitScript((chosen) => {
      addEventListener('securitypolicyviolation', (event) => console.error(`CSP: ${event.violatedDirective}`));
      if (location.protocol.startsWith('http')) localStorage['oncemore.v1.settings'] ??= JSON.stringify({ speed: chosen });
    }, speed);
    return new Player(await context.newPage());
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    await Promise.all(this.#servers.map((server) => server.stop()));
    await this.#site?.stop();
    for (const folder of this.#folders) fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Gives a `test` whose body gets a World and, if it takes a second parameter, a running server. */
export function browserTests() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());
  return (name, body, serverOptions) => test(name, { timeout: 10 * PATIENCE_MS }, async () => {
    const world = new World(browser);
    try {
      await body(world, body.length > 1 ? await world.serve(serverOptions) : undefined);
    } catch (error) {
      error.message += world.problems.map((problem) => `\nThe page said: ${problem}`).join('');
      throw error;
    } finally {
      await world.close();
    }
    assert.deepEqual(world.problems, []);
  });
}
