"""What both libraries do, against a real server."""
import asyncio

import pytest

from scenes import Valve, blows, duel, eventually, refused, serve


async def read_updates(client):
    """Those that are waiting, up to the one that says it is the client's turn."""
    updates, found = await client.updates(), []
    while not found or not await found[-1].get("my_turn"):
        found.append(await updates.next())
    return found


async def test_a_request_gives_its_reply_or_an_error_with_its_code(library):
    _, address = await serve(library)
    client = await library.connect(address)
    assert (await client.get("greeting"))["protocol"] == 1
    with refused("no_such_room"):
        await client.room_join(room="AAAAAA", name="Ada")
    reply = await client.room_create(name="結衣", hero="Mage")
    assert (await client.get("place"))["token"] == reply["token"]
    assert (await client.get("state"))["room"]["seats"][0]["name"] == "結衣"
    with refused("already_in_room"):
        await client.room_create(name="Ada")
    assert (await client.room_peek(room=reply["room"]))["listing"]["host"] == "結衣"
    bots = await asyncio.gather(client.room_addbot(), client.room_addbot())
    assert [bot["seat"] for bot in bots] == [1, 2]


async def test_an_address_may_be_a_url(library):
    _, address = await serve(library)
    for form in "http://{}", "http://{}/", "ws://{}", "ws://{}/ws":
        await library.connect(form.format(address))


async def test_connecting_to_no_server_fails_without_retrying(library):
    server, address = await serve(library)
    await server.kill()
    with refused("offline"):
        await library.connect(address, patience=1000)


async def test_patches_lead_to_the_state_that_the_server_holds(library):
    _, address = await serve(library, pack="builtin")
    client = await library.connect(address)
    await client.room_create(name="Ada", seed="patches", clock="manual")
    await client.room_addbot()
    await client.battle_start(powerlevel=1)
    compared = 0
    while not (patched := await client.get("state"))["battle"]["outcome"]:
        await client.state_get()
        assert {**patched, "battle": {**patched["battle"], "turns": []}} == await client.get("state")
        await client.battle_act(action="auto")
        compared += 1
    assert compared > 1
    assert (await client.get("greeting"))["patches"]


async def test_shots_come_once_and_in_order_and_only_the_last_update_asks_for_a_move(library):
    _, address = await serve(library)
    client = await duel(library, address)
    for _ in range(3):
        await client.battle_act(action="attack")
    await client.room_lock(on=True)
    updates = await read_updates(client)
    actions = [action for update in updates for shot in await update.get("shots") for action in shot]
    assert [action["left"] for action in actions if action["kind"] == "damage"] == [9995, 9990, 9985]
    assert [await update.get("missed") for update in updates] == [False] * 6

    attack = (await client.get("state"))["battle"]["options"][0]
    assert [await updates[-1].choose(attack), await updates[-1].choose(attack)] == [True, False]
    assert await blows(client) == 4


async def test_a_reader_that_falls_too_far_behind_is_told(library):
    _, address = await serve(library)
    client = await duel(library, address, backlog=2)
    for _ in range(3):
        await client.battle_act(action="attack")
    assert [await update.get("missed") for update in await read_updates(client)] == [True, False]


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_a_move_counts_once_when_its_connection_drops(library, lost):
    _, address = await serve(library)
    async with Valve(address) as valve:
        client = await duel(library, valve.address)
        valve.loses = lost
        await client.battle_act(action="attack")
        assert [valve.losses, await blows(client)] == [1, 1]
        missed = [await update.get("missed") for update in await read_updates(client)]
        assert any(missed) == (lost == "reply")


async def test_a_request_that_adds_up_is_never_sent_twice(library):
    _, address = await serve(library)
    async with Valve(address) as valve:
        client = await library.connect(valve.address)
        await client.room_create(name="Ada")
        valve.loses = "reply"
        with refused("offline"):
            await client.room_addbot()
        await client.ping()
        assert len((await client.get("state"))["room"]["seats"]) == 2


async def test_a_join_whose_reply_is_lost_takes_one_seat(library):
    _, address = await serve(library)
    host = await library.connect(address)
    room = (await host.room_create(name="Ada"))["room"]
    async with Valve(address) as valve:
        guest = await library.connect(valve.address)
        valve.loses = "reply"
        assert (await guest.room_join(room=room, name="Bo"))["seat"] == 1
        assert [valve.losses, len((await guest.get("state"))["room"]["seats"])] == [1, 2]


async def test_play_goes_on_through_drops_and_kills(library):
    server, address = await serve(library)
    client = await duel(library, address)
    for count, mishap in enumerate([server.drop_connections, server.restart] * 3, 1):
        move = asyncio.create_task(client.battle_act(action="attack"))
        await asyncio.sleep(0.001 * (count - 1))
        await mishap()
        await move
        await client.ping()
        assert await blows(client) == count


async def test_a_request_waits_for_a_server_that_is_down(library):
    server, address = await serve(library)
    client = await duel(library, address)
    heard = await library.hear(client)
    await server.kill()
    await eventually(lambda: client.get("reconnecting"))
    chat = asyncio.create_task(client.room_chat(text="Anyone there?"))
    await server.restart()
    await chat
    assert [message["text"] for message in await heard.all() if message["type"] == "chat"] == ["Anyone there?"]
    assert not any([await update.get("missed") for update in await read_updates(client)])


async def test_a_spectator_comes_back_and_can_sit_down(library):
    server, address = await serve(library)
    player = await duel(library, address)
    watcher = await library.connect(address)
    await watcher.room_join(room=(await player.get("place"))["room"], name="Sam", spectate=True)
    await server.restart()
    await watcher.ping()
    assert [(await watcher.get("place"))["seat"], await watcher.get("my_turn")] == [-1, False]
    await watcher.room_sit()
    await server.restart()
    await watcher.ping()
    assert (await watcher.get("place"))["seat"] == 1


async def test_it_is_my_turn_for_a_hero_that_i_command(library):
    _, address = await serve(library)
    client = await library.connect(address)
    await client.room_create(name="Ada", hero="Knight")
    await client.room_addbot(hero="Knight")
    await client.room_command(on=True)
    await client.battle_start(enemies=["Dummy"])
    seats = []
    for _ in range(2):
        battle = (await client.get("state"))["battle"]
        seats.append(battle["participants"][battle["open"]]["seat"])
        assert await client.get("my_turn")
        await client.battle_act(action="attack")
    assert sorted(seats) == [0, 1]
    await client.room_pause(on=True)
    assert not await client.get("my_turn")


async def test_patience_ends(library):
    server, address = await serve(library)
    client = await duel(library, address, patience=0.2)
    await server.kill()
    with refused("offline"):
        await client.battle_act(action="attack")
    with refused("offline"):
        await library.until_outcome(client)


async def test_a_seat_that_was_taken_elsewhere_is_not_fought_over(library):
    _, address = await serve(library)
    first = await duel(library, address)
    await read_updates(first)
    place = await first.get("place")
    second = await library.connect(address)
    await second.room_resume(room=place["room"], token=place["token"])
    with refused("replaced"):
        await (await first.updates()).next()
    await second.battle_act(action="attack")
    assert await first.get("place") is None


async def test_coming_back_yields_to_whoever_plays_the_seat_now(library):
    _, address = await serve(library)
    async with Valve(address) as valve:
        first = await duel(library, valve.address)
        place = await first.get("place")
        valve.open.clear()
        valve.loses = "request"
        move = asyncio.create_task(first.battle_act(action="attack"))
        await eventually(lambda: first.get("reconnecting"))
        second = await library.connect(address)
        await second.room_resume(room=place["room"], token=place["token"])
        valve.open.set()
        with refused("seat_in_use"):
            await move
        assert await blows(second) == 0


async def test_leaving_ends_the_updates_and_closing_ends_all(library):
    server, address = await serve(library)
    client = await duel(library, address)
    await client.room_leave()
    updates = await client.updates()
    while await updates.next():
        pass
    await client.room_create(name="Ada")
    await server.kill()
    waiting = asyncio.create_task(client.room_history())
    await eventually(lambda: client.get("reconnecting"))
    await client.close()
    for request in waiting, client.ping():
        with refused("closed"):
            await request


MATCH = {"enemies": ["Gnat"], "seats": [{"player": "u-1", "hero": "Knight", "hp": 7}]}


async def test_a_match_is_made_played_and_collected_through_a_kill(library):
    server, address = await serve(library)
    backend = await server.get("backend")
    await server.kill()
    making = asyncio.create_task(backend.create_match("crypt-1", MATCH))
    await asyncio.sleep(0.1)
    await server.restart()
    match = await making
    waits = asyncio.gather(backend.wait_for_result("crypt-1"), backend.wait_for_finished())
    client = await library.connect(address)
    await client.room_resume(room=match["room"], token=match["seats"][0]["token"])
    await server.restart()
    await client.battle_act(action="attack")
    assert (await library.until_outcome(client))["battle"]["outcome"] == "victory"
    result, finished = await waits
    assert [result["seats"][0]["hp"] > 0, [each["result"] for each in finished]] == [True, [result]]
    await backend.delete_match("crypt-1")
    with refused("no_such_match"):
        await backend.get_match("crypt-1")


async def test_a_backend_is_told_what_will_not_pass(library):
    server, address = await serve(library)
    backend = await server.get("backend")
    await backend.create_match("m", MATCH)
    with refused("match_exists"):
        await backend.create_match("m", {**MATCH, "enemies": ["Dummy"]})
    assert (await backend.finish_match("m"))["outcome"] == "victory"
    with refused("unauthorized"):
        await (await library.new_backend(address, "not-the-right-token")).get_match("m")
    await server.kill()
    with refused("offline"):
        await (await library.new_backend(address, "any", patience=0.2)).get_match("m")
