"""startServer and start_server."""
import os
import subprocess
import sys
from pathlib import Path

import pytest

from libraries import Failure
from scenes import ROOT, duel, serve


async def test_a_seed_and_a_manual_clock_hold_for_every_room(library):
    battles = []
    for seed in "one", "one", "two":
        _, address = await serve(library, seed=seed, clock="manual")
        client = await duel(library, address)
        await client.test_advance(ms=1234)
        await client.state_get()
        battles.append((await client.get("state"))["battle"])
    assert battles[0] == battles[1] and battles[0]["now"] == 1234
    assert battles[0]["seedhash"] != battles[2]["seedhash"]


async def test_a_server_that_does_not_start_says_why(library, tmp_path):
    (tmp_path / "pack.json").write_text("{")
    with pytest.raises(Failure, match="pack.json"):
        await serve(library, pack=tmp_path)


FAILING = {
    "python": [sys.executable, "-c", "from oncemore.testing import start_server\n"
               "start_server(); raise Exception('the test failed')"],
    "javascript": ["node", "--input-type=module", "-e", "import { startServer } from 'oncemore-client/testing';"
                   "await (await startServer()).connect(); throw new Error('the test failed');"],
}


def fail(language, folder, **environment):
    return subprocess.run(FAILING[language], cwd=ROOT, text=True, capture_output=True, timeout=120, env={
        **os.environ, "PYTHONPATH": str(ROOT / "client/python"), "TMPDIR": str(folder), **environment}).stderr


@pytest.mark.parametrize("language", FAILING)
def test_the_program_is_found_on_the_path_and_a_failure_leaves_nothing(language, tmp_path):
    programs, scratch = tmp_path / "bin", tmp_path / "scratch"
    programs.mkdir()
    scratch.mkdir()
    (programs / "oncemore").write_text(f'#!/bin/sh\necho $$ >{tmp_path}/pid\nexec {os.environ["ONCEMORE"]} "$@"\n')
    (programs / "oncemore").chmod(0o755)
    # A real server's settings are not for this one.
    assert "the test failed" in fail(language, scratch, ONCEMORE="", ONCEMORE_DATA="/nowhere",
                                     PATH=f"{programs}:{os.environ['PATH']}")
    assert list(scratch.iterdir()) == []
    command_line = Path("/proc", (tmp_path / "pid").read_text().strip(), "cmdline")
    assert not command_line.exists() or command_line.read_bytes() == b""


@pytest.mark.parametrize("language", FAILING)
def test_a_missing_program_is_named(language, tmp_path):
    assert "Cannot run /nowhere/oncemore" in fail(language, tmp_path, ONCEMORE="/nowhere/oncemore")
    assert list(tmp_path.iterdir()) == []
