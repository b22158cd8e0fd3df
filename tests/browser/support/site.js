// The hosting guide's cluster on loopback: PostgreSQL over TCP with a password, and HAProxy with TLS.

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { freePort, isListening, until } from './ports.js';

export { until };

const PROXY_CONFIGURATION = new URL('../../../deploy/haproxy/cluster.cfg', import.meta.url);
const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const PASSWORD = 'correct horse';

/** Debian keeps both programs off a user's PATH. */
function searchPath() {
  const versions = fs.existsSync(DEBIAN_POSTGRES) ? fs.readdirSync(DEBIAN_POSTGRES).sort((a, b) => b - a) : [];
  return [...versions.map((version) => `${DEBIAN_POSTGRES}/${version}/bin`), process.env.PATH, '/usr/sbin'].join(path.delimiter);
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {};
}

export class Site {
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), 'oncemore-site-'));
  #options = { cwd: this.#folder, env: { PATH: searchPath() }, ...unprivilegedUser() };
  #daemons = [];

  /** `serve` starts one node. Afterwards there are `url` and `nodes`, by their names at the proxy. */
  async start(serve) {
    if (this.#options.uid) fs.chownSync(this.#folder, this.#options.uid, this.#options.gid);
    const store = await this.#startDatabase();
    const port = await freePort();
    this.url = `https://127.0.0.1:${port}`;
    this.nodes = {};
    for (const name of ['a', 'b', 'c']) {
      const flags = ['--trust-proxy', '--allow-origin', this.url, '--advertise', `${this.url}/node/${name}`];
      this.nodes[name] = await serve({ store, flags, variables: { PGPASSWORD: PASSWORD } });
    }
    await this.#startProxy(port);
  }

  async stop() {
    for (const daemon of this.#daemons) if (daemon.kill('SIGINT')) await once(daemon, 'exit');
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  #run(script) {
    execFileSync('sh', ['-ec', script], { ...this.#options, stdio: 'pipe' });
  }

  #launch(program, flags, variables) {
    this.#daemons.push(spawn(program, flags, { ...this.#options, env: { ...this.#options.env, ...variables }, stdio: 'ignore' }));
  }

  async #startDatabase() {
    const port = String(await freePort());
    this.#run('initdb -D data -U postgres --auth-local trust --auth-host scram-sha-256 --no-sync --no-locale -E UTF8');
    this.#launch('postgres', ['-D', 'data', '-k', this.#folder, '-h', '127.0.0.1', '-p', port, '-F']);
    await until(() => spawnSync('pg_isready', ['-h', this.#folder, '-p', port], this.#options).status === 0, 'PostgreSQL');
    this.#run(`export PGHOST=$PWD PGPORT=${port} PGUSER=postgres
      psql -c "CREATE ROLE oncemore LOGIN PASSWORD '${PASSWORD}'"
      createdb --owner oncemore oncemore`);
    return `postgresql://oncemore@127.0.0.1:${port}/oncemore`;
  }

  async #startProxy(port) {
    // Only root could become the haproxy user.
    const configuration = fs.readFileSync(PROXY_CONFIGURATION, 'utf8').replace(/^ +(user|group) .*\n/gm, '');
    fs.writeFileSync(path.join(this.#folder, 'proxy.cfg'), configuration);
    this.#run(`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=site -keyout key -out certificate
      cat certificate key >site.pem`);
    const addresses = Object.entries(this.nodes).map(([name, node]) => [`NODE_${name.toUpperCase()}`, `127.0.0.1:${node.port}`]);
    this.#launch('haproxy', ['-db', '-f', 'proxy.cfg'], {
      CERTIFICATE: 'site.pem',
      HTTPS_ADDRESS: `127.0.0.1:${port}`,
      HTTP_ADDRESS: `127.0.0.1:${await freePort()}`,
      ...Object.fromEntries(addresses),
    });
    await until(() => isListening(port), 'HAProxy');
  }
}
