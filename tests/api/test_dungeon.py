"""examples/dungeon, with a player at its links and with crashes on both sides."""
import json
import re
import subprocess
import sys
import unittest

from rig import ENVIRONMENT, PATIENCE, ROOT, TOKEN, Case


class Dungeon(Case):
    store = "sqlite"

    def crawl(self, server, *flags):
        command = [
            sys.executable,
            ROOT / "examples/dungeon/dungeon.py",
            "--server",
            f"http://127.0.0.1:{server.port}",
            *flags,
        ]
        crawler = subprocess.Popen(
            command,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
            env={**ENVIRONMENT, "ONCEMORE_API_TOKEN": TOKEN, "PYTHONPATH": str(ROOT / "client/python")},
        )
        self.addCleanup(crawler.communicate)
        self.addCleanup(crawler.kill)
        return crawler

    def follow_link(self, server, crawler):
        room, token = next(
            found.groups() for line in crawler.stdout if (found := re.search(r"/r/(\w+)#seat=(\w+)", line))
        )
        player = self.connect(server)
        player.ask("room.resume", room=room, token=token)
        player.battle()
        return player

    def gentle_pack(self):
        """With the example's names, and foes that hurt but cannot win."""

        def fighter(name, damage, **fields):
            return {
                "name": name,
                "accuracy": 500,
                "attacks": [{"name": "Blow", "damageType": "SLASHING", "physicalDamageDice": damage}],
                **fields,
            }

        heroes = [
            fighter(name, "5", playable=True, maxHp=1000) for name in ("Warden", "Lamplighter", "Stargazer", "Merchant")
        ]
        kinds = {
            "spells": [
                {"name": name, "target": "ONE_ENEMY", "effects": [{"do": "damage", "element": "FIRE", "dice": "5"}]}
                for name in ["Cleave", "Sonic Punch", "Media", "Magaru", "Maragi", "Mabufu", "Mazio", "Glimmer"]
            ],
            "creatures": [*heroes, fighter("Rat", "9", maxHp=2000, loot=[{"item": "Tonic", "chance": 100}])],
            "items": [{"name": "Tonic", "healingDice": "5"}],
            "encounters": [{"name": f"Floor {level}", "powerlevel": level, "enemies": ["Rat"]} for level in (1, 2, 3)],
        }
        for kind, entries in kinds.items():
            (self.folder / "pack" / kind).mkdir(parents=True)
            (self.folder / "pack" / kind / "all.json").write_text(json.dumps(entries))
        return self.folder / "pack"

    def saved(self):
        return json.loads((self.folder / "dungeon.json").read_text())

    @staticmethod
    def play(player):
        player.ask("hero.auto", on=True)
        while not player.battle()["outcome"]:
            player.until("state")
        return {each["seat"]: each["hp"] for each in player.battle()["participants"] if each["seat"] >= 0}

    def test_the_party_goes_through_three_matches_and_two_crashes(self):
        pack = self.gentle_pack()
        server = self.serve(data=pack)
        crawler = self.crawl(server)
        first = self.follow_link(server, crawler)
        crawler.kill()
        hp = self.play(first)

        crawler = self.crawl(server)
        self.assertEqual(self.follow_link(server, crawler).state["room"]["code"], first.state["room"]["code"])
        second = self.follow_link(server, crawler)
        self.assertEqual({seat["seat"]: seat["hp"] for seat in self.saved()["seats"]}, hp)
        self.assertEqual(server.ok("GET", "/matches?status=finished")["matches"], [])
        self.assertEqual(
            self.saved()["bag"],
            [{"item": entry["item"], "count": entry["count"]} for entry in first.state["room"]["bag"]],
        )
        self.assertLess(sum(self.play(second).values()), sum(hp.values()))

        third = self.follow_link(server, crawler)
        server.kill()
        server = self.serve(data=pack, port=server.port)
        server.ok("POST", f"/matches/{self.saved()['id']}-2/finish")
        self.assertEqual([crawler.wait(PATIENCE), self.saved()["floor"]], [0, 3])
        self.assertNotEqual(third.state["room"]["code"], second.state["room"]["code"])
        self.assertEqual(server.ok("GET", "/matches?status=finished")["matches"], [])

    def test_bots_alone_reach_an_end(self):
        output = self.crawl(self.serve(data="builtin"), "--auto").communicate(timeout=PATIENCE)[0]
        self.assertEqual(output.count(" in round "), self.saved()["floor"])
        self.assertIn("to start again", output)


unittest.main()
