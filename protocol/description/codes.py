"""Error codes, reasons for hanging up, and the limits that the protocol promises."""
from typing import NamedTuple

PLAYER_NAME_MAX_CHARACTERS = 24
CHAT_MAX_CHARACTERS = 500
DEFAULT_TURN_SECONDS = 90
MAX_TURN_SECONDS = 7 * 24 * 3600
MAX_SHARED_STACKS = 20

# Those that C code needs too.
LIMITS = {
    "PLAYER_NAME_MAX_CHARACTERS": PLAYER_NAME_MAX_CHARACTERS,
    "CHAT_MAX_CHARACTERS": CHAT_MAX_CHARACTERS,
    "DEFAULT_TURN_SECONDS": DEFAULT_TURN_SECONDS,
    "MAX_TURN_SECONDS": MAX_TURN_SECONDS,
    "MAX_SHARED_STACKS": MAX_SHARED_STACKS,
}


class Error(NamedTuple):
    code: str
    message: str  # what the server says, unless the handler explains more
    cause: str


ERRORS = [
    Error("bad_json", "The request is not JSON.",
          "The request is not strict JSON in UTF-8, repeats a key or is nested too deeply."),
    Error("bad_request", "The request is malformed.",
          "A field is missing, of the wrong type or out of range. The message names it."),
    Error("unknown_type", "The server knows no request of this type.",
          "There is no such request."),
    Error("rate_limited", "Too many requests; slow down.",
          "The connection or its address has used up a budget. Try again later."),
    Error("server_full", "The server has no space for another room.",
          "The server cannot hold another room."),
    Error("wrong_password", "Creating a room here needs the server's password.",
          "The server has a password for new rooms, and this is not it."),
    Error("no_such_room", "No room has this code.",
          "No room has that code."),
    Error("room_full", "Every seat is taken.",
          "The room has no free seat, or no space for another spectator."),
    Error("room_locked", "The host has locked the room.",
          "The room is locked, or is a match."),
    Error("bad_token", "This token holds no seat in the room.",
          "The token holds no seat in that room."),
    Error("not_in_room", "Create or join a room first.",
          "The request needs a room, and the sender is in none."),
    Error("already_in_room", "Leave your room first.",
          "The sender must leave its room first."),
    Error("not_seated", "Spectators cannot do this.",
          "The sender is a spectator."),
    Error("not_host", "Only the host can do this.",
          "The sender is not the host."),
    Error("paused", "The game is paused.",
          "The room is paused."),
    Error("wrong_phase", "No battle is running.",
          "The request needs a battle, or cannot be made in one or on a journey. A hero who is out of the"
          " battle also gets it for Dice."),
    Error("stale_turn", "That turn is not the current one.",
          "The request's guard, such as `turn` or `stop`, is no longer true."),
    Error("not_your_turn", "It is not your turn.",
          "The open participant is not the sender's to play."),
    Error("no_such_hero", "The pack has no such hero.",
          "The room's pack has no such hero."),
    Error("no_such_encounter", "The pack has no encounter of this powerlevel.",
          "The room's pack has no such powerlevel, encounter or foe."),
    Error("no_such_spell", "Your hero cannot cast that spell.",
          "The spell is unknown, passive or not learned yet."),
    Error("no_such_item", "There is no such item to use that way.",
          "The item is not in the bag or cannot be used that way, or the slot is empty."),
    Error("bad_target", "That needs a target that it can reach.",
          "The action cannot reach that target, or one had to be named."),
    Error("cannot_pay", "Your hero cannot pay the cost.",
          "The hero has too little SP, HP or stamina."),
    Error("no_dice", "Your hero has no Dice for that.",
          "The hero has no Dice, or lacks the tier for sharing them."),
    Error("cooldown", "The Dice are not ready yet.",
          "It is too soon after the last cast or roll, or this turn's rolls are used up."),
    Error("dice_full", "No more stacks can be held.",
          "The holder has as many stacks as it can."),
    Error("test_mode_only", "This needs a server started with --test-mode.",
          "The server was not started with `--test-mode`."),
    Error("storage_failed", "The server's store failed, so nothing has changed.",
          "The change could not be stored, so it was not made. Try again later."),
    Error("moved", "Another node hosts the room; repeat the request at its address.",
          "Another node of the cluster has the room. Repeat the request at `address`."),
    Error("bag_full", "The bag has no space for that.",
          "The bag cannot take another item."),
    Error("hands_full", "A two-handed weapon leaves no hand free.",
          "A two-handed weapon leaves no hand for an offhand item."),
    Error("not_allowed", "That is not yours to decide.",
          "The seat or the room is not the sender's to decide on, such as another player's hero, a "
          "protected owner or a match."),
    Error("banned", "The host has banned you from this room.",
          "The room bans this key or address."),
    Error("seat_in_use", "Your seat is being played somewhere else.",
          "The request had `yield`, and the seat is being played elsewhere."),
    Error("not_usable", "That cannot be used now.",
          "A script or the rules of a team move forbid it now."),
    Error("no_such_journey", "The pack has no such journey.",
          "The room's pack has no such journey."),
]


class Bye(NamedTuple):
    reason: str
    close_code: int  # of a WebSocket
    is_final: bool  # a client should not reconnect
    cause: str


BYES = [
    Bye("shutdown", 1001, False, "The server is stopping."),
    Bye("moved", 1000, False, "This node no longer has the room."),
    Bye("server_full", 1013, False, "The server or the address has too many connections."),
    Bye("too_slow", 1008, False, "The client fell too far behind in reading."),
    Bye("idle", 1000, False, "The client sent nothing for too long, outside a room."),
    Bye("too_large", 1009, False, "A request was too large."),
    Bye("replaced", 1000, True, "Another connection took the seat."),
    Bye("kicked", 1000, True, "The host removed the client."),
    Bye("room_closed", 1000, True, "The last player left, or the operator closed the room."),
    Bye("banned", 1008, True, "The operator banned the address."),
]
