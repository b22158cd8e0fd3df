"""Follows docs/clients.md in an empty folder outside the checkout, as a newcomer would."""
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from oncemore.testing import start_server

from scenes import ROOT

PAGE = (ROOT / "docs/clients.md").read_text(encoding="utf-8")
FILES = {found[2]: found[1] for found in re.finditer(r"^```\w+\n((?://|#) (\S+)\n.*?)^```", PAGE, re.M | re.S)}
NPM_FROM_GIT, NPM_FROM_FILE, NODE_TEST, PIP_FROM_GIT, PIP_FROM_FILE, PYTEST = re.findall(
    r"^```sh\n(.*?)^```", PAGE, re.M | re.S)
OUTCOME = "Outcome: (victory|defeat)"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The parts that get installed, as they are now, in a repository of their own."""
    folder = tmp_path_factory.mktemp("checkout")
    for part in "client/js", "client/python":
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("build", "*.egg-info", "__pycache__"))
    shutil.copy(ROOT / "package.json", folder)
    subprocess.run("git init -q && git add . && git -c user.name=Test -c user.email=test@localhost commit -qm Test",
                   shell=True, check=True, cwd=folder)
    (folder / "build").mkdir()
    (folder / "build/oncemore").symlink_to(os.environ["ONCEMORE"])
    return folder


@pytest.fixture
def run(checkout, tmp_path):
    """Runs commands in a project that has the page's files."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if name not in ("ONCEMORE", "PYTHONPATH")}
    # pip takes what the package needs from the system, and npm from its cache if it can.
    environment.update(CHECKOUT=str(checkout), PATH=f"{tmp_path}/venv/bin:{environment['PATH']}", PIP_NO_INDEX="1",
                       PIP_NO_BUILD_ISOLATION="0", npm_config_prefer_offline="true", npm_config_audit="false")

    def run(commands, status=0, **variables):
        done = subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env={**environment, **variables}, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
        assert done.returncode == status, done.stdout
        return done.stdout
    return run


def wrong_lines(output):
    return set(re.findall(r"^([\w.]+)[(:](\d+)\S*: error", output, re.M))


def marked_lines(name, source):
    return {(name, str(number)) for number, line in enumerate(source.split("\n"), 1) if line.endswith("wrong")}


TYPESCRIPT = """import { connect } from 'oncemore-client';
const client = await connect('');
(await client.roomCreate({ name: 'Ada' })).token.length;
await client.roomCreate({ name: 'Ada', heor: 'Warden' }); // wrong
await client.roomLock(); // wrong
await client.journeyStart({ journey: 'A', difficulty: 'easy' }); // wrong
(await client.ping()).token; // wrong
client.state.room.sets; // wrong
for (const action of client.state.battle?.turns.flat() ?? []) {
  if (action.kind === 'damage') action.damage.toFixed();
  if (action.kind === 'miss') action.damage; // wrong
}
"""
PYTHON = """from oncemore import Backend, Client
async def play(client: Client, backend: Backend) -> None:
    len((await client.room_create(name="Ada"))["token"])
    await client.room_create(name="Ada", heor="Warden")  # wrong
    await client.room_lock()  # wrong
    await client.journey_start(journey="A", difficulty="easy")  # wrong
    (await client.ping())["token"]  # wrong
    client.state["room"]["sets"]  # wrong
    for action in client.state["battle"]["turns"][0]:
        if action["kind"] == "damage":
            abs(action["damage"])
        if action["kind"] == "miss":
            action["damage"]  # wrong
    result = await backend.wait_for_result("one")
    await backend.create_match("two", {"powerlevel": 1, "seats": result["seats"], "bag": result["bag"]})
    await backend.create_match("two", {"powerlevel": 1, "seats": [{"hero": "Warden", "bot": True}]})
"""


@pytest.mark.parametrize("install", [NPM_FROM_GIT, NPM_FROM_FILE], ids=["git", "file"])
def test_javascript(run, install, tmp_path):
    run(install)
    assert "pass 1" in run(NODE_TEST)
    with start_server(seed="tests") as server:
        assert re.search(OUTCOME, run(f"node play.mjs {server.address}"))
        assert re.search(OUTCOME, run(f"node match.mjs {server.address}", ONCEMORE_API_TOKEN=server.api_token))

    def installed(name):
        return subprocess.check_output(["node", "-p", f"path.dirname(require.resolve('{name}/package.json'))"],
                                       cwd=ROOT, text=True).strip()
    (tmp_path / "wrong.mts").write_text(TYPESCRIPT)
    output = run(f"node {installed('typescript')}/bin/tsc --noEmit --strict --checkJs --module nodenext --lib es2022 "
                 f"--skipLibCheck --typeRoots {installed('@types/node')}/.. --types node *.mjs wrong.mts", status=2)
    assert wrong_lines(output) == marked_lines("wrong.mts", TYPESCRIPT), output


@pytest.mark.parametrize("install", [PIP_FROM_GIT, PIP_FROM_FILE], ids=["git", "file"])
def test_python(run, install, tmp_path):
    run(f"{sys.executable} -m venv --system-site-packages venv\n{install}")
    assert "1 passed" in run(PYTEST)
    with start_server(seed="tests") as server:
        assert re.search(OUTCOME, run(f"python play.py {server.address}"))
    (tmp_path / "wrong.py").write_text(PYTHON)
    output = run("python -m mypy --strict play.py test_battle.py wrong.py", status=1)
    assert wrong_lines(output) == marked_lines("wrong.py", PYTHON), output


def test_the_top_package_stands_for_the_library():
    top, own = ((ROOT / folder / "package.json").read_text() for folder in (".", "client/js"))
    top, own = json.loads(top.replace("client/js/", "")), json.loads(own)
    for key in "name", "version", "engines", "files", "types", "exports", "dependencies":
        assert top[key] == own[key]
