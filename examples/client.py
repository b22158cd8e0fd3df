#!/usr/bin/env python3
"""client.py [HOST [PORT [CODE]]]: fights one battle beside three bots, or joins the room CODE."""
import asyncio
import sys

import oncemore
from oncemore.protocol import Battle, Option


def ask(battle: Battle) -> tuple[Option, int | None]:
    moves: list[tuple[Option, int | None]] = []
    for option in battle["options"]:
        if not option["blocked"]:
            moves += [(option, target) for target in option["targets"]] if option["targets"] else [(option, None)]
    for number, (option, target) in enumerate(moves):
        aim = "" if target is None else "on {name} ({hp} HP)".format_map(battle["participants"][target])
        print(f"  {number}: {option['name']} {aim}")
    print("Your move [0]:", flush=True)
    typed = sys.stdin.readline().strip()
    return moves[int(typed) if typed.isdecimal() and int(typed) < len(moves) else 0]


async def play(host: str = "127.0.0.1", port: str = "7411", room: str = "") -> None:
    async with oncemore.connect(f"{host}:{port}") as client:
        place = await (client.room_join(room=room, name="Python") if room else client.room_create(name="Python"))
        print("Room", place["room"], flush=True)
        if not room:
            for _ in range(3):
                await client.room_addbot()
            await client.battle_start(powerlevel=1)
        async for update in client.updates():
            if update.missed:
                print("(Some moves were missed.)")
            for shot in update.shots:
                print(*(action["blurb"] for action in shot))
            if update.battle and update.battle["outcome"]:
                print("Outcome:", update.battle["outcome"])
                break
            if update.battle and update.my_turn:
                # In a thread, so that the client goes on answering the server while you think.
                await update.choose(*await asyncio.to_thread(ask, update.battle))
        await client.room_leave()


try:
    asyncio.run(play(*sys.argv[1:4]))
except oncemore.RequestError as error:
    sys.exit(error.message)
