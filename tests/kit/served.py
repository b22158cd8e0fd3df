"""The real program, for the tests that are written in Python."""
import os
import subprocess
from pathlib import Path

PROGRAM = os.environ["ONCEMORE"]
ROOT = Path(__file__).resolve().parents[2]


def serve(case):
    """Starts a server that lasts as long as the test class, and returns its port."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ONCEMORE_")}
    server = subprocess.Popen([PROGRAM, "serve", "--port", "0", "--db", "none", "--test-mode"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=clean)
    case.addClassCleanup(server.communicate)
    case.addClassCleanup(server.terminate)
    return server.stdout.readline().rsplit(":", 1)[1].strip()
