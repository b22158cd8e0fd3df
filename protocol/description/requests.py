"""Every request: who may send it and when, its fields, its reply and an example."""
from .codes import (CHAT_MAX_CHARACTERS, DEFAULT_TURN_SECONDS, MAX_SHARED_STACKS, MAX_TURN_SECONDS,
                    PLAYER_NAME_MAX_CHARACTERS)
from .creatures import MAYBE_SEAT, SEAT, SHEET, SLOT
from .language import (FLAG, INDEX, NAME, TEXT, WHOLE, Either, ListOf, Request, Sender, Target, Text, When, Whole,
                       Words, field, optional)
from .matches import type_of
from .replies import HISTORY, LISTING, OFFER, PLACE, PLACE_AND_TOKEN, RECLAIM, SPECTATOR
from .state import DIFFICULTY, HASH

IN_CAMP = [When.IN_LOBBY, When.NO_MATCH]

ROOM = field("room", TEXT, "The room's code, in either case.")
HERO = optional("hero", NAME, "A hero of the pack. Without it, one that the fewest seats have is chosen.")
KEY = optional("key", Text(16, 64, may_be_blank=True),
               "A secret that the client makes once. It leads back to the client's seat in any room.")
NEWCOMER = [
    field("name", Text(1, PLAYER_NAME_MAX_CHARACTERS, check="field_check_player_name"),
          "The player's name."),
    HERO,
    KEY,
]
PASSWORD = optional("password", TEXT, "The server's password for new rooms, if it has one.")
LANGUAGE = optional("language", NAME, "The tag of a new room's language. The game's own is the default.")
YIELD = optional("yield", FLAG, "Fail with `seat_in_use` if another `instance` is playing the seat.")
OWN_SEAT = optional("seat", MAYBE_SEAT, "The sender's own by default, or one that the sender commands.", -1)
MANAGED_SEAT = optional(
    "seat", MAYBE_SEAT,
    "The sender's own by default. A commander may name its hero's, and the host any bot's.", -1)
STOP = optional("stop", Whole(0, 2**31 - 1), "A [guard](protocol.md#guards): the journey's `stop`.", 0)
OCCUPANT = optional("occupant", WHOLE, "A [guard](protocol.md#guards): the seat's `occupant`.")

CONNECTING = [
    Request("hello", "Asks what the server offers, and sets this connection's options. It is optional, and "
            "may be sent at any time. The heroes and fights in the reply are those for new rooms.",
            Sender.ANYONE,
            fields=[
                optional("patches", FLAG, "Whether broadcasts may come as [patches](protocol.md#patches)."),
                optional("news", FLAG, "Whether to send `news` messages."),
                optional("instance", Text(max=64, may_be_blank=True, check="field_check_instance"),
                         "Up to 64 bytes that one page or process sends on all of its connections."),
            ],
            reply=[
                field("protocol", Whole(1), "The protocol's version, which is 1."),
                field("version", TEXT, "The server's version."),
                field("password", FLAG, "Whether a new room needs a password."),
                field("patches", FLAG, "Whether this connection gets patches."),
                field("watch", FLAG, "Whether the server runs with `--watch`."),
                field("title", TEXT, "The game's title."),
                field("tagline", TEXT, 'The line under the title, or `""`.'),
                field("language", TEXT, "The tag of the game's default language."),
                field("languages", ListOf(TEXT), "The tags of all its languages."),
                *OFFER,
            ],
            example={"patches": True, "news": True},
            repeatable=True),
    Request("ping", "Does nothing but get its reply.", Sender.ANYONE,
            repeatable=True),
]

FINDING_A_ROOM = [
    Request("room.list", "Lists the public rooms that someone is in.", Sender.ANYONE,
            fields=[optional("page", Whole(0, 1000000), "Which 50 rooms to list.", 0)],
            reply=[field("rooms", ListOf(LISTING), "The rooms."),
                   field("more", FLAG, "Whether another page follows.")],
            repeatable=True),
    Request("room.peek", "Describes any one room without entering it.", Sender.ANYONE,
            fields=[ROOM],
            reply=[field("listing", LISTING, "The room.")],
            example={"room": "7V6QPQ"},
            repeatable=True),
    Request("room.create", "Makes a room. The sender takes its first seat, and is its host and owner.",
            Sender.OUTSIDER,
            fields=[
                *NEWCOMER, PASSWORD, LANGUAGE,
                optional("public", FLAG, "Whether `room.list` and quick join find the room."),
                optional("turnseconds", Whole(0, MAX_TURN_SECONDS),
                         "The time for a turn or a vote, or 0 for no limit.", DEFAULT_TURN_SECONDS),
                optional("seed", TEXT, "In [test mode](protocol.md#test-mode), fixes all chance."),
                optional("clock", Words(["manual"]), "In test mode, leaves the clock to `test.advance`."),
            ],
            reply=PLACE_AND_TOKEN,
            example={"name": "Ada", "hero": "Warden"}),
    Request("room.join", "Takes a seat in a room, or watches it.", Sender.OUTSIDER,
            fields=[ROOM, *NEWCOMER, optional("spectate", FLAG, "Whether to watch without a seat."), YIELD],
            reply=PLACE_AND_TOKEN,
            example={"room": "7V6QPQ", "name": "Grace"},
            repeatable=True),
    Request("room.quickjoin", "Joins a public room that has a seat, or else makes one.", Sender.OUTSIDER,
            fields=[*NEWCOMER, PASSWORD, LANGUAGE],
            reply=PLACE_AND_TOKEN,
            example={"name": "Grace"}),
    Request("room.resume", "Takes back the seat that a token belongs to. A connection that had the seat "
            "is closed with `replaced`.", Sender.OUTSIDER,
            fields=[ROOM, field("token", TEXT, "The token that came with the seat."), KEY, YIELD,
                    optional("seat", MAYBE_SEAT, "If given, it must be the token's.", -1)],
            reply=PLACE,
            example={"room": "7V6QPQ", "token": "371c9e0b5d2a48f6a1c07b3e9d54f812"},
            repeatable=True),
]

IN_A_ROOM = [
    Request("state.get", "Sends the state again, to the sender alone and with empty `turns`.",
            Sender.MEMBER,
            repeatable=True),
    Request("room.pack", "Asks what this room's pack offers.", Sender.MEMBER,
            reply=[field("hash", HASH, "The pack's hash."),
                   field("current", FLAG, "False if the room is kept on an older pack than the server's."),
                   *OFFER],
            repeatable=True),
    Request("room.chat", "Says something to the room.", Sender.MEMBER,
            fields=[field("text", Text(1, CHAT_MAX_CHARACTERS, check="field_check_printable"),
                          "The line, without control characters.")],
            example={"text": "Go for the bat!"}),
    Request("room.history", "Asks what has happened lately. The battles are stored, and the rest goes back "
            "to when the server loaded the room.", Sender.MEMBER,
            reply=HISTORY,
            repeatable=True),
    Request("room.spectators", "Asks who is watching.", Sender.MEMBER,
            reply=[field("spectators", ListOf(SPECTATOR), "The spectators.")],
            repeatable=True),
    Request("room.sit", "Gives a spectator a seat.", Sender.MEMBER, [When.NO_MATCH],
            fields=[HERO],
            reply=PLACE_AND_TOKEN,
            example={"hero": "Falconer"}),
    Request("room.leave", "Gives the seat up for good and voids its token. The room is deleted when its "
            "last player leaves.", Sender.MEMBER,
            fields=[optional("last", FLAG,
                             "A [guard](protocol.md#guards): whether leaving will delete the room.")]),
    Request("room.command", "Takes command of a bot's hero, or hands it back. The host may hand back "
            "anyone's. A player's seat, or one that another player commands, is `not_allowed`.",
            Sender.PLAYER,
            fields=[optional("seat", MAYBE_SEAT,
                             "The bot's seat. Without it, the sender takes every bot that nobody commands, "
                             "or hands back all of its own.", -1),
                    field("on", FLAG, "True to take command, and false to hand it back."),
                    OCCUPANT],
            example={"seat": 2, "on": True},
            repeatable=True),
]

HEROES = [
    Request("hero.sheet", "Asks for a hero's figures. It changes nothing.", Sender.MEMBER,
            fields=[optional("item", NAME, "An item to try on."),
                    optional("seat", MAYBE_SEAT, "Any taken seat. The sender's own is the default.", -1)],
            reply=[field("sheet", SHEET, "The hero."),
                   field("reclaims", ListOf(RECLAIM), "What other seats would lose if this hero went.")],
            example={"seat": 1},
            repeatable=True),
    Request("hero.pick", "Changes a seat's hero. The seat keeps its level and XP.",
            Sender.PLAYER, [*IN_CAMP, When.NO_JOURNEY],
            fields=[field("hero", TEXT, "A hero of the pack."), MANAGED_SEAT, OCCUPANT,
                    optional("reclaim", FLAG,
                             "A [guard](protocol.md#guards): if false, the change is refused when it would "
                             "take gear off another seat.")],
            example={"hero": "Stargazer"}),
    Request("hero.equip", "Wears an item from the bag. What it displaces goes into the bag.",
            Sender.PLAYER, IN_CAMP,
            fields=[field("item", TEXT, "The item's name."), MANAGED_SEAT, OCCUPANT],
            example={"item": "Leather Cap"}),
    Request("hero.unequip", "Puts a worn item in the bag.", Sender.PLAYER, IN_CAMP,
            fields=[MANAGED_SEAT, field("slot", SLOT, "The slot to empty."), OCCUPANT],
            example={"slot": "weapon"}),
    Request("hero.outfit", "Puts on the best gear in the bag, as the bots value it.", Sender.PLAYER, IN_CAMP,
            fields=[MANAGED_SEAT, OCCUPANT]),
    Request("hero.auto", "Lets the bot play a seat until this is turned off. For the sender's own seat, it "
            "covers the heroes that the sender commands too.", Sender.PLAYER,
            fields=[field("on", FLAG, "Whether the bot plays."), OWN_SEAT,
                    optional("paced", FLAG,
                             "If true, turns still wait, and the client sends the action `auto` for each at "
                             "its own pace.")],
            example={"on": True},
            repeatable=True),
]

BATTLES = [
    Request("battle.start", "Starts a battle.", Sender.HOST, [When.UNPAUSED, *IN_CAMP, When.NO_JOURNEY],
            fields=[optional("powerlevel", INDEX, "Fight a random encounter of this powerlevel.", -1),
                    optional("enemies", ListOf(TEXT, 8), "Fight these creatures."),
                    optional("encounter", NAME, "Fight the encounter of this name.")],
            either=Either(["powerlevel", "enemies", "encounter"]),
            example={"enemies": ["Puddle Slime", "Belfry Bat"]}),
    Request("battle.act", "Makes the open hero's [choice](protocol.md#making-a-choice). Fields that the "
            "action has no use for are ignored.", Sender.PLAYER, [When.UNPAUSED, When.IN_BATTLE],
            fields=[
                optional("action",
                         Words(["spell", "attack", "item", "pass", "guard", "baton", "allout", "auto"],
                               c_type="input_kind",
                               c_values=["INPUT_SPELL", "INPUT_ATTACK", "INPUT_ITEM", "INPUT_PASS",
                                         "INPUT_GUARD", "INPUT_BATON", "INPUT_ALL_OUT", "INPUT_AI"]),
                         "The kind of move. With `auto`, the bot makes this one choice.", "spell"),
                optional("spellindex", INDEX, "The spell's index.", -1, for_action="spell"),
                optional("spellname", NAME, "The spell's name.", for_action="spell"),
                field("item", TEXT, "The item's name.", for_action="item"),
                optional("targetindex", Target(),
                         "A participant's index or name. It can be left out if only one is possible."),
                optional("turn", WHOLE,
                         "The battle's `turn`. The choice then applies to that turn or not at all."),
                optional("seat", MAYBE_SEAT, "The seat whose turn this must be.", -1),
            ],
            either=Either(["spellindex", "spellname"], for_action="spell"),
            example={"spellname": "Zio", "targetindex": "Puddle Slime", "turn": 1},
            repeatable=True),
    Request("battle.retreat", "Makes every hero flee, which is a defeat.",
            Sender.HOST, [When.UNPAUSED, When.IN_BATTLE],
            fields=[optional("seedhash", NAME, "A [guard](protocol.md#guards): the battle's `seedhash`.")]),
    Request("battle.restart", "Under `serve --watch`, starts the current or last fight again on the newest "
            "pack, with the same seed and party.", Sender.HOST, [When.NO_MATCH]),
    Request("dice.roll", "Adds a [Dice](rules.md) stack, on anyone's turn or between battles.",
            Sender.PLAYER, [When.UNPAUSED],
            fields=[OWN_SEAT]),
    Request("dice.share", "Gives Dice stacks to an ally.", Sender.PLAYER, [When.UNPAUSED],
            fields=[optional("targetindex", Target(),
                             "A participant's index or name. Between battles it is a seat or a "
                             "player's name."),
                    field("stacks", Whole(1, MAX_SHARED_STACKS), "How many to give."),
                    OWN_SEAT],
            example={"targetindex": "Grace", "stacks": 1}),
]

JOURNEYS = [
    Request("journey.start", "Starts a [journey](protocol.md#journeys).",
            Sender.HOST, [When.UNPAUSED, *IN_CAMP, When.NO_JOURNEY],
            fields=[field("journey", TEXT, "The journey's name."),
                    optional("difficulty", DIFFICULTY, "How hard it is.", "normal")],
            example={"journey": "The Long Road", "difficulty": "story"}),
    Request("journey.vote", "Votes on where to go. A vote can be changed until all are in.",
            Sender.PLAYER, [When.UNPAUSED],
            fields=[field("choice", INDEX, "An index into the journey's `choices`."), STOP],
            example={"choice": 0, "stop": 1},
            repeatable=True),
    Request("journey.abandon", "Ends the journey as a defeat.", Sender.HOST, [When.UNPAUSED, When.IN_LOBBY],
            fields=[STOP]),
]

HOSTING = [
    Request("room.plan", "Shows everyone the coming fight.", Sender.HOST,
            fields=[optional("powerlevel", INDEX, "Its powerlevel, or -1 for none.", -1),
                    optional("encounter", NAME, "Its name.")],
            either=Either(["powerlevel", "encounter"]),
            example={"powerlevel": 2},
            repeatable=True),
    Request("room.addbot", "Seats a bot, which is named after its hero.", Sender.HOST, [When.NO_MATCH],
            fields=[HERO],
            reply=[field("seat", SEAT, "The bot's seat.")],
            example={"hero": "Nightjar"}),
    Request("room.kick", "Removes a player or a spectator, or between battles a bot.",
            Sender.HOST, [When.NO_MATCH],
            fields=[
                optional("ban", FLAG,
                         "Whether to keep their key and address from joining or watching again. Seats "
                         "that are already held from that address stay."),
                optional("spectator", WHOLE, "An `id` from `room.spectators`.", -1),
                optional("seat", MAYBE_SEAT, "The seat to empty.", -1),
                OCCUPANT,
            ],
            either=Either(["seat", "spectator"], exclusive=True),
            example={"seat": 1, "ban": True}),
    Request("room.unban", "Lifts all of the room's bans.", Sender.HOST),
    Request("room.reseat", "Voids the token and key of a player who is away, and makes a new token to pass "
            "on to them.", Sender.HOST, [When.NO_MATCH],
            fields=[field("seat", SEAT, "Their seat."), OCCUPANT],
            reply=PLACE_AND_TOKEN,
            example={"seat": 1}),
    Request("room.lock", "Refuses newcomers, spectators included.", Sender.HOST,
            fields=[field("on", FLAG, "Whether the room is locked.")],
            example={"on": True},
            repeatable=True),
    Request("room.public", "Lists the room for everyone, or stops listing it.", Sender.HOST, [When.NO_MATCH],
            fields=[field("on", FLAG, "Whether `room.list` and quick join find the room.")],
            example={"on": True},
            repeatable=True),
    Request("room.language", "Changes the language in which the server writes the room's sentences.",
            Sender.HOST,
            fields=[field("language", TEXT, "A language's tag.")],
            example={"language": "es"},
            repeatable=True),
    Request("room.pause", "Stops the room's clock and its play. Only the host may do so, unless the host "
            "is away.", Sender.PLAYER,
            fields=[field("on", FLAG, "Whether the room is paused.")],
            example={"on": True},
            repeatable=True),
    Request("room.host", "Makes an online player the host. The host may name anyone, and the owner may name "
            "itself. From the room's `claimat` on, any player may name itself.", Sender.PLAYER,
            fields=[field("seat", SEAT, "The new host's seat."), OCCUPANT],
            example={"seat": 1}),
]

TESTING = [
    Request("test.party", "Sets up the party as a [match](backend.md) does.",
            Sender.MEMBER, [When.TEST_MODE, *IN_CAMP],
            fields=[field("seats", type_of("MatchBody", "seats"),
                          "They apply to the taken seats in order. Further entries with `bot` take free "
                          "seats."),
                    optional("bag", type_of("MatchBody", "bag"), "Replaces the party's bag.")],
            example={"seats": [{"hero": "Warden", "level": 9, "hp": 1}]}),
    Request("test.advance", "Moves a manual clock, and fires each timer on the way.",
            Sender.MEMBER, [When.TEST_MODE],
            fields=[field("ms", Whole(0, 10**12), "How far to move it, in milliseconds.")],
            example={"ms": 90000}),
]

SECTIONS = {
    "Connecting": CONNECTING,
    "Finding a room": FINDING_A_ROOM,
    "In a room": IN_A_ROOM,
    "Heroes": HEROES,
    "Battles": BATTLES,
    "Journeys": JOURNEYS,
    "Hosting": HOSTING,
    "Testing": TESTING,
}
REQUESTS = [request for section in SECTIONS.values() for request in section]
