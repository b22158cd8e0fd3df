"""The operator's calls, and `oncemore admin`."""
import json
import os
import pty
import subprocess
import time
import unittest

from rig import ADA, ENVIRONMENT, PROGRAM, TOKEN, Case, eventually, match

OUTSIDER = "127.0.0.7"


class Calls(Case):
    store = "sqlite"

    def is_banned(self, server):
        return self.connect(server, OUTSIDER).attempt("ping").get("reason") == "banned"

    def test_rooms_are_found_by_name_and_by_page(self):
        server = self.serve()
        codes = sorted(self.found_room(server, f"Player {number}").room for number in range(51))
        zoe = self.connect(server, OUTSIDER)
        zoe.ask("room.join", room=codes[7], name="Zoë Q", spectate=True)
        pages = [server.ok("GET", f"/rooms?{query}") for query in ("", "page=1", f"after={codes[48]}")]
        self.assertEqual(
            [([room["code"] for room in page["rooms"]], page["more"]) for page in pages],
            [(codes[:50], True), (codes[50:], False), (codes[49:], False)],
        )
        [found] = server.ok("GET", "/rooms?name=OE%CC%88+q")["rooms"]
        self.assertEqual(
            [found["code"], found["members"][1]], [codes[7], {"name": "Zoë Q", "seat": -1, "address": OUTSIDER}]
        )

    def test_a_search_finds_players_who_are_offline_and_each_room_once(self):
        server = self.serve()
        players = [self.found_room(server, f"Ada {number}") for number in range(52)]
        codes = sorted(player.room for player in players)
        for player in players[1:]:
            player.close()
        eventually(lambda: server.ok("GET", "/status")["nodes"][0]["rooms"] == 1)
        self.assertEqual(len(server.ok("GET", "/rooms")["rooms"]), 1)
        pages = [server.ok("GET", f"/rooms?name=ada&{query}") for query in ("page=0", "page=1", f"after={codes[49]}")]
        self.assertEqual([[room["code"] for room in page["rooms"]] for page in pages], [codes[:50], *[codes[50:]] * 2])
        [online], [offline] = (server.ok("GET", f"/rooms?name=ada+{number}")["rooms"] for number in (0, 51))
        self.assertEqual([len(online["members"]), online["away"]], [1, []])
        self.assertEqual([offline["members"], offline["away"]], [[], [{"name": "Ada 51", "seat": 0}]])

    def test_an_empty_room_is_shown_and_its_seat_handed_back(self):
        server = self.serve()
        ada = self.found_room(server, "Ada")
        ada.ask("room.addbot")
        ada.close()
        eventually(lambda: not server.ok("GET", "/status")["nodes"][0]["rooms"])
        room = server.ok("GET", f"/rooms/{ada.room.lower()}")
        self.assertEqual([room["members"], [seat["presence"] for seat in room["seats"]]], [[], ["away", "bot"]])
        for seat in (1, 2, 4, 10):
            self.assertRefused(404, "no_such_seat", server.call("POST", f"/rooms/{ada.room}/seats/{seat}/token"))
        token = server.ok("POST", f"/rooms/{ada.room}/seats/0/token")["token"]
        server.kill()
        back = self.connect(self.serve())
        self.assertEqual(back.attempt("room.resume", room=ada.room, token=ada.token)["code"], "bad_token")
        back.ask("room.resume", room=ada.room, token=token)

    def test_a_player_with_a_new_link_can_still_be_banned_by_address(self):
        server = self.serve()
        ada = self.found_room(server, "Ada")
        self.connect(server, OUTSIDER).ask("room.join", room=ada.room, name="Bo")
        server.ok("POST", f"/rooms/{ada.room}/seats/1/token")
        ada.ask("room.kick", seat=1, ban=True)
        self.assertEqual(
            self.connect(server, OUTSIDER).attempt("room.join", room=ada.room, name="Bo")["code"], "banned"
        )

    def test_an_announcement_has_a_time_and_reaches_a_later_arrival(self):
        server = self.serve()
        before = int(time.time() * 1000)
        server.ok("POST", "/announcements", {"text": "Closing at ten"})
        [notice] = [each for each in self.found_room(server, "Ada").heard if each["type"] == "notice"]
        self.assertEqual(notice["text"], "Closing at ten")
        self.assertTrue(before <= notice["time"] <= time.time() * 1000)

    def test_an_announcement_reaches_everyone_in_order(self):
        server = self.serve()
        players = [self.found_room(server, "Ada"), *(self.connect(server) for _ in range(60))]
        for text in ("One", 'Two "<b>"'):
            server.ok("POST", "/announcements", {"text": text})
        for player in players:
            self.assertEqual([player.until("notice")["text"] for _ in range(2)], ["One", 'Two "<b>"'])
        for body in ({}, {"text": ""}, {"text": " "}, {"text": "a\nb"}, {"text": "x" * 501}, {"txt": "x"}):
            self.assertRefused(400, "text", server.call("POST", "/announcements", body))
        self.assertEqual([line["text"] for line in server.logged("announced")], ["One", 'Two "<b>"'])

    def test_a_ban_holds_across_a_restart_until_it_is_lifted(self):
        server = self.serve()
        outsider, other = self.found_room(server, "Troll", OUTSIDER), self.found_room(server, "Ada")
        server.ok("PUT", f"/bans/{OUTSIDER}", {"reason": "spam"})
        self.assertEqual(outsider.until("bye")["reason"], "banned")
        other.ask("ping")
        server.kill()
        server = self.serve(token="")
        self.assertTrue(self.is_banned(server))
        server.stop()
        server = self.serve()
        self.assertEqual(
            [(ban["address"], ban["reason"], ban["until"]) for ban in server.ok("GET", "/bans")["bans"]],
            [(OUTSIDER, "spam", -1)],
        )
        server.ok("DELETE", f"/bans/{OUTSIDER}")
        self.assertFalse(self.is_banned(server))

    def test_a_ban_runs_out_and_does_not_shut_out_the_api(self):
        server = self.serve()
        server.ok("PUT", "/bans/127.0.0.1")
        self.assertEqual(self.connect(server).until("bye")["reason"], "banned")
        server.ok("PUT", f"/bans/{OUTSIDER}", {"hours": 0.0001})
        eventually(lambda: not self.is_banned(server) and len(server.ok("GET", "/bans")["bans"]) == 1)
        self.assertEqual(server.ok("PUT", "/bans/2001:DB8::1:2")["address"], "2001:db8::/64")
        self.assertEqual(
            server.http("DELETE", "/api/v1/bans/2001:db8::/64", headers={"Authorization": f"Bearer {TOKEN}"})[0].status,
            204,
        )
        self.assertEqual(len(server.ok("GET", "/bans")["bans"]), 1)
        self.assertRefused(400, "not an IPv4", server.call("PUT", "/bans/Troll"))
        self.assertEqual(
            [
                server.http("PUT", f"/api/v1/bans/192.0.2.0/{bits}", headers={"Authorization": f"Bearer {TOKEN}"})[
                    0
                ].status
                for bits in (24, 64)
            ],
            [400, 400],
        )
        self.assertRefused(400, "hours", server.call("PUT", f"/bans/{OUTSIDER}", {"hours": 0}))


class CommandLine(Case):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        (self.folder / "token").write_text(f"{TOKEN}\r\n")

    def admin(self, *words, status=0, stdin=subprocess.DEVNULL):
        variables = {
            "ONCEMORE_HOST": "0.0.0.0",
            "ONCEMORE_PORT": str(self.server.port),
            "ONCEMORE_API_TOKEN_FILE": str(self.folder / "token"),
        }
        ran = subprocess.run(
            [PROGRAM, "admin", *words],
            stdin=stdin,
            capture_output=True,
            encoding="utf-8",
            env={**ENVIRONMENT, **variables},
        )
        self.assertEqual(ran.returncode, status, ran.stderr)
        return ran.stdout + ran.stderr

    def test_an_evening_of_operating(self):
        self.assertEqual(self.admin("who"), "Nobody is in a room.\n")
        me = self.found_room(self.server, "Q&A 100%", OUTSIDER)
        self.assertEqual(
            self.admin("who", "q&a 100%"),
            f"ROOM    PHASE  SEAT  ADDRESS    NAME\n{me.room}  lobby  0     {OUTSIDER}  Q&A 100%\n",
        )
        self.assertIn("0 host  online    Hero  1      Q&A 100%\n", self.admin("room", me.room))
        self.admin("announce", "Back", "at nine")
        self.assertEqual(me.until("notice")["text"], "Back at nine")
        self.assertRegex(self.admin("reissue", me.room, "0"), f"link to Q&A 100%:\n.*/r/{me.room}#seat=")
        self.admin("ban", OUTSIDER, "--hours", "1.5", "--reason", "spam")
        [ban] = json.loads(self.admin("ban", "--json"))["bans"]
        self.assertEqual(
            [me.until("bye")["reason"], ban["until"] - ban["since"], ban["reason"]], ["banned", 5400, "spam"]
        )
        self.admin("unban", OUTSIDER)
        self.assertEqual(self.admin("ban"), "No address is banned.\n")
        self.assertEqual(self.admin("close", me.room, "--json"), "{}\n")
        self.assertIn("healthy", self.admin("status"))

    def test_who_finds_a_player_who_is_offline(self):
        ada = self.found_room(self.server, "Ada")
        ada.close()
        eventually(lambda: f"{ada.room}  stored  0     offline  Ada" in self.admin("who", "ada"))

    def test_closing_a_matchs_room_warns_that_its_result_goes(self):
        room = self.server.ok("PUT", "/matches/m", match(ADA))["room"]
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        os.write(keyboard, b"n\n")
        self.assertIn("its result goes", self.admin("close", room, status=1, stdin=terminal))
        self.assertIn("Match m is called off", self.admin("close", room))

    def test_who_reads_every_page(self):
        codes = sorted(self.found_room(self.server, "Ada").room for _ in range(101))
        self.assertEqual([room["code"] for room in json.loads(self.admin("who", "--json"))["rooms"]], codes)

    def test_mistakes_get_one_clear_line(self):
        self.assertIn("No room has this code", self.admin("close", "ABCDEF", status=1))
        self.assertIn("token is missing or wrong", self.admin("who", "--api-token", "wrong", status=1))
        self.assertIn("reissue CODE SEAT", self.admin("reissue", "ABCDEF", status=2))
        self.assertIn("--hours", self.admin("ban", OUTSIDER, "--hours", "soon", status=2))
        self.assertIn("no action", self.admin("whom", status=2))
        self.assertIn(
            "--api-token", self.admin("who", "--server", f"http://127.0.0.1:{self.serve(token='').port}", status=1)
        )
        self.server.stop()
        self.assertIn("cannot connect", self.admin("who", status=1))


unittest.main()
