// The live load, from the counters that each node reports.

import { h } from '../lib/dom.js';

const KEPT_SAMPLES = 90;

export class Load {
  /** @type {import('./api.js').NodeLoad[]} */
  #nodes = [];
  /** @type {number[]} actions a second */
  #rates = [];
  #cores = 0;

  /** @param {import('./api.js').NodeLoad[]} nodes */
  take(nodes) {
    let [actions, cores] = [0, 0];
    for (const node of nodes) {
      const before = this.#nodes.find((other) => other.address === node.address && other.uptime < node.uptime);
      if (!before) continue;
      actions += (1000 * (node.actions - before.actions)) / (node.uptime - before.uptime);
      cores += (node.cpu - before.cpu) / (node.uptime - before.uptime);
    }
    this.#nodes = [...nodes].sort((left, right) => left.address.localeCompare(right.address));
    this.#rates = [...this.#rates.slice(1 - KEPT_SAMPLES), actions];
    this.#cores = cores;
  }

  view() {
    const sum = (/** @type {'connections' | 'rooms' | 'memory'} */ key) => this.#nodes.reduce((total, node) => total + node[key], 0);
    const figures = {
      Clients: sum('connections'),
      Rooms: sum('rooms'),
      'Actions/s': (this.#rates.at(-1) ?? 0).toFixed(1),
      CPU: `${Math.round(100 * this.#cores)} %`,
      Memory: `${Math.round(sum('memory') / 2 ** 20)} MiB`,
    };
    const top = Math.max(1, ...this.#rates);
    const points = this.#rates.map((rate, index) => `${KEPT_SAMPLES - this.#rates.length + index + 1} ${100 - (96 * rate) / top}`);
    return h('section', { 'aria-label': 'Load' },
      h('dl.figures', {}, Object.entries(figures).map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value)))),
      h('svg.trend', { viewBox: `0 0 ${KEPT_SAMPLES} 102`, preserveAspectRatio: 'none', role: 'img', 'aria-label': 'Actions a second, lately' },
        points.length > 0 && h('path', { d: `M${points.join('L')}` })),
      h('ul', {}, this.#nodes.map((node) => h(node.problem ? 'li.notice' : 'li.faint', {},
        `${node.address}: version ${node.version}, up for ${Math.floor(node.uptime / 60000)} min, ${node.connections} connected. ${node.problem || 'Its store is healthy.'}`))));
  }
}
