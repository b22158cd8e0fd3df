// Stands for the distance to a database: passes bytes on, and holds each answer back.
// Usage: node delay.js OWN_SOCKET DATABASE_SOCKET MS
import net from 'node:net';

const [own, database, ms] = process.argv.slice(2);
net
  .createServer((near) => {
    const far = net.connect(database);
    near.pipe(far);
    far.on('data', (bytes) => setTimeout(() => near.write(bytes), ms));
    for (const socket of [near, far]) socket.on('error', () => socket.destroy());
  })
  .listen(own, () => process.send('listening'));
