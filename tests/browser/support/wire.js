// A player's connections, seen and disturbed from between the page and the server.

export class Wire {
  /** Every request of the page, in order. */
  sent = [];
  /** Every message for the page. */
  heard = [];
  /** While it is set, the page cannot connect. */
  down = false;
  /** Given a request or a message, says whether it is lost. */
  loses = () => false;
  #sockets = [];

  /** Call it before the page is opened. */
  static async tap({ page }) {
    const wire = new Wire();
    await page.routeWebSocket(/\/ws$/, (socket) => wire.#carry(socket));
    return wire;
  }

  types() {
    return this.sent.map(({ type }) => type);
  }

  /** The server does not notice, as when a phone leaves its network. */
  cut() {
    for (const socket of this.#sockets.splice(0)) socket.send(JSON.stringify({ type: 'bye', reason: 'idle' }));
  }

  #carry(socket) {
    if (this.down) return socket.close();
    const real = socket.connectToServer();
    const pass = (record, to) => (text) => {
      const message = JSON.parse(text);
      record.push(message);
      if (!this.loses(message)) to.send(text);
    };
    this.#sockets.push(socket);
    socket.onMessage(pass(this.sent, real));
    real.onMessage(pass(this.heard, socket));
    socket.onClose(() => this.down || real.close());
  }
}
