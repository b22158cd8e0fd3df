"""Packs, catalogs, replays and art over HTTP, and what a reload does to them."""
import gzip
import hashlib
import json
import shutil
import signal
import unittest
from concurrent.futures import ThreadPoolExecutor

from rig import BOT, PACK, ROOT, Case, eventually, match


class Documents(Case):
    store = "sqlite"

    def reload(self, server, event):
        before = len(server.logged(event))
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: len(server.logged(event)) > before)

    def test_a_stored_pack_and_its_catalog_are_offered_by_hash(self):
        server = self.serve()
        old = self.found_room(server, "Ada").ask("room.pack")["hash"]
        catalog = server.http("GET", "/catalog.json")[1]
        self.assertEqual(server.http("GET", f"/packs/{old}/catalog.json")[1], catalog)
        server.kill()
        server = self.serve(data="builtin")
        self.assertEqual(server.http("GET", f"/packs/{old}/catalog.json")[1], catalog)
        response, bundle = server.http("GET", f"/packs/{old}.json", headers={"Accept-Encoding": "gzip"})
        self.assertEqual(hashlib.blake2b(gzip.decompress(bundle), digest_size=32).hexdigest(), old)
        self.assertEqual(response.headers["Access-Control-Allow-Origin"], "*")
        for name in ("0" * 64, old[:-2], old.upper(), f"{old}0"):
            self.assertEqual(server.http("GET", f"/packs/{name}.json")[0].status, 404)

    def test_the_backend_guides_own_build_is_played_and_repeated(self):
        server = self.serve(data="builtin")
        body = json.loads((ROOT / "docs/backend.md").read_text().split("```json")[1].split("```")[0])
        me = self.enter(server, server.ok("PUT", "/matches/m", body))
        ada = next(each for each in me.battle()["participants"] if each["name"] == "Ada")
        self.assertEqual([ada["maxsp"], me.state["room"]["seats"][1]["commander"]], [60, 0])
        self.assertEqual(me.state["room"]["returnurl"], body["returnurl"])
        server.ok("POST", "/matches/m/finish")
        seats = server.ok("GET", "/matches/m?wait=60")["result"]["seats"]
        self.assertEqual([seats[0]["maxhp"], seats[0]["spells"], seats[1]["commander"]], [400, ["Agi", "Dia"], 0])
        server.ok("PUT", "/matches/next", {"powerlevel": 1, "seats": seats})

    def test_a_hall_opens_replays_at_once(self):
        server = self.serve(test_mode=False)
        replays = []
        for number in range(6):
            server.ok("PUT", f"/matches/m{number}", match(BOT))
            replays += [server.ok("GET", f"/matches/m{number}?wait=60")["result"]["replay"]] * 10
        with ThreadPoolExecutor(60) as pool:
            bodies = pool.map(lambda replay: server.http("GET", f"/replays/{replay}.json")[1], replays)
        self.assertEqual([json.loads(body)["id"] for body in bodies], replays)

    def test_art_is_served_and_follows_a_reload(self):
        mod = shutil.copytree(PACK, self.folder / "mod")
        (mod / "pack.json").write_text('{"name": "trial", "format": 2}')
        picture = next((ROOT / "examples/staples/art").glob("*.png")).read_bytes()
        (mod / "art").mkdir()
        (mod / "art/old crône.png").write_bytes(picture)
        server = self.serve(data=mod)
        response, body = server.http("GET", "/art/old%20cr%C3%B4ne.png")
        self.assertEqual([response.headers["Content-Type"], body], ["image/png", picture])
        for path in ("/art/../pack.json", "/art/%2e%2e/pack.json", "/art/", "/art/x%00.png", "/art/%"):
            self.assertEqual(server.http("GET", path)[0].status, 404)
        (mod / "art/old crône.png").write_bytes(picture + b"\0")
        self.reload(server, "pack_reloaded")
        self.assertEqual(server.http("GET", "/art/old%20cr%C3%B4ne.png")[1], picture + b"\0")

    def test_a_reload_refuses_a_pack_without_heroes(self):
        mod = shutil.copytree(PACK, self.folder / "mod")
        server = self.serve(data=mod)
        creatures = mod / "creatures/all.json"
        creatures.write_text(creatures.read_text().replace('"playable": true', '"playable": false'))
        self.reload(server, "pack_kept")
        self.assertIn("no playable creature", server.logged("pack_error")[0]["problem"])
        self.found_room(server, "Ada")


unittest.main()
