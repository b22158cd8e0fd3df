"""A backend's matches, on each store."""
import json
import resource
import selectors
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from rig import ADA, BO, BOT, ENVIRONMENT, OPENAPI, PACK, PATIENCE, PROGRAM, Case, eventually, match


def hero(player, name):
    return next(each for each in player.battle()["participants"] if each["name"] == name)


class OnEveryStore:
    def test_a_result_goes_into_the_next_match_as_it_is(self):
        server = self.serve()
        ada = {**ADA, "level": 1, "xp": 4, "hp": 210, "sp": 10**12, "equipment": {"weapon": "pike"}}
        status, made = server.call(
            "PUT", "/matches/one", match(ada, {**BOT, "hp": 0}, bag=[{"item": "Bread", "count": 2}])
        )
        self.assertEqual((status, made["status"], made["seats"][1]), (201, "waiting", {"seat": 1, "player": ""}))
        self.assertEqual(
            made["seats"][0]["link"],
            f"http://127.0.0.1:{server.port}/r/{made['room']}#seat={made['seats'][0]['token']}",
        )
        me = self.enter(server, made)
        self.assertEqual([hero(me, "Ada")["hp"], hero(me, "Ada")["sp"], hero(me, "Hero")["hp"]], [210, 100, 0])
        self.assertEqual(server.ok("GET", "/matches/one")["status"], "running")
        me.ask("battle.act", action="item", item="Bread")
        me.win()
        self.assertNotIn("u-1", json.dumps(me.heard))

        result = server.ok("GET", "/matches/one")["result"]
        self.assertEqual(
            [result["outcome"], result["rewards"]["xp"], result["bag"]],
            ["victory", 35, [{"item": "Bread", "count": 1}]],
        )
        self.assertEqual([result["seedhash"], result["replay"]], [me.battle()["seedhash"], me.battle()["replay"]])
        self.assertEqual(
            [result["seats"][0][key] for key in ("player", "level", "xp", "hp", "equipment")],
            ["u-1", 2, 9, 215, {"weapon": "Pike"}],
        )
        replay = self.folder / "replay.json"
        replay.write_bytes(server.http("GET", f"/replays/{result['replay']}.json")[1])
        subprocess.run(
            [PROGRAM, "replay", "--verify", "--data", PACK, replay], check=True, capture_output=True, env=ENVIRONMENT
        )

        again = self.enter(server, server.ok("PUT", "/matches/two", match(*result["seats"], bag=result["bag"])))
        self.assertEqual(
            [hero(again, "Ada")["hp"], hero(again, "Ada")["level"], hero(again, "Hero")["hp"]], [215, 2, 0]
        )

    def test_a_pack_with_its_own_rules_pays_its_money(self):
        server = self.serve(data=PACK.parents[2] / "examples" / "scrapyard")
        me = self.enter(
            server, server.ok("PUT", "/matches/m", match({**ADA, "hero": "Crane", "level": 9}, foe="Can Rat"))
        )
        self.assertEqual(hero(me, "Ada")["stats"], {"torque": 31, "plating": 14, "clock": 8})
        me.ask("hero.auto", on=True)
        eventually(lambda: server.ok("GET", "/matches/m").get("result"))
        self.assertEqual(server.ok("GET", "/matches/m")["result"]["rewards"]["money"], 6)

    def test_many_of_the_same_put_make_one_match_and_disturb_nobody(self):
        server = self.serve()
        with ThreadPoolExecutor(8) as pool:
            outcomes = list(pool.map(lambda _: server.call("PUT", "/matches/m", match(ADA)), range(8)))
        self.assertEqual(sorted(status for status, _ in outcomes), [200] * 7 + [201])
        made = outcomes[0][1]
        self.assertEqual([answer for _, answer in outcomes], [made] * 8)
        me = self.enter(server, made)
        respelt = json.dumps(match(ADA), indent=3, sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig")
        self.assertEqual(server.ok("PUT", "/matches/m", respelt)["seats"], made["seats"])
        self.assertRefused(409, "match_exists", server.call("PUT", "/matches/m", match({**ADA, "xp": 1})))
        self.assertRefused(400, "not a known key", server.call("PUT", "/matches/m", match(ADA, seets=[])))
        me.win()
        self.assertEqual(len(server.logged("match_created")), 1)

    def test_a_retry_may_spell_out_nulls_and_empty_lists_differently(self):
        server = self.serve()
        made = server.ok("PUT", "/matches/m", match(ADA, bag=[]))
        for body in (match({**ADA, "hp": None}, bag=[], powerlevel=None), match(ADA, bag={})):
            self.assertEqual(server.call("PUT", "/matches/m", json.dumps(body).encode()), (200, made))

    def test_one_wait_serves_a_whole_backend(self):
        server = self.serve()
        server.ok("PUT", "/matches/m", match(ADA))
        with ThreadPoolExecutor() as pool:
            wait = pool.submit(server.ok, "GET", "/matches?status=finished&wait=60")
            self.assertEqual(server.ok("GET", "/matches?status=finished&wait=1"), {"matches": [], "more": False})
            self.assertFalse(wait.done())
            server.ok("POST", "/matches/m/finish")
            self.assertEqual([each["match"] for each in wait.result(timeout=40)["matches"]], ["m"])

    def test_the_next_page_of_results_skips_none_though_the_last_was_collected(self):
        server = self.serve()
        for number in range(103):
            server.ok("PUT", f"/matches/m{number}", match(BOT))
        eventually(lambda: len(server.ok("GET", "/matches?status=finished&page=1")["matches"]) == 3)
        first = server.ok("GET", "/matches?status=finished")
        server.ok("DELETE", f"/matches/{first['matches'][-1]['match']}")
        second = server.ok("GET", "/matches?status=finished&page=1")
        self.assertEqual([first["more"], second["more"]], [True, False])
        self.assertEqual(len({each["match"] for each in first["matches"] + second["matches"]}), 103)

    def test_a_wait_ends_at_the_finish_or_when_its_time_is_up(self):
        server = self.serve()
        me = self.enter(server, server.ok("PUT", "/matches/m", match(ADA)))
        me.battle()
        with ThreadPoolExecutor() as pool:
            wait = pool.submit(server.ok, "GET", "/matches/m?wait=60")
            self.assertEqual(server.ok("GET", "/matches/m?wait=1")["status"], "running")
            self.assertFalse(wait.done())
            me.win()
            self.assertEqual(wait.result(timeout=40)["status"], "finished")

    def test_bots_finish_when_asked_when_alone_and_when_all_have_left(self):
        server = self.serve()
        server.ok("PUT", "/matches/alone", match(BOT, foe="Wall"))
        server.ok("PUT", "/matches/unopened", match(ADA))
        server.ok("POST", "/matches/unopened/finish")
        pauser = self.enter(server, server.ok("PUT", "/matches/paused", match(ADA)))
        pauser.ask("room.pause", on=True)
        pauser.close()
        server.ok("POST", "/matches/paused/finish")
        self.enter(server, server.ok("PUT", "/matches/left", match(ADA))).ask("room.leave")
        for name in ("alone", "unopened", "paused", "left"):
            self.assertEqual(server.ok("GET", f"/matches/{name}?wait=60")["status"], "finished")
        self.assertEqual(server.ok("POST", "/matches/left/finish")["result"]["seats"][0]["player"], "u-1")
        self.assertEqual([line["match"] for line in server.logged("match_left_to_bots")], ["unopened", "paused"])

    def test_the_time_to_join_runs_out_though_the_first_player_has_gone(self):
        server = self.serve()
        self.enter(server, server.ok("PUT", "/matches/m", match(ADA, BO, joinseconds=1))).close()
        eventually(lambda: not server.ok("GET", "/status")["nodes"][0]["rooms"])
        self.assertEqual(server.ok("GET", "/matches/m")["status"], "running")

    def test_results_are_listed_oldest_first_and_outlive_their_rooms(self):
        server = self.serve()
        rooms = {name: server.ok("PUT", f"/matches/{name}", match(ADA))["room"] for name in "abcd"}
        for name in "cab":
            server.ok("POST", f"/matches/{name}/finish")
            server.ok("GET", f"/matches/{name}?wait=60")
        server.ok("POST", f"/rooms/{rooms['c']}/seats/0/token")
        server.ok("DELETE", f"/rooms/{rooms['a']}")
        listed = server.ok("GET", "/matches?status=finished")
        self.assertEqual([[each["match"] for each in listed["matches"]], listed["more"]], [list("cab"), False])
        self.assertEqual(
            [server.call(method, "/matches/a")[0] for method in ("DELETE", "DELETE", "GET")], [204, 204, 404]
        )
        self.assertEqual(len(server.logged("match_deleted")), 1)
        self.assertEqual(server.call("PUT", "/matches/a", match(BO))[0], 201)

    def test_calling_a_match_off_closes_its_room_and_the_reverse(self):
        server = self.serve()
        for path in ("/matches/m", "/rooms/{room}"):
            made = server.ok("PUT", "/matches/m", match(ADA))
            me = self.enter(server, made)
            server.ok("DELETE", path.format(**made))
            self.assertEqual(me.until("bye")["reason"], "room_closed")
            self.assertRefused(404, "no_such_match", server.call("GET", "/matches/m"))
            self.assertRefused(404, "no_such_room", server.call("GET", f"/rooms/{made['room']}"))


class InSqlite(OnEveryStore, Case):
    store = "sqlite"

    def test_no_token_is_stored_and_a_new_api_token_still_gives_ones_that_work(self):
        server = self.serve()
        made = server.ok("PUT", "/matches/m", match(ADA))
        server.stop()
        self.assertNotIn(
            made["seats"][0]["token"].encode(), b"".join(path.read_bytes() for path in self.folder.glob("rooms.db*"))
        )
        server = self.serve(token="another-token-of-these-tests")
        self.enter(server, made).battle()
        self.enter(server, server.ok("PUT", "/matches/m", match(ADA))).win()

    def test_a_failing_store_gives_503(self):
        server = self.serve()
        server.ok("PUT", "/matches/m", match(ADA))
        self.db.unlink()
        eventually(lambda: server.http("GET", "/healthz")[0].status == 503)
        for call in (("PUT", "/matches/n", match(ADA)), ("DELETE", "/matches/m"), ("PUT", "/bans/192.0.2.1")):
            self.assertRefused(503, "storage_failed", server.call(*call))
        server.kill()


class InPostgres(OnEveryStore, Case):
    store = "postgres"


class InMemory(OnEveryStore, Case):
    def test_it_starts_when_all_have_entered_or_their_time_is_up(self):
        server = self.serve()
        made = server.ok("PUT", "/matches/both", match(BOT, ADA, BO, clock="manual"))
        ada = self.enter(server, made, 1)
        ada.ask("test.advance", ms=59999)
        self.assertEqual(server.ok("GET", "/matches/both")["status"], "waiting")
        self.enter(server, made, 2)
        ada.battle()

        ada = self.enter(server, server.ok("PUT", "/matches/late", match(ADA, BO, clock="manual", joinseconds=5)))
        ada.ask("test.advance", ms=4999)
        self.assertEqual([ada.state["room"]["startat"], "battle" in ada.state], [5000, False])
        ada.ask("test.advance", ms=1)
        self.assertEqual(server.ok("GET", "/matches/late")["status"], "running")
        self.enter(server, server.ok("PUT", "/matches/real", match(ADA, BO, joinseconds=1))).battle()

    def test_players_cannot_change_the_party_or_the_fight(self):
        server = self.serve()
        made = server.ok("PUT", "/matches/m", match(ADA, BO))
        me = self.enter(server, made)
        self.assertEqual(self.connect(server).attempt("room.join", room=made["room"], name="Cy")["code"], "room_locked")
        for kind in (
            "battle.start",
            "hero.pick",
            "hero.equip",
            "hero.unequip",
            "hero.outfit",
            "room.addbot",
            "room.kick",
            "room.reseat",
            "journey.start",
        ):
            seat = {} if kind in ("battle.start", "room.addbot", "journey.start") else {"seat": 1}
            reply = me.attempt(kind, powerlevel=1, hero="Hero", item="Sword", slot="weapon", journey="Any", **seat)
            self.assertEqual(reply["code"], "not_allowed", kind)

    def test_a_hero_has_its_own_gear_but_adds_no_inventory(self):
        server = self.serve()
        server.ok("PUT", "/matches/m", {"powerlevel": 1, "seats": [BOT, {**BOT, "equipment": {}}]})
        result = server.ok("GET", "/matches/m?wait=60")["result"]
        self.assertEqual([seat["equipment"] for seat in result["seats"]], [{"armor": "Vest", "weapon": "Sword"}, {}])
        self.assertEqual(result["bag"], [])

    def test_the_last_player_to_leave_a_finished_match_takes_only_its_room_along(self):
        server = self.serve()
        made = server.ok("PUT", "/matches/m", match(ADA))
        me = self.enter(server, made)
        me.win()
        me.ask("room.leave")
        self.assertEqual([server.call("GET", path)[0] for path in (f"/rooms/{made['room']}", "/matches/m")], [404, 200])
        self.assertEqual(server.logged("room_created"), [])

    def test_a_party_that_has_fallen_loses_at_once(self):
        server = self.serve()
        self.assertEqual(
            self.enter(server, server.ok("PUT", "/matches/m", match({**ADA, "hp": 0}))).battle()["outcome"], "defeat"
        )
        self.assertEqual(server.ok("GET", "/matches/m")["result"]["seats"][0]["hp"], 0)

    def test_a_reissued_token_is_the_one_that_a_repeated_put_gives(self):
        server = self.serve("--public-url", "https://game.test/")
        made = server.ok("PUT", "/matches/m", match(ADA, BO))
        fresh = server.ok("POST", f"/rooms/{made['room']}/seats/0/token")
        self.assertEqual(fresh["link"], f"https://game.test/r/{made['room']}#seat={fresh['token']}")
        again = server.ok("PUT", "/matches/m", match(ADA, BO))
        self.assertEqual([seat["token"] for seat in again["seats"]], [fresh["token"], made["seats"][1]["token"]])
        self.assertEqual(
            self.connect(server).attempt("room.resume", room=made["room"], token=made["seats"][0]["token"])["code"],
            "bad_token",
        )
        self.enter(server, again)

    def test_more_results_than_a_page_holds(self):
        server = self.serve()
        for number in range(101):
            server.ok("PUT", f"/matches/m{number}", match(BOT))
        last = eventually(lambda: server.ok("GET", "/matches?status=finished&page=1")["matches"])
        first = server.ok("GET", "/matches?status=finished")
        self.assertEqual([len({each["match"] for each in first["matches"] + last}), first["more"]], [101, True])

    def test_a_bad_body_is_refused_by_the_name_of_its_field(self):
        server = self.serve(test_mode=False)
        for body, part in [
            (b"{", "bad_json"),
            (b"[]", "JSON object"),
            (b"", '"powerlevel" must be given'),
            (match(ADA, seets=[]), '"seets" is not a known key; did you mean "seats"?'),
            (match(ADA, {**BO, "levl": 3}), '"seats[1].levl" is not a known key; did you mean "level"?'),
            (
                match(ADA, foe="Dumy"),
                '"enemies[0]" is "Dumy", but the pack has no such creature; did you mean "Dummy"?',
            ),
            (match(ADA, powerlevel=1), '"powerlevel" must be left out'),
            ({"powerlevel": 2, "seats": [ADA]}, "no such encounter"),
            (match(), '"seats" must be a list of 1 to 4'),
            (match(*[BOT] * 5), '"seats" must be a list'),
            (match(7), '"seats[0]" must be an object'),
            (match({"hero": "Hero"}), '"seats[0].player" must be given'),
            (match({**ADA, "bot": True}), '"seats[0].player" must be left out'),
            (match({**ADA, "hero": "Dummy"}), "not playable"),
            (match({**ADA, "level": 31}), '"seats[0].level" must be a whole number from 1 to 30'),
            (match({**ADA, "hp": -1}), "seats[0].hp"),
            (match({**ADA, "name": "\u200b"}), "seats[0].name"),
            (match({**ADA, "player": "é" * 65}), "128 bytes"),
            (match({**ADA, "equipment": {"wepon": "Sword"}}), 'did you mean "weapon"'),
            (
                match({**ADA, "equipment": {"armor": "Sword"}}),
                '"seats[0].equipment.armor" is "Sword", which is not worn there',
            ),
            (match({**ADA, "equipment": {"weapon": "Pike", "offhand": "Shield"}}), "both hands"),
            (match(ADA, bag=[{"item": "Bred"}]), 'did you mean "Bread"'),
            (match(ADA, bag=[{"item": "Bread", "count": 9999}] * 2), '"bag" may hold'),
            (match(ADA, **{"\x1b" + "é" * 999: 1}), "is not a known key"),
            (match(ADA, seed="x"), "--test-mode"),
            (match(ADA, clock="manual"), "--test-mode"),
        ]:
            self.assertRefused(400, part, server.call("PUT", "/matches/m", body))
        self.assertRefused(413, "too_large", server.call("PUT", "/matches/m", b" " * 65537))
        for path in (
            "/matches/a.b",
            f"/matches/{'a' * 65}",
            "/matches/m?wait=61",
            "/matches/m?wiat=1",
            "/matches?status=x",
            "/rooms?page=-1",
        ):
            self.assertRefused(400, "bad_request", server.call("GET", path))
        self.assertEqual([server.call("GET", path)[0] for path in ("/matches/m", "/nothing")], [404, 404])
        self.assertRefused(405, "takes PUT, GET, DELETE.", server.call("POST", "/matches/m"))
        self.assertEqual(
            server.http("PUT", "/api/v1/rooms", headers={"Authorization": f"Bearer {server.token}"})[0].headers[
                "Allow"
            ],
            "GET",
        )
        self.assertEqual(
            server.call("PUT", f"/matches/{'a' * 64}", json.dumps(match(ADA)).ljust(65536).encode())[0], 201
        )

    def test_waits_have_a_limit_and_are_answered_when_the_server_stops(self):
        resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
        server = self.serve()
        server.ok("PUT", "/matches/m", match(ADA))
        waiters = [self.connect(server) for _ in range(1001)]
        with selectors.DefaultSelector() as answered:
            for waiter in waiters:
                waiter.socket.sendall(
                    f"GET /api/v1/matches/m?wait=60 HTTP/1.1\r\nAuthorization: Bearer {server.token}\r\n\r\n".encode()
                )
                answered.register(waiter.socket, selectors.EVENT_READ)
            answered.select(PATIENCE)
        self.found_room(server, "Ada")
        server.stop()
        self.assertEqual(sorted(waiter.lines.readline().split()[1] for waiter in waiters), [b"200"] * 1000 + [b"429"])

    def test_wrong_tokens_are_slowed_and_the_right_one_is_not(self):
        server = self.serve(test_mode=False)
        statuses = [server.call("GET", "/rooms", token="wrong")[0] for _ in range(60)]
        self.assertEqual([statuses[:20], 429 in statuses], [[401] * 20, True])
        server.ok("GET", "/rooms")

    def test_the_description_is_served_only_with_an_api(self):
        self.assertEqual(
            json.loads(self.serve().http("GET", "/api/v1/openapi.json")[1])["paths"].keys(), OPENAPI["paths"].keys()
        )
        plain = self.serve(token="")
        self.assertEqual(
            [plain.http("GET", path)[0].status for path in ("/api/v1/openapi.json", "/api/v1/rooms", "/admin")],
            [404] * 3,
        )
        short = subprocess.run(
            [PROGRAM, "serve", "--api-token", "x" * 19], capture_output=True, text=True, env=ENVIRONMENT
        )
        self.assertEqual([short.returncode, "at least 20" in short.stderr], [2, True])


unittest.main()
