"""The example dungeon's player commands the whole party, whose builds are the dungeon's own."""
import asyncio
import json
import os
import re
import subprocess
import sys

import oncemore
from oncemore.testing import start_server

from scenes import ROOT


async def play(address, link):
    """Returns the heroes as they entered the battle, and what each was offered."""
    room, token = re.search(r"/r/(\w+)#seat=(\w+)", link).groups()
    heroes, spells = None, {}
    async with asyncio.timeout(120), oncemore.connect(address) as client:
        await client.room_resume(room=room, token=token)
        async for update in client.updates():
            if not (battle := update.battle):
                continue
            heroes = heroes or {each["creature"]: each for each in battle["participants"] if each["seat"] >= 0}
            if battle["outcome"]:
                return heroes, spells
            if update.my_turn:
                hero = battle["participants"][battle["open"]]["creature"]
                spells[hero] = {option["name"] for option in battle["options"] if option["action"] == "spell"}
                await update.choose("auto")


def test_one_player_commands_four_builds_that_grow_from_floor_to_floor(tmp_path):
    with start_server(seed="dungeon") as server, subprocess.Popen(
            [sys.executable, "-B", ROOT / "examples/dungeon/dungeon.py", "--server", server.address], cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT / "client/python"), "ONCEMORE_API_TOKEN": server.api_token},
            stdout=subprocess.PIPE, text=True) as crawler:
        try:
            floors = [asyncio.run(play(server.address, line)) for line in crawler.stdout if "#seat=" in line]
        finally:
            crawler.kill()
    (first, _), (second, _), _ = floors
    assert [first["Warden"]["maxhp"], second["Warden"]["maxhp"]] == [480, 500]
    assert second["Stargazer"]["stats"]["intelligence"] >= 25
    assert {hero: names for _, spells in floors for hero, names in spells.items()} == {
        "Warden": {"Cleave", "Sonic Punch"}, "Lamplighter": {"Media", "Magaru"},
        "Stargazer": {"Maragi", "Mabufu"}, "Merchant": {"Mazio", "Glimmer"}}
    saved = json.loads((tmp_path / "dungeon.json").read_text())
    assert [seat.get("commander", -1) for seat in saved["seats"]] == [-1, 0, 0, 0]
