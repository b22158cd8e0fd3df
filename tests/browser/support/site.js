// The hosting guide's cluster on loopback: PostgreSQL over TCP with a password, and Caddy with TLS.

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { freePort, until } from './ports.js';

const PROXY_CONFIGURATION = new URL('../../../deploy/caddy/cluster.caddy', import.meta.url);
const RUN_CADDY = fileURLToPath(new URL('../../deploy/caddy', import.meta.url));
const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const PASSWORD = 'correct horse';

/** Debian keeps PostgreSQL's programs off a user's PATH. */
function searchPath() {
  const versions = fs.existsSync(DEBIAN_POSTGRES) ? fs.readdirSync(DEBIAN_POSTGRES).sort((a, b) => b - a) : [];
  return [...versions.map((version) => `${DEBIAN_POSTGRES}/${version}/bin`), process.env.PATH].join(path.delimiter);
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
    this.url = `https://localhost:${port}`;
    this.nodes = {};
    for (const name of ['a', 'b', 'c']) {
      const flags = ['--trust-proxy', '--public-url', this.url, '--lease-ms', '3000', '--advertise', `${this.url}/node/${name}`];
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

  async #startDatabase() {
    const port = String(await freePort());
    this.#run('initdb -D data -U postgres --auth-local trust --auth-host scram-sha-256 --no-sync --no-locale -E UTF8');
    this.#daemons.push(spawn('postgres', ['-D', 'data', '-k', this.#folder, '-h', '127.0.0.1', '-p', port, '-F'], { ...this.#options, stdio: 'ignore' }));
    await until(() => spawnSync('pg_isready', ['-h', this.#folder, '-p', port], this.#options).status === 0, 'PostgreSQL');
    this.#run(`export PGHOST=$PWD PGPORT=${port} PGUSER=postgres
      psql -c "CREATE ROLE oncemore LOGIN PASSWORD '${PASSWORD}'"
      createdb --owner oncemore oncemore`);
    return `postgresql://oncemore@127.0.0.1:${port}/oncemore`;
  }

  async #startProxy(port) {
    const nodes = Object.values(this.nodes);
    const sites = fs.readFileSync(PROXY_CONFIGURATION, 'utf8')
      .replace('play.example.com', 'localhost')
      .replace(/10\.0\.0\.(\d):7411/g, (_, number) => `127.0.0.1:${nodes[number - 1].port}`);
    fs.writeFileSync(path.join(this.#folder, 'sites'), sites);
    this.#daemons.push(spawn(RUN_CADDY, [String(port), String(await freePort()), 'sites'], { cwd: this.#folder, stdio: 'ignore' }));
    const answers = () => new Promise((resolve) => https.get(`https://127.0.0.1:${port}/healthz`, { headers: { host: 'localhost' }, rejectUnauthorized: false },
      (response) => resolve(response.resume().statusCode === 200)).on('error', () => resolve(false)));
    await until(answers, 'Caddy');
  }
}
