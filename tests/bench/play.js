// One room's four clients in a closed loop: the next action goes out once all have the last update.
import { sleep } from './processes.js';

export function percentiles(latencies) {
  const sorted = Float64Array.from(latencies).sort();
  return { p50: sorted[sorted.length >> 1], p99: sorted[Math.floor(sorted.length * 0.99)] };
}

export class Game {
  #clients;
  #actions = 0;

  constructor(clients) {
    this.#clients = clients;
  }

  get bytesRead() {
    return this.#clients.reduce((sum, client) => sum + client.socket.bytesRead, 0);
  }

  get hasLostAClient() {
    return this.#clients.some((client) => client.closed);
  }

  /** Adds to `latencies`. `thinkMs` is the average pause before an action. */
  async playFor(ms, thinkMs, latencies) {
    for (const endAt = performance.now() + ms; performance.now() < endAt;) {
      if (thinkMs) await sleep(thinkMs * (0.5 + Math.random()));
      latencies.push(await this.act());
    }
  }

  /** Gives the latency in milliseconds. */
  act() {
    return new Promise((resolve) => {
      const sentAt = performance.now();
      let seen = 0;
      const onUpdate = () => {
        if (++seen === 4) resolve(performance.now() - sentAt);
        if (seen > 4) throw new Error('an update came that nobody asked for');
      };
      for (const client of this.#clients) client.onUpdate = onUpdate;
      this.#clients[this.#actions % 4].act(this.#actions++);
    });
  }
}
