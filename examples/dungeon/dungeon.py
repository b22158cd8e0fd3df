#!/usr/bin/env python3
"""A dungeon crawler that keeps its own party and builds, and lets Oncemore run its battles.

Each floor is a match, in which you command all four heroes. HP, SP, levels and the bag go from one
result into the next match, and the dungeon trains the survivors by rules of its own. Stop it at any
moment and start it again: it goes on where it was. docs/backend.md explains the calls.
"""
import argparse
import asyncio
import json
import math
import os
import sys
import uuid
from pathlib import Path
from typing import TypedDict, cast

from oncemore import ApiError, Backend
from oncemore.protocol import MatchItem, MatchResult, MatchSeat

FLOORS = [("The cellar", 1), ("The flooded hall", 2), ("The crypt", 3)]
# The dungeon's own characters. The pack gives each its looks, its attack and whatever is left out here.
BUILDS: list[MatchSeat] = [
    {"hero": "Warden", "maxhp": 480, "maxsp": 80, "stats": {"strength": 24}, "spells": ["Cleave", "Sonic Punch"]},
    {"hero": "Lamplighter", "maxhp": 400, "maxsp": 200, "stats": {"wisdom": 24}, "spells": ["Media", "Magaru"]},
    {"hero": "Stargazer", "maxhp": 360, "maxsp": 200, "stats": {"intelligence": 25}, "spells": ["Maragi", "Mabufu"]},
    {"hero": "Merchant", "maxhp": 420, "maxsp": 150, "stats": {"luck": 5}, "spells": ["Mazio", "Glimmer"]},
]
HP_FOR_A_FLOOR = 20


class Game(TypedDict):
    id: str
    floor: int
    alive: bool
    seats: list[MatchSeat]
    bag: list[MatchItem]


def new_game(name: str) -> Game:
    seats = [build.copy() for build in BUILDS]
    for seat in seats:
        seat["level"] = 6
    seats[0]["player"], seats[0]["name"] = "player-1", name
    for seat in seats[1:]:
        seat["bot"], seat["commander"] = True, 0
    return {"id": uuid.uuid4().hex, "floor": 0, "alive": True, "seats": seats, "bag": [{"item": "Tonic", "count": 3}]}


def take_result(game: Game, result: MatchResult) -> None:
    """A result's seats repeat their builds, so they are the party for the next floor."""
    game["floor"] += 1
    game["alive"] = result["outcome"] == "victory"
    game["seats"], game["bag"] = cast(list[MatchSeat], result["seats"]), result["bag"]
    for seat in game["seats"]:
        if game["alive"] and seat["hp"] and "maxhp" in seat:
            seat["maxhp"] += HP_FOR_A_FLOOR


def save(game: Game, path: Path) -> None:
    draft = path.with_suffix(".tmp")
    with draft.open("w") as file:
        json.dump(game, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def match_of(game: Game, floor: int) -> str:
    """The id follows from the save, so after a restart the same call finds the same match."""
    return f"{game['id']}-{floor}"


async def fight(backend: Backend, game: Game, auto: bool) -> MatchResult:
    place, powerlevel = FLOORS[game["floor"]]
    id = match_of(game, game["floor"])
    match = await backend.create_match(id, {"powerlevel": powerlevel, "seats": game["seats"], "bag": game["bag"]})
    print(f"{place}. Open this in a browser, or give it to oncemore play:\n  {match['seats'][0]['link']}", flush=True)
    return await (backend.finish_match(id) if auto else backend.wait_for_result(id))


async def crawl(backend: Backend, path: Path, name: str, auto: bool) -> None:
    game: Game = json.loads(path.read_text()) if path.exists() else new_game(name)
    save(game, path)
    while True:
        # A result is deleted only once the save holds it, so a crash in between loses nothing.
        if game["floor"]:
            await backend.delete_match(match_of(game, game["floor"] - 1))
        if not game["alive"] or game["floor"] == len(FLOORS):
            break
        result = await fight(backend, game, auto)
        take_result(game, result)
        save(game, path)
        party = ", ".join("{name} (level {level}, {hp} HP)".format_map(seat) for seat in game["seats"])
        print(f"{result['outcome'].capitalize()} in round {result['rounds']}: {party}", flush=True)
    print("You climb out into daylight." if game["alive"] else "The dungeon keeps you.")
    print(f"Delete {path} to start again.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="The token comes from ONCEMORE_API_TOKEN.")
    parser.add_argument("--server", default="http://127.0.0.1:7411")
    parser.add_argument("--save", type=Path, default=Path("dungeon.json"), help="where the party is kept")
    parser.add_argument("--name", default="Ada")
    parser.add_argument("--auto", action="store_true", help="let bots play for you")
    options = parser.parse_args()
    token = os.environ.get("ONCEMORE_API_TOKEN") or sys.exit("Set ONCEMORE_API_TOKEN to the server's token.")
    print(f"Calling {options.server}, for as long as it takes to answer.", file=sys.stderr)
    try:
        asyncio.run(crawl(Backend(options.server, token, patience=math.inf), options.save, options.name, options.auto))
    except ApiError as error:
        sys.exit(f"{error.status} {error.code}: {error.message}")


if __name__ == "__main__":
    main()
