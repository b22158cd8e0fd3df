#!/usr/bin/env python3
"""client.py [HOST [PORT [CODE]]]: fights one battle beside three bots, or joins the room CODE."""
import json
import socket
import sys

host, port, code = (sys.argv[1:] + ["127.0.0.1", "7411", ""][len(sys.argv) - 1:])[:3]
stream = socket.create_connection((host, int(port))).makefile("rw", encoding="utf-8")


def send(kind, **fields):
    print(json.dumps({"type": kind, **fields}), file=stream, flush=True)


def choose(battle):
    moves = [(option, target) for option in battle["options"] if not option["blocked"]
             for target in option["targets"] or [None]]
    for number, (option, target) in enumerate(moves):
        aim = "" if target is None else "on {name} ({hp} HP)".format(**battle["participants"][target])
        print(f"  {number}: {option['name']} {aim}")
    print("Your move [0]:", flush=True)
    typed = sys.stdin.readline().strip()
    option, target = moves[int(typed) if typed.isdecimal() and int(typed) < len(moves) else 0]
    send("battle.act", action=option["action"], spellindex=option["spellindex"],
         item=option.get("item"), targetindex=target, turn=battle["turn"])


send("room.join" if code else "room.create", name="Python", room=code or None)
seat = battle = answered = None
for message in map(json.loads, stream):
    if message["type"] == "state" and (battle := message["state"].get("battle")):
        for shot in battle["turns"]:
            print(*(action["blurb"] for action in shot))
        if battle["outcome"]:
            print("Outcome:", battle["outcome"])
            send("room.leave")
            sys.exit()
    elif message["type"] == "error" and message["code"] != "stale_turn":
        sys.exit(message["message"])
    elif "token" in message:
        seat = message["seat"]
        print("Room", message["room"], flush=True)
        if not code:
            for _ in range(3):
                send("room.addbot")
            send("battle.start", powerlevel=1)
    if battle and battle["waiting"] and battle["turn"] != answered:
        if battle["participants"][battle["open"]]["seat"] == seat:
            answered = battle["turn"]
            choose(battle)
sys.exit("The server closed the connection.")
