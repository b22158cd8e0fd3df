"""Any node answers for all."""
import signal
import unittest
from concurrent.futures import ThreadPoolExecutor

from rig import ADA, BO, Case, eventually, match


class Cluster(Case):
    store = "postgres"

    def setUp(self):
        super().setUp()
        self.nodes = [self.serve("--lease-ms", 3000) for _ in range(3)]
        eventually(lambda: len(self.nodes[0].ok("GET", "/status")["nodes"]) == 3)

    def enter_anywhere(self, nodes, made):
        """The room belongs to whichever node has it in memory."""

        def attempt():
            for node in nodes:
                player = self.connect(node)
                if player.attempt("room.resume", room=made["room"], token=made["seats"][0]["token"])["type"] == "ok":
                    return player, node

        player, holder = eventually(attempt)
        return player, holder, [node for node in nodes if node is not holder]

    def test_a_match_is_made_played_and_collected_on_different_nodes(self):
        with ThreadPoolExecutor() as pool:
            outcomes = list(pool.map(lambda node: node.call("PUT", "/matches/m", match(ADA)), self.nodes))
            self.assertEqual(sorted(status for status, _ in outcomes), [200, 200, 201])
            self.assertEqual(len({answer["seats"][0]["token"] for _, answer in outcomes}), 1)
            me, _, others = self.enter_anywhere(self.nodes, outcomes[0][1])
            wait = pool.submit(others[0].ok, "GET", "/matches/m?wait=60")
            others[0].ok("GET", "/matches/m?wait=1")
            me.win()
            self.assertEqual(
                wait.result(timeout=40)["result"],
                others[1].ok("GET", "/matches?status=finished")["matches"][0]["result"],
            )

    def test_a_match_in_another_nodes_memory_is_finished_or_called_off(self):
        me, _, others = self.enter_anywhere(self.nodes, self.nodes[0].ok("PUT", "/matches/one", match(ADA, BO)))
        others[0].ok("POST", "/matches/one/finish")
        self.assertEqual(me.battle()["outcome"], "victory")
        me, holder, others = self.enter_anywhere(self.nodes, self.nodes[0].ok("PUT", "/matches/two", match(ADA)))
        others[0].ok("DELETE", "/matches/two")
        self.assertEqual([me.until("bye")["reason"], others[1].call("GET", "/matches/two")[0]], ["room_closed", 404])
        self.assertEqual([len(node.logged("match_deleted")) for node in (others[0], holder)], [1, 0])

    def test_a_match_outlives_its_node(self):
        made = self.nodes[0].ok("PUT", "/matches/m", match(ADA))
        me, holder, others = self.enter_anywhere(self.nodes, made)
        me.battle()
        holder.kill()
        eventually(lambda: others[0].call("POST", "/matches/m/finish")[0] == 200)
        self.assertEqual(others[1].ok("GET", "/matches/m?wait=60")["result"]["outcome"], "victory")

    def test_one_node_operates_them_all(self):
        desk = self.nodes[0]
        ada, bo, cy = players = [
            self.found_room(node, name, f"127.0.0.{number}")
            for node, name, number in zip(self.nodes, ("Ada", "Bo", "Cy"), (5, 6, 7))
        ]
        self.assertEqual(
            [room["code"] for room in desk.ok("GET", "/rooms")["rooms"]], sorted(player.room for player in players)
        )
        self.assertEqual([room["code"] for room in desk.ok("GET", "/rooms?name=cy")["rooms"]], [cy.room])
        self.assertEqual(
            desk.ok("GET", f"/rooms/{bo.room}")["members"], [{"name": "Bo", "seat": 0, "address": "127.0.0.6"}]
        )
        for text in ("One", "Two"):
            desk.ok("POST", "/announcements", {"text": text})
            self.assertEqual([player.until("notice")["text"] for player in players], [text] * 3)

        fresh = desk.ok("POST", f"/rooms/{bo.room}/seats/0/token")
        self.assertIn(f":{desk.port}/r/", fresh["link"])
        self.postgres.run("pg_dump", "--file", "dump.sql", "--table", "oncemore_records", self.db)
        self.assertNotIn(fresh["token"].encode().hex(), (self.postgres.folder / "dump.sql").read_text())
        back = self.connect(self.nodes[1])
        back.ask("room.resume", room=bo.room, token=fresh["token"])
        desk.ok("DELETE", f"/rooms/{bo.room}")
        self.assertEqual(back.until("bye")["reason"], "room_closed")

        desk.ok("PUT", "/bans/127.0.0.7")
        self.assertEqual(
            [cy.until("bye")["reason"], self.connect(self.nodes[1], "127.0.0.7").attempt("ping")["reason"]],
            ["banned"] * 2,
        )
        self.nodes[1].ok("DELETE", "/bans/127.0.0.7")
        self.connect(self.nodes[2], "127.0.0.7").ask("ping")
        ada.ask("ping")

    def test_a_frozen_node_is_left_out_and_said_to_be(self):
        ada = self.found_room(self.nodes[1], "Ada")
        self.found_room(self.nodes[2], "Bo")
        self.nodes[2].process.send_signal(signal.SIGSTOP)
        listed = self.nodes[0].ok("GET", "/rooms")
        self.assertEqual([[room["code"] for room in listed["rooms"]], listed["partial"]], [[ada.room], True])
        eventually(lambda: not self.nodes[0].ok("GET", "/rooms")["partial"])


unittest.main()
