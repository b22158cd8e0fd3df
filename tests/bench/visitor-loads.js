// What a visitor might do from one loopback address. `prepare` gives the function that begins it.
import http from 'node:http';
import net from 'node:net';
import { sleep } from './processes.js';
import { HOST } from './wire.js';

const VISITOR = '127.0.0.2';
/** A connection may send 50 requests a second. */
const PAUSE_MS = 20;

export const counts = { served: 0, refused: 0, dropped: 0 };

/** A client on JSON lines that parses only replies, which come in the order of asking. */
function connect(port, localAddress = VISITOR) {
  const socket = net.connect({ host: HOST, port, localAddress }).setEncoding('latin1');
  const waiting = [];
  const client = { socket, state: '', onState() {} };
  let rest = '';
  socket.on('data', (text) => {
    const lines = (rest + text).split('\n');
    rest = lines.pop();
    for (const line of lines) {
      if (line.startsWith('{"type":"state"')) client.onState((client.state = line));
      if (line.startsWith('{"type":"bye"')) counts.dropped++;
      if (/^{"type":"(ok|error)"/.test(line)) waiting.shift()(line);
    }
  });
  socket.on('error', () => {}).on('close', () => waiting.splice(0).forEach((end) => end('{}')));
  const send = (request) =>
    new Promise((resolve) => {
      if (socket.destroyed) return resolve('{}');
      waiting.push(resolve);
      socket.write(`${JSON.stringify(request)}\n`);
    });
  /** For setting the scene: it must be served. */
  client.need = async (type, fields) => {
    const reply = JSON.parse(await send({ type, ...fields }));
    if (reply.type !== 'ok') throw new Error(`${type}: ${JSON.stringify(reply)}`);
    return reply;
  };
  client.try = async (type, fields) => {
    const isServed = (await send({ type, ...fields })).startsWith('{"type":"ok"');
    counts[isServed ? 'served' : 'refused']++;
    return isServed;
  };
  return client;
}

const several = (count, make) => Promise.all(Array.from({ length: count }, (_, at) => make(at)));

async function forEver(step, pauseMs = PAUSE_MS) {
  for (;;) await Promise.all([step(), pauseMs && sleep(pauseMs)]);
}

async function withBots(client) {
  await client.need('room.create', { name: 'Visitor' });
  await several(3, () => client.need('room.addbot'));
  await client.need('hero.auto', { on: true });
  return client;
}

async function playABattle(client, fight = { powerlevel: 1 }) {
  const ended = new Promise((resolve) => {
    client.onState = (state) => /"outcome":"\w/.test(state) && resolve();
  });
  if (await client.try('battle.start', fight)) await ended;
}

function fetchForEver(port, path) {
  const options = { host: HOST, port, path, localAddress: VISITOR };
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const fetchOnce = (resolve) =>
    http
      .get({ ...options, agent, headers: { 'accept-encoding': 'gzip' } }, (response) => {
        counts[response.statusCode === 200 ? 'served' : 'refused']++;
        response.resume().on('end', resolve);
      })
      .on('error', () => resolve(counts.dropped++));
  forEver(() => new Promise(fetchOnce), 0);
}

export const LOADS = {
  spectator: {
    title: 'A spectator asks for `state.get` and reads slowly',
    async prepare(port) {
      const host = connect(port);
      const { room } = await host.need('room.create', { name: 'Host', turnseconds: 1 });
      await host.need('battle.start', { powerlevel: 1 });
      return () =>
        forEver(async () => {
          const client = connect(port);
          await client.need('room.join', { room, name: 'Slow', spectate: true });
          client.socket.pause();
          for (let asks = 90; !client.socket.destroyed; asks = 4) {
            several(asks, () => client.try('state.get'));
            await sleep(500);
            client.socket.read(Math.min(26000, client.socket.readableLength));
          }
        });
    },
  },
  list: {
    title: '20 connections each send 100 `room.list` at once, with 9,900 public rooms',
    async prepare(port) {
      for (let address = 1; address <= 99; address++)
        await several(100, () =>
          connect(port, `127.0.1.${address}`).need('room.create', { name: 'Host', public: true }),
        );
      const burst = async () => {
        const client = connect(port);
        await several(100, (page) => client.try('room.list', { page: page * 2 }));
        client.socket.destroy();
      };
      return () => several(20, () => forEver(burst));
    },
  },
  chat: {
    title: '64 spectators chat',
    async prepare(port) {
      const { room } = await connect(port).need('room.create', { name: 'Host' });
      const crowd = await several(64, () => connect(port));
      for (const client of crowd)
        await client.need('room.join', { room, name: 'Loud', spectate: true });
      const text = '🎲'.repeat(500);
      return () => crowd.map((client) => forEver(() => client.try('room.chat', { text })));
    },
  },
  battles: {
    title: '200 rooms loop automatic battles',
    async prepare(port) {
      const hosts = await several(200, () => withBots(connect(port)));
      return () => hosts.map((client) => forEver(() => playABattle(client)));
    },
  },
  scripts: {
    title: 'Bots weigh eight spells whose scripts each loop 45,000 times',
    flags: ['--data', '../script/slow'],
    async prepare(port) {
      const client = connect(port);
      await client.need('room.create', { name: 'Visitor', hero: 'Sage' });
      await client.need('hero.auto', { on: true });
      return () => forEver(() => playABattle(client, { enemies: Array(8).fill('Sage') }));
    },
  },
  rooms: {
    title: 'Rooms are made and dropped, 20 at a time',
    prepare: (port) => () =>
      several(20, () =>
        forEver(async () => {
          const client = connect(port);
          await client.try('room.create', { name: 'Visitor' });
          client.socket.resetAndDestroy();
        }),
      ),
  },
  catalog: {
    title: 'One connection fetches `/catalog.json` in a loop',
    prepare: (port) => () => fetchForEver(port, '/catalog.json'),
  },
  replay: {
    title: 'One connection fetches a replay in a loop',
    async prepare(port) {
      const client = await withBots(connect(port));
      await playABattle(client);
      return () =>
        fetchForEver(port, `/replays/${JSON.parse(client.state).state.battle.replay}.json`);
    },
  },
};
