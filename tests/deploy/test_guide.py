"""The recipes of docs/hosting.md."""
import getpass
import json
import os
import re
import ssl
import unittest
import urllib.request

from machine import NAME, ROOT, Machine, blocks_under, eventually, free_port, has_ipv6, read_settings
from rig import ADA, TOKEN, Postgres

CREATE = {"type": "room.create", "name": "Ada"}


class Guide(Machine):
    def assertServesFriends(self):
        self.await_site()
        self.assertIn("<html", self.fetch("/r/ABCDEF")[1])
        self.assertEqual(json.loads(self.fetch("/site.json")[1])["url"], f"https://{NAME}")
        self.assertIn(self.fetch("/metrics")[0], (401, 403, 404))
        seats = self.fetch("/seats/0", "-i", "-X", "PUT", "-d", "[1]", "-H", f"Origin: https://{NAME}")[1]
        self.assertRegex(seats, "(?i)set-cookie: .*Secure")
        for source, address in [("127.0.0.2", "127.0.0.2"), ("::1", "::")][:2 if has_ipv6() else 1]:
            room = self.ask(CREATE, source=source)["room"]
            self.assertIn(f"room_created room={room} address={address}", self.logs())

    def start_pebble(self):
        """An ACME authority whose certificates last seconds, and for which every name is this machine."""
        acme, management, dns, dns_management = (free_port() for _ in range(4))
        self.make_certificate("localhost", "pebble.crt", "pebble.key")
        self.write("pebble.json", json.dumps({"pebble": {
            "listenAddress": f"127.0.0.1:{acme}", "managementListenAddress": f"127.0.0.1:{management}",
            "certificate": "pebble.crt", "privateKey": "pebble.key", "httpPort": self.http_port,
            "tlsPort": self.https_port, "certificateValidityPeriod": 15}}))
        unused = re.findall(r"^  (-(?:doh|https?01|tlsalpn01)) ", self.run_script("pebble-challtestsrv -h || :"), re.M)
        self.start(f"pebble-challtestsrv -dns01 127.0.0.1:{dns} -management 127.0.0.1:{dns_management} -defaultIPv6= "
                   + " ".join(f"{flag}=" for flag in unused), dns_management)
        self.start(f"pebble -config pebble.json -dnsserver 127.0.0.1:{dns}", management, PEBBLE_VA_NOSLEEP="1",
                   PEBBLE_WFE_NONCEREJECT="0")
        trust = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.root / "pebble.crt"))
        with urllib.request.build_opener(trust).open(f"https://localhost:{management}/roots/0") as answer:
            self.authority = self.write("pebble-root.crt", answer.read().decode())
        directory = f"https://localhost:{acme}/dir"
        return f"cert_issuer acme {{\ndir {directory}\ntest_dir {directory}\ntrusted_roots {self.root}/pebble.crt\n}}"

    def install_package(self):
        build, install, publish = blocks_under("One rented server")[0].splitlines()
        self.assertEqual(build, "deploy/package")  # which the test deploy_package has run
        self.run_script(self.localize(install))
        return publish

    def test_three_commands_give_a_rented_server_a_certificate_that_is_renewed(self):
        publish = self.install_package()
        settings = self.write("etc/default/oncemore", f"ONCEMORE_PORT={self.port}")
        for _ in range(2):
            self.assertIn(f"https://{NAME}/", self.run_script(publish))
        asked = (self.root / "systemctl.log").read_text()
        self.assertIn("enable --quiet oncemore caddy\nrestart oncemore caddy", asked)
        unit = (self.root / "usr/lib/systemd/system/oncemore.service").read_text()
        self.start(f"{self.root}{re.search('^ExecStart=(.*)', unit, re.M)[1]}", self.port,
                   **read_settings(settings.read_text()))
        self.start_caddy(self.start_pebble(), "renew_interval 1s")
        first = eventually(self.serial_number)
        self.assertServesFriends()
        # Caddy 2.6 redirects on only one of the addresses that these tests bind it to.
        plain = " ".join(f"http://{host}:{self.http_port}/" for host in ("127.0.0.1", "[::1]"))
        answers = self.run_script(f"set -f; curl -gsi --noproxy '*' -H 'Host: {NAME}' {plain} || :")
        self.assertIn(f"Location: https://{NAME}", answers)
        eventually(lambda: self.serial_number() not in (None, first))

    def test_publishing_refuses_what_would_not_work_or_be_safe(self):
        self.install_package()
        before = self.caddyfile.read_text()
        for name in ("", "203.0.113.7", "localhost", f"{NAME}/game", "'a.b { }'"):
            self.assertIn("give the name", self.run_script(f"oncemore-publish {name}", status=2))
        self.write("etc/default/oncemore", "ONCEMORE_HOST=0.0.0.0\n")
        self.assertIn("ONCEMORE_HOST", self.run_script(f"oncemore-publish {NAME}", status=1))
        self.assertEqual(self.caddyfile.read_text(), before)

    def start_sshd(self):
        port = free_port()
        self.run_script("for key in host you; do ssh-keygen -q -t ed25519 -N '' -f $key; done")
        if os.geteuid() == 0:  # sshd then wants the folder that its service would make
            os.makedirs("/run/sshd", exist_ok=True)
        self.write("sshd_config", f"ListenAddress 127.0.0.1:{port}\nHostKey {self.root}/host\nPidFile none\n"
                   f"AuthorizedKeysFile {self.root}/you.pub\nAuthenticationMethods publickey\nStrictModes no\n")
        self.write("known_hosts", f"[127.0.0.1]:{port} {(self.root / 'host.pub').read_text()}")
        self.write("ssh_config", f"HostName 127.0.0.1\nPort {port}\nIdentityFile you\nIdentitiesOnly yes\n"
                   "IdentityAgent none\nUserKnownHostsFile known_hosts\nBatchMode yes\n")
        self.start("$(command -v sshd) -D -e -f sshd_config", port)

    def test_a_laptop_is_reached_through_a_tunnel_that_may_drop(self):
        relay, laptop = blocks_under("A laptop through a tunnel")
        serve, tunnel = laptop.splitlines()
        self.run_script(self.localize(relay))
        self.start_caddy()
        self.start_sshd()
        laptop_port = free_port()
        self.start(self.localize(serve), laptop_port, ONCEMORE_PORT=str(laptop_port))
        tunnel = self.localize(tunnel.replace(":7411 ", f":{laptop_port} "))
        tunnel = tunnel.replace("ssh ", "ssh -F ssh_config ").replace("you@", f"{getpass.getuser()}@")
        ssh = self.start(tunnel, self.port)
        self.assertServesFriends()
        seat = self.ask(CREATE)
        self.stop(ssh)
        eventually(lambda: self.fetch("/healthz")[0] == 502)
        self.start(tunnel, self.port)
        self.assertEqual(self.ask({"type": "room.resume", "room": seat["room"], "token": seat["token"]})["type"], "ok")

    def test_nginx_passes_players_and_outwaits_the_api(self):
        serve, block = map(self.localize, blocks_under("Behind nginx"))
        self.assertGreater(int(re.search(r"proxy_read_timeout (\d+)s", block)[1]), 60)
        self.authority, key = (self.write(f"etc/ssl/{NAME}/{name}.pem", "") for name in ("fullchain", "privkey"))
        self.make_certificate(NAME, self.authority, key)
        block = block.replace("listen 443", f"listen 127.0.0.1:{self.https_port}")
        block = block.replace("listen [::]:443 ssl;", f"listen [::1]:{self.https_port} ssl;" if has_ipv6() else "")
        folders = "".join(f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        self.write("nginx.conf", f"daemon off; master_process off; pid nginx.pid; events {{}}\n"
                   f"http {{ access_log off; {folders}\n{block}}}")
        self.start(serve, self.port, ONCEMORE_PORT=str(self.port), ONCEMORE_API_TOKEN=TOKEN)
        self.start(f"nginx -e stderr -p {self.root} -c nginx.conf", self.https_port)
        self.assertServesFriends()
        token = ("-H", f"Authorization: Bearer {TOKEN}")
        body = json.dumps({"powerlevel": 1, "seats": [{**ADA, "hero": "Warden"}]})
        self.assertIn(f'"https://{NAME}/r/', self.fetch("/api/v1/matches/m", *token, "-X", "PUT", "-d", body)[1])
        status, answer = self.fetch("/api/v1/matches/m?wait=60", *token)
        self.assertEqual((status, json.loads(answer)["status"]), (200, "waiting"))

    def test_compose_gives_caddy_the_hosts_network_and_so_each_players_address(self):
        compose = (ROOT / "deploy/compose.yaml").read_text()
        self.assertEqual([compose.count("network_mode: host"), "ports:" in compose], [2, False])
        given = {"ONCEMORE_SITE": NAME, "ONCEMORE_PORT": str(self.port)}
        compose = re.sub(r"\$\{(\w+)[^}]*\}", lambda found: given[found[1]], compose)
        server, proxy = (dict(re.findall(r'^ +(ONCEMORE_\w+): "?([^"\n]*)', service, re.M))
                         for service in compose.split("\n  proxy:"))
        self.start("oncemore serve", self.port, **server)
        self.caddyfile = ROOT / "deploy" / re.search(r"- (\S+):/etc/caddy/Caddyfile", compose)[1]
        self.start_caddy(**proxy)
        self.assertServesFriends()

    def test_a_cluster_sends_a_friend_to_the_rooms_node(self):
        role, settings = blocks_under("A cluster")
        database = Postgres()
        self.addCleanup(database.destroy)
        database.run("createuser", "-h", database.folder, "-U", "oncemore", "--superuser", "postgres")
        self.run_script(role.replace("oncemore", "game"), typed="secret\nsecret\n", PGHOST=str(database.folder),
                        PGUSER="postgres")
        settings = settings.replace("oncemore@10.0.0.9/oncemore", f"game@/game?host={database.folder}")
        for number, name in enumerate("abc", 1):
            own = settings.replace("10.0.0.1", f"127.0.0.{number}").replace("node/a", f"node/{name}")
            self.start("oncemore serve", self.port, f"127.0.0.{number}", ONCEMORE_PORT=str(self.port),
                       **read_settings(own))
        shipped = (ROOT / "deploy/caddy/cluster.caddy").read_text()
        self.caddyfile.write_text(self.localize(shipped.replace("10.0.0.", "127.0.0.")))
        self.start_caddy()
        self.assertServesFriends()
        join = {"type": "room.join", "room": self.ask(CREATE, "/node/b/ws")["room"], "name": "Bo"}
        self.assertEqual(self.ask(join, "/node/c/ws")["address"], f"https://{NAME}/node/b")
        self.assertEqual(self.ask(join, "/node/b/ws")["type"], "ok")


unittest.main()
