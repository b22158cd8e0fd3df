"""Both libraries in a cluster on PostgreSQL."""
import asyncio

import pytest
from rig import Postgres

from scenes import blows, duel, serve


@pytest.fixture(scope="module")
def postgres():
    database = Postgres()
    yield database
    database.destroy()


async def test_a_client_follows_its_room_and_outlives_the_node_that_had_it(library, postgres):
    flags = ["--db", postgres.new_url(), "--lease-ms", "3000"]
    (first, first_address), (_, second_address) = [await serve(library, flags=flags) for _ in range(2)]
    host = await duel(library, first_address)
    place = await host.get("place")

    onlooker = await library.connect(second_address)
    await onlooker.room_create(name="Sam")
    assert (await onlooker.room_peek(room=place["room"]))["listing"]["host"] == "Ada"
    await onlooker.room_chat(text="I am still in my own room.")

    player = await library.connect(second_address)
    await player.room_resume(room=place["room"], token=place["token"])
    await player.battle_act(action="attack")
    move = asyncio.create_task(player.battle_act(action="attack"))
    await asyncio.sleep(0.002)
    await first.kill()
    await move
    await player.battle_act(action="attack")
    assert await blows(player) == 3
