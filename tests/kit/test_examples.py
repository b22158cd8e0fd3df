"""The example clients play whole battles, and the documents show what really runs."""
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from served import PROGRAM, ROOT, serve

PYTHON, NODE = [sys.executable, "-B", ROOT / "examples/client.py"], ["node", ROOT / "examples/client.js"]
OUTCOME = "Outcome: (victory|defeat)"


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


class Examples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.port = str(serve(cls))

    def start(self, client, *code):
        process = subprocess.Popen([*client, "127.0.0.1", self.port, *code], encoding="utf-8",
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                   env={**os.environ, "PYTHONPATH": str(ROOT / "client/python")})
        self.addCleanup(process.kill)
        return process

    def assertFinishes(self, process):
        self.assertRegex(process.communicate(timeout=120)[0], OUTCOME)
        self.assertEqual(process.returncode, 0)

    def test_each_plays_a_battle_whatever_is_typed(self):
        for client in PYTHON, NODE:
            process = self.start(client)
            process.stdin.write("1\n999\nfire\n\n-1\n")
            self.assertFinishes(process)

    def test_each_joins_the_other(self):
        for first, second in (PYTHON, NODE), (NODE, PYTHON):
            host = self.start(first)
            code = host.stdout.readline().split()[1]
            while "Your move" not in host.stdout.readline():
                self.assertIsNone(host.poll())
            guest = self.start(second, code)
            self.assertEqual(guest.stdout.readline(), f"Room {code}\n")
            host.stdin.close()
            host.stdin = None
            self.assertFinishes(guest)
            self.assertFinishes(host)

    def test_each_reports_a_refusal(self):
        for client in PYTHON, NODE:
            process = self.start(client, "000000")
            self.assertEqual(process.communicate(timeout=120)[0], "No room has this code.\n")
            self.assertEqual(process.returncode, 1)

    def test_a_scenario_sets_its_party_as_the_guide_shows(self):
        guide = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
        scenario = json.loads(blocks("scenarios.md", "json")[0])
        scenario["steps"][1:] = [
            {"send": json.loads(re.search(r'`({"type": "test.party".*?})`', guide)[1])},
            {"send": {"type": "battle.start", "enemies": ["Dummy"]},
             "state": {"battle.participants.Ada": {"level": 20, "hp": 5}}}]
        self.assertPasses(json.dumps(scenario))

    def test_the_scenario_in_the_guide_passes(self):
        self.assertPasses(blocks("scenarios.md", "json")[0])

    def assertPasses(self, scenario):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "first.json").write_text(scenario, encoding="utf-8")
            self.assertEqual(subprocess.run([PROGRAM, "test", "--timeout", "60000", folder]).returncode, 0)


if __name__ == "__main__":
    unittest.main()
