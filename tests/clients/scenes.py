"""What the behaviours share: a small fight, and a network that fails on demand."""
import asyncio
import contextlib
from pathlib import Path

import pytest

from libraries import Failure

ROOT = Path(__file__).resolve().parents[2]
# Its Knight always does 5 damage, and its Dummy has 10,000 HP and only passes.
PACK = ROOT / "tests/scenarios/packs/trial"


async def serve(library, **options):
    server = await library.start_server(**{"pack": PACK, "seed": "tests", **options})
    return server, await server.get("address")


async def duel(library, address, **options):
    client = await library.connect(address, **options)
    await client.room_create(name="Ada", hero="Knight")
    await client.battle_start(enemies=["Dummy"])
    return client


async def blows(client):
    """How many have counted."""
    return (10000 - (await client.get("state"))["battle"]["participants"][-1]["hp"]) / 5


async def eventually(condition):
    while not await condition():
        await asyncio.sleep(0.02)


@contextlib.contextmanager
def refused(code):
    with pytest.raises(Failure) as caught:
        yield
    assert caught.value.code == code, caught.value


class Valve:
    """A relay that can lose the next request or the next reply, and the connection with it."""

    def __init__(self, address):
        self.target, self.loses, self.losses = address, None, 0
        self.open = asyncio.Event()
        self.open.set()

    async def __aenter__(self):
        self.server = await asyncio.start_server(self.serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        self.tasks = []
        return self

    async def __aexit__(self, *exception):
        self.server.close()
        for task in self.tasks:
            task.cancel()

    def serve(self, reader, writer):
        self.tasks.append(asyncio.create_task(self.relay(reader, writer)))

    async def relay(self, reader, writer):
        with contextlib.closing(writer):
            await self.open.wait()
            far_reader, far_writer = await asyncio.open_connection(*self.target.split(":"))
            await asyncio.gather(self.copy("request", reader, far_writer), self.copy("reply", far_reader, writer))

    async def copy(self, kind, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65536):
                if self.loses == kind:
                    self.loses, self.losses = None, self.losses + 1
                    return
                writer.write(data)
