#!/usr/bin/env python3
"""A dungeon crawler that keeps its own party and lets Oncemore run its battles.

Each floor is a match. HP, SP, levels and the bag go from one result into the next match. Stop it at
any moment and start it again: it goes on where it was. docs/backend.md explains the calls.
"""
import argparse
import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path

FLOORS = [("The cellar", 1), ("The flooded hall", 2), ("The crypt", 3)]

parser = argparse.ArgumentParser(description=__doc__, epilog="The token comes from ONCEMORE_API_TOKEN.")
parser.add_argument("--server", default="http://127.0.0.1:7411")
parser.add_argument("--save", type=Path, default=Path("dungeon.json"), help="where the party is kept")
parser.add_argument("--name", default="Ada")
parser.add_argument("--auto", action="store_true", help="let bots play your seat too")
options = parser.parse_args()
token = os.environ.get("ONCEMORE_API_TOKEN") or sys.exit("Set ONCEMORE_API_TOKEN to the server's token.")


def api(method, path, body=None):
    """Every call about a match may be repeated, so it is, until the server answers."""
    request = urllib.request.Request(f"{options.server}/api/v1{path}", body and json.dumps(body).encode(),
                                     {"Authorization": f"Bearer {token}"}, method=method)
    while True:
        try:
            with urllib.request.urlopen(request, timeout=70) as response:
                return json.loads(response.read() or "{}")
        except urllib.error.HTTPError as error:
            if error.code < 500:
                sys.exit(f"{method} {path}: {error.code} {error.read().decode()}")
        except (OSError, http.client.HTTPException) as error:
            print(f"Waiting for {options.server}: {error}", file=sys.stderr)
        time.sleep(1)


def save(game):
    draft = options.save.with_suffix(".tmp")
    with draft.open("w") as file:
        json.dump(game, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(options.save)


def new_game():
    companions = [{"bot": True, "hero": hero, "level": 6} for hero in ("Lamplighter", "Stargazer", "Merchant")]
    return {"id": uuid.uuid4().hex, "floor": 0, "alive": True, "bag": [{"item": "Tonic", "count": 3}],
            "seats": [{"player": "player-1", "name": options.name, "hero": "Warden", "level": 6}, *companions]}


def match_of(game, floor):
    """The id follows from the save, so after a restart the same PUT finds the same match."""
    return f"/matches/{game['id']}-{floor}"


def fight(game):
    place, powerlevel = FLOORS[game["floor"]]
    path = match_of(game, game["floor"])
    match = api("PUT", path, {"powerlevel": powerlevel, "seats": game["seats"], "bag": game["bag"]})
    print(f"{place}. Open this in a browser, or give it to oncemore play:\n  {match['seats'][0]['link']}", flush=True)
    if options.auto:
        match = api("POST", f"{path}/finish")
    while match["status"] != "finished":
        match = api("GET", f"{path}?wait=60")
    return match["result"]


game = json.loads(options.save.read_text()) if options.save.exists() else new_game()
save(game)
while True:
    # A result is deleted only once the save holds it, so a crash in between loses nothing.
    if game["floor"]:
        api("DELETE", match_of(game, game["floor"] - 1))
    if not game["alive"] or game["floor"] == len(FLOORS):
        break
    result = fight(game)
    game.update(floor=game["floor"] + 1, alive=result["outcome"] == "victory", seats=result["seats"], bag=result["bag"])
    save(game)
    party = ", ".join("{name} (level {level}, {hp} HP)".format(**seat) for seat in game["seats"])
    print(f"{result['outcome'].capitalize()} in round {result['rounds']}: {party}", flush=True)
print("You climb out into daylight." if game["alive"] else "The dungeon keeps you.", f"Delete {options.save} to start again.")
