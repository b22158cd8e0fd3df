"""Real servers, databases and players. Every call to the API is validated against openapi.json."""
import contextlib
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

PROGRAM = os.path.abspath(os.environ["ONCEMORE"])
ROOT = Path(__file__).resolve().parents[2]
PACK = Path(__file__).with_name("pack")
TOKEN = "the-token-of-these-tests"
PATIENCE = 90
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith("ONCEMORE_") and not name.lower().endswith("_proxy")
}
ADA = {"player": "u-1", "name": "Ada", "hero": "Hero"}
BO = {"player": "u-2", "name": "Bo", "hero": "Hero"}
BOT = {"bot": True, "hero": "Hero"}


def forbid_the_undescribed(node):
    if isinstance(node, dict) and "properties" in node:
        node["additionalProperties"] = False
    return node


OPENAPI = json.loads((ROOT / "protocol/openapi.json").read_text(), object_hook=forbid_the_undescribed)


def validate(described, value):
    if "$ref" in described:
        described = OPENAPI["components"]["responses"][described["$ref"].split("/")[-1]]
    if "content" not in described:
        assert value is None, value
        return
    schema = described["content"]["application/json"]["schema"]
    Draft202012Validator({**schema, "components": OPENAPI["components"]}).validate(value)


def validate_call(method, target, body, status, answer):
    path, _, query = target.partition("?")
    found = [
        item[method.lower()]
        for template, item in OPENAPI["paths"].items()
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path) and method.lower() in item
    ]
    if not found:
        assert status in (404, 405), (method, target, status)
        validate({"$ref": "NotFound"}, answer)
        return
    validate(found[0]["responses"][str(status)], answer)
    if status < 300:
        assert set(re.findall(r"(\w+)=", query)) <= {each["name"] for each in found[0].get("parameters", [])}
        if isinstance(body, dict):
            validate(found[0]["requestBody"], body)


def match(*seats, foe="Dummy", **fields):
    return {"enemies": [foe], "seats": list(seats), **fields}


def eventually(condition):
    end = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, folder, db, flags, data, token, port):
        self.token = token
        self.log_path = Path(tempfile.mkdtemp(dir=folder)) / "log"
        command = [PROGRAM, "serve", "--port", port, "--db", db, "--data", data, "--log-format", "json", *flags]
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*map(str, command)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env={**ENVIRONMENT, "ONCEMORE_API_TOKEN": token},
            )
        line = self.process.stdout.readline()
        assert line, self.log_path.read_text()
        self.port = int(line.rsplit(":", 1)[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """A sanitizer's finding would not give status 0."""
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGCONT)
            self.process.terminate()
            self.process.communicate(timeout=PATIENCE)
            assert self.process.returncode == 0, self.log_path.read_text()

    def logged(self, event):
        return [line for line in map(json.loads, self.log_path.read_text().split("\n")[:-1]) if line["event"] == event]

    def http(self, method, path, body=None, headers=()):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as link:
            link.request(method, path, body, dict(headers))
            response = link.getresponse()
            return response, response.read()

    def call(self, method, path, body=None, token=None):
        """The status and the answer. A body of bytes is sent as it is."""
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        response, text = self.http(method, f"/api/v1{path}", sent, {"Authorization": f"Bearer {token or self.token}"})
        answer = json.loads(text) if text else None
        validate_call(method, path, body, response.status, answer)
        return response.status, answer

    def ok(self, method, path, body=None):
        status, answer = self.call(method, path, body)
        assert status < 300, answer
        return answer


class Player:
    def __init__(self, port, source):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE, (source, 0))
        self.lines = self.socket.makefile("rb")
        self.state, self.heard = {}, []

    def close(self):
        self.lines.close()
        self.socket.close()

    def until(self, *types):
        while line := self.lines.readline():
            message = json.loads(line)
            self.heard.append(message)
            self.state = message.get("state", self.state)
            if message["type"] in types:
                return message
        raise ConnectionError(f"closed after {self.heard[-1:]}")

    def attempt(self, kind, **fields):
        self.socket.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")
        return self.until("ok", "error", "bye")

    def ask(self, kind, **fields):
        reply = self.attempt(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    def battle(self):
        """Once it needs a choice or is over."""
        while not ((battle := self.state.get("battle")) and (battle["waiting"] or battle["outcome"])):
            self.until("state")
        return battle

    def win(self):
        while not self.battle()["outcome"]:
            self.ask("battle.act", action="attack", targetindex="Dummy")


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="oncemore-postgres-"))
        programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None) or Path(shutil.which("initdb")).parent
        how = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # as which it refuses to run
            shutil.chown(self.folder, "postgres")
            how["user"] = "postgres"
        self.run = lambda name, *arguments: subprocess.run([programs / name, *arguments], check=True, **how)
        self.run("initdb", "-D", "data", "-U", "oncemore", "-A", "trust", "--no-sync", "--no-locale", "-E", "UTF8")
        self.run("pg_ctl", "start", "-D", "data", "-t", str(PATIENCE), "-o", f"-k {self.folder} -h '' -F")
        self.databases = 0

    def new_url(self):
        self.databases += 1
        self.run("createdb", "-h", self.folder, "-U", "oncemore", f"trial{self.databases}")
        return f"postgresql:///trial{self.databases}?user=oncemore&host={self.folder}"

    def destroy(self):
        self.run("pg_ctl", "stop", "-D", "data", "-m", "immediate")
        shutil.rmtree(self.folder)


class Case(unittest.TestCase):
    store = "none"

    @classmethod
    def setUpClass(cls):
        if cls.store == "postgres":
            cls.postgres = Postgres()
            cls.addClassCleanup(cls.postgres.destroy)

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.db = (
            self.postgres.new_url()
            if self.store == "postgres"
            else {"sqlite": self.folder / "rooms.db"}.get(self.store, "none")
        )

    def serve(self, *flags, data=PACK, token=TOKEN, port=0, test_mode=True):
        mode = ["--test-mode", "--test-seed", "tests"] if test_mode else []
        server = Server(self.folder, self.db, [*flags, *mode], data, token, port)
        self.addCleanup(server.stop)
        return server

    def connect(self, server, source="127.0.0.1"):
        player = Player(server.port, source)
        self.addCleanup(player.close)
        return player

    def found_room(self, server, name, source="127.0.0.1"):
        player = self.connect(server, source)
        reply = player.ask("room.create", name=name)
        player.room, player.token = reply["room"], reply["token"]
        return player

    def enter(self, server, made, seat=0):
        player = self.connect(server)
        player.ask("room.resume", room=made["room"], token=made["seats"][seat]["token"])
        return player

    def assertRefused(self, status, part, outcome):
        self.assertEqual(outcome[0], status, outcome)
        self.assertIn(part, f"{outcome[1]['code']}: {outcome[1]['message']}")
