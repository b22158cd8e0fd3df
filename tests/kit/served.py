"""The real program and the protocol's description, for the tests that are written in Python."""
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

PROGRAM = os.environ["ONCEMORE"]
ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "protocol"), str(ROOT / "tests/api")]


def serve(case, *flags):
    """Starts a server that lasts as long as the test class, and returns its port."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ONCEMORE_")}
    command = [PROGRAM, "serve", "--port", "0", "--db", "none", "--test-mode", "--test-seed", "tests", *flags]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=clean)
    case.addClassCleanup(server.communicate)
    case.addClassCleanup(server.terminate)
    return int(server.stdout.readline().rsplit(":", 1)[1])


class Line:
    """One connection, which keeps all that it receives."""

    def __init__(self, port, received):
        with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
            # In bytes, since a text stream drops what it has read ahead whenever it is written to.
            self.stream = connection.makefile("rwb")
        self.received, self.state = received, None

    def close(self):
        self.stream.close()

    def read(self, answering=None):
        message = json.loads(self.stream.readline())
        self.received.append((answering if message["type"] in ("ok", "error") else None, message))
        self.state = message.get("state", self.state)
        return message

    def until(self, condition):
        while not condition(self.state):
            self.read()

    def ask(self, type, **fields):
        self.stream.write(json.dumps({"type": type, **fields}).encode() + b"\n")
        self.stream.flush()
        while (message := self.read(type))["type"] not in ("ok", "error"):
            pass
        assert message["type"] == "ok", (type, fields, message)
        return message
