"""What a real server keeps, drops and says about it."""
import unittest

from rig import Case, eventually, match

BULKY = [{"player": letter * 128, "hero": "Hero"} for letter in "abcd"]


class Keeping(Case):
    store = "sqlite"

    def win_and_leave(self, server):
        """The player, and their battle's replay."""
        ada = self.found_room(server, "Ada")
        ada.ask("battle.start", enemies=["Dummy"])
        ada.win()
        ada.close()
        return ada, ada.battle()["replay"]

    def test_keep_days_covers_a_winner_and_the_sweep_is_logged(self):
        server = self.serve("--keep-days", 0)
        ada, _ = self.win_and_leave(server)
        self.assertEqual(eventually(lambda: server.logged("store_swept"))[0]["expired_rooms"], "1")
        self.assertRefused(404, "no_such_room", server.call("GET", f"/rooms/{ada.room}"))

    def test_abandoned_rooms_cost_nobody_a_party_or_a_replay(self):
        server = self.serve("--max-store-mb", 1)
        ada, replay = self.win_and_leave(server)
        while not server.logged("store_swept"):
            for _ in range(500):
                self.found_room(server, "Eve").close()
            server.stop()  # since a sweep comes at the start, and otherwise only each minute
            server = self.serve("--max-store-mb", 1)
            server.ok("GET", f"/rooms/{ada.room}")
        self.assertNotIn("dropped_replays", server.logged("store_swept")[0])
        self.assertEqual(
            [server.http("GET", path)[0].status for path in (f"/replays/{replay}.json", "/healthz")], [200, 200]
        )

    def test_a_full_store_says_so_and_its_rooms_play_on(self):
        server = self.serve("--max-store-mb", 1, "--keep-replay-days", 0)  # which makes it sweep each second
        ada = self.found_room(server, "Ada")
        number = 0
        while (refusal := server.call("PUT", f"/matches/m{number}", match(*BULKY)))[0] == 201:
            number += 1
        self.assertRefused(503, "The store is full", refusal)
        response, cause = server.http("GET", "/healthz")
        self.assertEqual([response.status, b"full" in cause, len(server.logged("store_full"))], [503, True, 1])
        self.assertEqual(server.http("GET", "/readyz")[0].status, 200)
        self.assertIn("full", self.connect(server).attempt("room.create", name="Bo")["message"])
        ada.ask("room.addbot")


unittest.main()
