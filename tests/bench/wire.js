// Bare HTTP, TCP and WebSocket clients for 127.0.0.1, cheap enough not to limit the server.
import http from 'node:http';
import net from 'node:net';

export const HOST = '127.0.0.1';
const readBuffer = Buffer.alloc(1 << 16);

export const post = (port, path, body) =>
  new Promise((resolve, reject) => {
    http
      .request(
        { host: HOST, port, path, method: 'POST', headers: { 'content-type': 'application/json' } },
        async (res) => {
          let text = '';
          for await (const d of res) text += d;
          try {
            resolve(JSON.parse(text));
          } catch {
            resolve({ status: res.statusCode, text });
          }
        },
      )
      .on('error', reject)
      .end(JSON.stringify(body));
  });

export function tcp(port, onBytes) {
  const c = { onUpdate() {}, onOther() {}, closed: false };
  c.socket = net.connect({
    host: HOST,
    port,
    noDelay: true,
    onread: {
      buffer: readBuffer,
      callback: (n, b) => {
        onBytes(b.subarray(0, n));
      },
    },
  });
  c.socket
    .on('error', () => {})
    .on('close', () => {
      c.closed = true;
    });
  return c;
}

export function frame(data, opcode = typeof data === 'string' ? 1 : 2) {
  // masked client frame
  const body = Buffer.from(data),
    n = body.length,
    at = n < 126 ? 2 : n < 65536 ? 4 : 10,
    out = Buffer.alloc(at + 4 + n);
  out[0] = 0x80 | opcode;
  out[1] = 0x80 | (at === 2 ? n : at === 4 ? 126 : 127);
  if (at > 2) out.writeUIntBE(n, at === 4 ? 2 : 6, at === 4 ? 2 : 4);
  out.fill(0x5a, at, at + 4);
  for (let i = 0; i < n; i++) out[at + 4 + i] = body[i] ^ 0x5a;
  return out;
}

/** `onMessage` gets the payload as it came, and whether it is compressed. */
export function webSocket(port, path, onMessage, offersDeflate = false) {
  let rest = null,
    open = false,
    opened;
  const c = tcp(port, (b) => {
    if (rest) {
      b = Buffer.concat([rest, b]);
      rest = null;
    }
    if (!open && b.includes('\r\n\r\n')) {
      if (offersDeflate && !b.includes('permessage-deflate')) throw new Error('no compression');
      b = b.subarray(b.indexOf('\r\n\r\n') + 4);
      open = true;
      opened();
    }
    while (open && b.length >= 2) {
      const short = b[1] & 127,
        at = short < 126 ? 2 : short === 126 ? 4 : 10;
      if (b.length < at) break;
      const end = at + (at === 2 ? short : at === 4 ? b.readUInt16BE(2) : b.readUInt32BE(6));
      if (b.length < end) break;
      const opcode = b[0] & 15,
        body = b.subarray(at, end);
      if (opcode === 9) c.socket.write(frame(body, 10));
      else if (opcode === 8) {
        c.closeCode = body.length ? body.readUInt16BE(0) : 1005;
        c.socket.end(frame(body, 8));
      } else onMessage(body, Boolean(b[0] & 0x40));
      b = b.subarray(end);
    }
    if (b.length) rest = Buffer.from(b);
  });
  c.opened = new Promise((r) => {
    opened = r;
  });
  c.send = (data) => c.socket.write(frame(data));
  c.socket.write(
    `GET ${path} HTTP/1.1\r\nHost: ${HOST}:${port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n` +
      (offersDeflate ? 'Sec-WebSocket-Extensions: permessage-deflate\r\n' : '') +
      'Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n',
  );
  return c;
}
