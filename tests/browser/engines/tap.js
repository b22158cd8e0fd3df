// Stands between a browser and the server, and notes which of the server's WebSocket frames are compressed.

import { once } from 'node:events';
import net from 'node:net';

const RSV1 = 0x40;
/** A frame's length follows in two bytes. None of the server's needs eight. */
const LONGER = 126;

export class Tap {
  compressed = 0;
  #sockets = [];
  #listener;

  async start(serverPort) {
    this.#listener = net.createServer((browser) => {
      const server = net.connect(serverPort, '127.0.0.1');
      for (const socket of [browser, server]) this.#sockets.push(socket.on('error', () => {}).setNoDelay());
      browser.pipe(server).pipe(browser);
      this.#watch(server);
    }).listen(0, '127.0.0.1');
    await once(this.#listener, 'listening');
    this.url = `http://127.0.0.1:${this.#listener.address().port}`;
    return this;
  }

  stop() {
    for (const socket of this.#sockets) socket.destroy();
    this.#listener.close();
  }

  #watch(server) {
    let unread = null;
    server.on('data', (bytes) => {
      if (unread) unread = Buffer.concat([unread, bytes]);
      else if (bytes.indexOf('HTTP/1.1 101') === 0) unread = bytes.subarray(bytes.indexOf('\r\n\r\n') + 4);
      while (unread?.length >= 4) {
        const length = unread[1] === LONGER ? 4 + unread.readUInt16BE(2) : 2 + unread[1];
        if (unread.length < length) return;
        if (unread[0] & RSV1) this.compressed++;
        unread = unread.subarray(length);
      }
    });
  }
}
