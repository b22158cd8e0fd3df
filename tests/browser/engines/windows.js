// A window of each engine, behind the few calls that all three can answer.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { firefox } from 'playwright-core';
import { launch } from '../support/browser.js';
import { freePort, until } from '../support/ports.js';

function onPath(name) {
  const file = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)).find(fs.existsSync);
  assert.ok(file, `no ${name} on PATH: tests/run installs it`);
  return file;
}

async function playwrightWindow(browser) {
  const page = await browser.newPage();
  return {
    visit: (url) => page.goto(url),
    resize: (size) => page.setViewportSize(size),
    evaluate: (script, value) => page.evaluate(script, value),
    click: ({ x, y }) => page.mouse.click(x, y),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** Playwright drives only its own build of WebKit, so the system's is driven through WebDriver. */
async function webKitWindow(variables) {
  const screen = spawn(onPath('Xvfb'), ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [display] = await once(screen.stdout, 'data');
  const port = await freePort();
  // Without a graphics card, painting on the CPU is several times quicker.
  const env = { ...variables, DISPLAY: `:${Number(display)}`, WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  const driver = spawn(onPath('WebKitWebDriver'), [`--port=${port}`], { env, stdio: 'ignore' });
  const stop = async () => {
    for (const child of [driver, screen]) if (child.kill()) await once(child, 'exit');
  };
  const call = async (method, route, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${route}: ${value?.error} ${value?.message}`);
    return value;
  };

  let session;
  try {
    await until(() => call('GET', '/status').catch(() => false), 'WebKitWebDriver');
    session = `/session/${(await call('POST', '/session', { capabilities: {} })).sessionId}`;
  } catch (error) {
    await stop();
    throw error;
  }
  const evaluate = (script, value) => call('POST', `${session}/execute/sync`, { script: `return (${script})(arguments[0])`, args: [value ?? null] });
  return {
    visit: (url) => call('POST', `${session}/url`, { url }),
    async resize({ width, height }) {
      const toolbar = await evaluate(() => outerHeight - innerHeight);
      await call('POST', `${session}/window/rect`, { width, height: height + toolbar });
    },
    evaluate,
    click: ({ x, y }) => call('POST', `${session}/actions`, {
      actions: [{ type: 'pointer', id: 'mouse', actions: [{ type: 'pointerMove', x, y }, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }] }],
    }),
    screenshot: async () => Buffer.from(await call('GET', `${session}/screenshot`), 'base64'),
    close: () => call('DELETE', session).finally(stop),
  };
}

/** Each takes the variables to run with. */
export const ENGINES = {
  Chromium: async () => playwrightWindow(await launch()),
  Firefox: async (env) => playwrightWindow(await firefox.launch({ channel: 'moz-firefox', executablePath: onPath('firefox-esr'), env })),
  WebKit: webKitWindow,
};
