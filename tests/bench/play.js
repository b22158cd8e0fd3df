// One room's four clients in a closed loop: the next action goes out once all have the last update.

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
