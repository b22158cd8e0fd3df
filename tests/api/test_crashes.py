"""kill -9 at random moments, under backends that make, finish and collect matches."""
import http.client
import itertools
import random
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from rig import ADA, BOT, Case, eventually, match

SITE = ("--public-url", "https://game.test")
BODIES = [match(BOT, BOT, foe="Wall"), match(ADA, foe="Wall"), match(BOT)]


class Backend:
    """Remembers what it asked for and what it was told."""

    def __init__(self, name):
        self.names = (f"{name}-{number}" for number in itertools.count())
        self.bodies, self.made, self.results, self.ending, self.deleting, self.deleted = {}, {}, {}, set(), set(), set()

    def work(self, server, chance):
        try:
            for name in self.names:
                body = self.bodies[name] = chance.choice(BODIES)
                self.made[name] = server.ok("PUT", f"/matches/{name}", body)
                if body["seats"][0] is BOT:
                    self.ending.add(name)
                if chance.random() < 0.5:
                    answer = server.ok("POST", f"/matches/{name}/finish")
                    self.ending.add(name)
                    if "result" in answer:
                        self.results[name] = answer["result"]
                if chance.random() < 0.3:
                    self.deleting.add(name)
                    server.ok("DELETE", f"/matches/{name}")
                    self.deleted.add(name)
        except (OSError, http.client.HTTPException, ValueError):
            pass


class Crashes:
    def check(self, server, backend, finished):
        for name, body in backend.bodies.items():
            status, found = server.call("GET", f"/matches/{name}")
            made = backend.made.get(name)
            if status == 404:
                self.assertTrue(not made or name in backend.deleting, name)
                if made and body["seats"][0] is ADA and name not in backend.ending:
                    eventually(lambda: server.call("GET", f"/rooms/{made['room']}")[0] == 404)
                continue
            self.assertNotIn(name, backend.deleted)
            again = server.ok("PUT", f"/matches/{name}", body)
            self.assertEqual([again["room"], again["seats"]], [(made or found)["room"], (made or again)["seats"]])
            room = eventually(lambda: server.call("GET", f"/rooms/{found['room']}")[1].get("match"))
            self.assertEqual(room, name)
            if name in backend.results:
                self.assertEqual(finished[name], backend.results[name])
            if name in finished:
                self.assertEqual(server.http("GET", f"/replays/{finished[name]['replay']}.json")[0].status, 200)

    @staticmethod
    def finished(server):
        results = {}
        for page in itertools.count():
            listed = server.ok("GET", f"/matches?status=finished&page={page}")
            results.update((each["match"], each["result"]) for each in listed["matches"])
            if not listed["more"]:
                return results

    def test_a_match_is_whole_or_absent_and_its_result_never_changes(self):
        chance, backends = random.Random(1), [Backend(name) for name in "abc"]
        for _ in range(self.kills):
            server, before = self.serve(*SITE), sum(len(backend.made) for backend in backends)
            with ThreadPoolExecutor() as pool:
                jobs = [pool.submit(backend.work, server, random.Random(chance.random())) for backend in backends]
                try:
                    eventually(lambda: sum(len(backend.made) for backend in backends) > before + 2)
                    time.sleep(chance.random() / 20)
                finally:
                    server.kill()
            for job in jobs:
                job.result()
        server = self.serve(*SITE)
        # Nobody asks for these by name, and yet the bots go on with them.
        owed = {name for backend in backends for name in backend.ending - backend.deleting}
        eventually(lambda: owed <= self.finished(server).keys())
        finished = self.finished(server)
        for backend in backends:
            self.check(server, backend, finished)


class InSqlite(Crashes, Case):
    store, kills = "sqlite", 15

    def test_a_player_goes_on_in_mid_battle(self):
        server = self.serve()
        made = server.ok("PUT", "/matches/m", match({**ADA, "hp": 77}))
        me = self.enter(server, made)
        me.battle()
        me.ask("battle.act", action="attack", targetindex="Dummy")
        server.kill()
        server = self.serve()
        self.enter(server, made).win()
        result = server.ok("GET", "/matches/m")["result"]
        self.assertEqual([result["rounds"], result["seats"][0]["hp"]], [2, 77])


class InPostgres(Crashes, Case):
    store, kills = "postgres", 5


unittest.main()
