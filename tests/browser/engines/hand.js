// Plays with a real pointer, and checks on every screen that each control can be hit.

import fs from 'node:fs';
import path from 'node:path';
import { until } from '../support/ports.js';

/** In the page: the controls that something else covers, or that lie off its sides. */
function unreachable() {
  const top = document.querySelector('dialog') ?? document.querySelector('.wings.open') ?? document;
  const folded = top.querySelectorAll('details:not([open])');
  for (const details of folded) details.open = true;
  const controls = [...top.querySelectorAll('button, a, input, select, summary')].filter((control) => control.offsetWidth > 1);
  const missed = controls.filter((control) => {
    control.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = control.getClientRects()[0];
    return x < -1 || x + width > innerWidth + 1 || !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  for (const details of folded) details.open = false;
  for (const scrolled of document.querySelectorAll('*')) scrolled.scrollTop = 0;
  const wide = document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : [];
  // The scenery must meet the floor, and the floor the frame's foot.
  const sunk = [...document.querySelectorAll('.backdrop:has(svg)')].filter((frame) => {
    const [all, distance, floor] = [frame, ...frame.children].map((part) => part.getBoundingClientRect());
    return Math.abs(distance.bottom - floor.top) > 2 || Math.abs(floor.bottom - all.bottom) > 2;
  });
  return [...missed.map((control) => control.ariaLabel ?? control.textContent), ...wide, ...sunk.map(() => 'the scenery has sunk')];
}

/** In the page: where to press the first match, once nothing covers it. */
function aim([selector, words]) {
  const control = [...document.querySelectorAll(selector)].find((match) => (match.ariaLabel ?? match.textContent).startsWith(words) && match.offsetWidth);
  if (!control) return null;
  control.scrollIntoView({ block: 'nearest' });
  const box = control.getClientRects()[0];
  const spot = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  return control.contains(document.elementFromPoint(spot.x, spot.y)) ? spot : null;
}

/** In the page: nothing is on its way in, and the guard against second clicks has lifted. */
function settled() {
  for (const animation of document.getAnimations()) if (animation.effect.getTiming().iterations !== Infinity) animation.finish();
  return !document.querySelector('.shield');
}

/** In the page. */
function firstPresent(selectors) {
  return selectors.find((selector) => document.querySelector(selector)) ?? null;
}

export class Hand {
  faults = [];
  #window;
  #name;

  constructor(window, name) {
    this.#window = window;
    this.#name = name;
  }

  /** Gives which of the selectors is on the page first. */
  async awaits(...selectors) {
    let found;
    await until(async () => (found = await this.#window.evaluate(firstPresent, selectors)), selectors.join(' or '));
    return found;
  }

  async press(words, selector = 'button') {
    let spot;
    await until(async () => await this.#window.evaluate(settled) && (spot = await this.#window.evaluate(aim, [selector, words])), `${selector} "${words}"`);
    await this.#window.click(spot);
  }

  /** With SCREENSHOTS set to a folder, also leaves a picture there. */
  async inspect(screen, selector) {
    await this.awaits(selector);
    await until(() => this.#window.evaluate(settled), 'the page to settle');
    const faults = await this.#window.evaluate(unreachable);
    if (process.env.SCREENSHOTS) fs.writeFileSync(path.join(process.env.SCREENSHOTS, `${this.#name}-${screen}.png`), await this.#window.screenshot());
    this.faults.push(...faults.map((fault) => `${this.#name}, ${screen}: ${fault}`));
  }

  /** Attacks the first target on each turn, until the result is up. */
  async fight() {
    await this.awaits('.battlefield');
    while (await this.awaits('.result', '.card') === '.card') {
      const turn = await this.#window.evaluate(() => (document.querySelector('.cards').dataset.seen = 'yes'));
      await this.press('', '.option[data-action=attack], .target');
      await this.awaits('.result', `.cards:not([data-seen=${turn}])`);
    }
  }
}
