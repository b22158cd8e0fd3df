"""A pretend Debian machine in a temporary folder, on which the hosting guide's blocks run as they are written.

Only names, ports and folders are changed, and stand-ins take the place of sudo, apt and systemctl."""
import contextlib
import json
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/api"))
from rig import ENVIRONMENT, PATIENCE, PROGRAM, eventually  # noqa: E402

NAME = "play.example.com"
BUILD = Path(PROGRAM).parent
STAND_INS = {
    "sudo": '[ "$1" != -u ] || shift 2; exec "$@"',
    "apt": 'for each; do case $each in *.deb) dpkg-deb -x "$each" "$DESTDIR" ;; esac; done',
    "systemctl": 'echo "$*" >>"$DESTDIR/systemctl.log"',
}


def blocks_under(heading):
    section = re.search(rf"^#+ {heading}\n(.*?)^#+ [A-Z]", (ROOT / "docs/hosting.md").read_text(), re.M | re.S)[1]
    return [textwrap.dedent(block) for block in re.findall(r"^ *```\w+\n(.*?)^ *```", section, re.M | re.S)]


def read_settings(text):
    return dict(line.split("=", 1) for line in text.splitlines() if line)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port, host="127.0.0.1"):
    with contextlib.suppress(OSError), socket.create_connection((host, port)):
        return True


def has_ipv6():
    with contextlib.suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True


class Machine(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp(prefix="oncemore-machine-"))
        self.addCleanup(shutil.rmtree, self.root)
        self.https_port, self.http_port, self.port = free_port(), free_port(), free_port()
        for name, script in STAND_INS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
        # Debian's own file has such a site.
        self.caddyfile = self.write("etc/caddy/Caddyfile", f":{self.http_port} {{\n\trespond welcome\n}}\n")
        self.authority = self.root / "caddy/pki/authorities/local/root.crt"
        folders = [self.root / "bin", self.root / "usr/sbin", BUILD, ENVIRONMENT["PATH"], "/usr/sbin"]
        self.environment = {**ENVIRONMENT, "PATH": os.pathsep.join(map(str, folders)), "DESTDIR": str(self.root),
                            "XDG_STATE_HOME": str(self.root)}

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def localize(self, text):
        """deploy/run is `oncemore serve` once the program is built."""
        return (text.replace("/etc/", f"{self.root}/etc/").replace("./build/", f"{BUILD}/")
                .replace("deploy/run", "oncemore serve").replace("7411", str(self.port)))

    def run_script(self, script, status=0, typed=None, **variables):
        done = subprocess.run(["sh", "-ec", script], cwd=self.root, env={**self.environment, **variables}, text=True,
                              input=typed, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def start(self, command, port=None, host="127.0.0.1", **variables):
        with (self.root / "log").open("a") as log:
            process = subprocess.Popen(["sh", "-c", f"exec {command}"], cwd=self.root, stdin=subprocess.DEVNULL,
                                       stdout=log, stderr=log, env={**self.environment, **variables})
        self.addCleanup(self.stop, process)
        eventually(lambda: process.poll() is not None or port is None or is_listening(port, host))
        self.assertIsNone(process.poll(), self.logs())
        return process

    def stop(self, process):
        process.send_signal(signal.SIGTERM)
        process.wait(PATIENCE)

    def logs(self):
        return "".join(file.read_text() for file in (self.root / "log", self.root / "caddy/log") if file.exists())

    def start_caddy(self, *options, **variables):
        quoted = " ".join(f"'{option}'" for option in options)
        script = ROOT / "tests/deploy/caddy"
        self.start(f"'{script}' {self.https_port} {self.http_port} {self.caddyfile} {quoted}", self.https_port,
                   WITH_IPV6="1" if has_ipv6() else "", **variables)

    def make_certificate(self, name, certificate, key):
        self.run_script(f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name}"
                        f" -addext subjectAltName=DNS:{name} -out {certificate} -keyout {key}")

    def connect(self, source="127.0.0.1"):
        """As a visitor for whom the name leads to the proxy's port."""
        plain = socket.create_connection(("::1" if ":" in source else "127.0.0.1", self.https_port), PATIENCE,
                                         (source, 0))
        self.addCleanup(plain.close)
        secure = ssl.create_default_context(cafile=self.authority).wrap_socket(plain, server_hostname=NAME)
        self.addCleanup(secure.close)
        return secure

    def serial_number(self):
        """Of a certificate that a visitor accepts; None while there is none."""
        with contextlib.suppress(OSError), self.connect() as secure:
            return secure.getpeercert()["serialNumber"]

    def fetch(self, path, *flags):
        """The status and the body."""
        done = subprocess.run(["curl", "-s", "--noproxy", "*", "--cacert", self.authority, "-w", "%{http_code}",
                               "--connect-to", f"{NAME}:443:127.0.0.1:{self.https_port}",
                               *flags, f"https://{NAME}{path}"], capture_output=True, text=True)
        return int(done.stdout[-3:]), done.stdout[:-3]

    def await_site(self):
        eventually(lambda: self.fetch("/healthz")[0] == 200)

    def ask(self, request, path="/ws", source="127.0.0.1"):
        """The reply to one short request, as a browser sends it, but with an address that it forged."""
        secure = self.connect(source)
        secure.sendall((f"GET {path} HTTP/1.1\r\nHost: {NAME}\r\nOrigin: https://{NAME}\r\nUpgrade: websocket\r\n"
                        "Connection: Upgrade\r\nX-Forwarded-For: 192.0.2.1\r\nSec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n").encode())
        stream = secure.makefile("rb")
        self.addCleanup(stream.close)
        self.assertIn(b" 101 ", stream.readline())
        while stream.readline().strip():
            pass
        text = json.dumps(request).encode()
        secure.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)
        while True:
            length = stream.read(2)[1]
            length = length if length < 126 else int.from_bytes(stream.read(2 if length == 126 else 8), "big")
            message = json.loads(stream.read(length) or "{}")
            if message.get("type") in ("ok", "error"):
                return message
