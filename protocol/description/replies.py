"""The larger parts of replies."""
from .creatures import MAYBE_SEAT, SEAT
from .language import COUNT, FLAG, MAYBE_COUNT, TEXT, ListOf, Record, Text, Whole, Words, field, optional
from .messages import CHAT, NEWS
from .state import LOOT, PHASE, ROOM_CODE

PLACE = [
    field("room", ROOM_CODE, "The room's code."),
    field("seat", MAYBE_SEAT, "The seat, or -1 for a spectator."),
]
PLACE_AND_TOKEN = [*PLACE, field("token", Text(min=1), "The secret that `room.resume` needs.")]

OFFER = [
    field("pack", TEXT, "The pack's name."),
    field("powerlevels", ListOf(COUNT), "The powerlevels that it has encounters for."),
    field("encounters", ListOf(Record("EncounterOffer", "An encounter that a host can choose.", [
        field("name", TEXT, "Its name."),
        field("powerlevel", MAYBE_COUNT, "Its powerlevel."),
        field("foes", ListOf(TEXT), "Its creatures."),
    ])), "Its encounters, as far as they fit. `/catalog.json` has them all."),
    field("heroes", ListOf(Record("Hero", "A hero that a player can pick.", [
        field("name", TEXT, "Its name."),
        field("description", TEXT, "What it is like."),
        field("spells", ListOf(TEXT), "The spells that it starts with."),
    ])), "Its heroes."),
    field("journeys", ListOf(Record("JourneyOffer", "A journey that a host can start.", [
        field("name", TEXT, "Its name."),
        field("description", TEXT, "What it is about."),
        field("level", COUNT, "The level that it is meant for."),
        field("stops", COUNT, "How many stops it has."),
    ])), "Its journeys."),
]

LISTING = Record("Listing", "A room, seen from outside.", [
    field("code", ROOM_CODE, "Its code."),
    field("host", TEXT, "The host's name."),
    field("players", Whole(0, 4), "How many players it has."),
    field("open", FLAG, "Whether a seat can be had."),
    field("locked", FLAG, "Whether it refuses newcomers."),
    field("match", FLAG, "Whether it is a backend's match."),
    field("finished", FLAG, "Whether it is a match that is over."),
    field("phase", PHASE, "Whether a battle is running."),
    field("level", COUNT, "The party's level."),
    field("address", TEXT, 'The node that has it, or `""` for this one.'),
])

SPECTATOR = Record("Spectator", "Someone who watches a room.", [
    field("id", COUNT, "The number by which `room.kick` names them."),
    field("name", TEXT, "Their name."),
])

RECLAIM = Record("Reclaim", "A hero's starting item that another seat wears.", [
    field("item", TEXT, "The item's name."),
    field("seat", SEAT, "The seat that wears it."),
])

HISTORY = [
    field("chat", ListOf(Record("ChatLine", "An earlier line of chat.", CHAT)),
          "The last 50 lines, less the oldest if they would not fit."),
    field("log", ListOf(TEXT), "The last 30 blurbs."),
    field("seen", COUNT, "How many of the last lines of `log` this connection was already sent in `turns`."),
    field("news", ListOf(Record("NewsItem", "An earlier piece of news.", [
        *NEWS,
        field("after", COUNT, "How many of the reply's lines of chat came before it."),
    ])), "The last 20 pieces of news, or as many as fit in 6 kB."),
    field("battles", ListOf(Record("FinishedBattle", "A battle that the room has fought.", [
        field("replay", TEXT, "The id of its replay."),
        field("encounter", TEXT, 'The encounter\'s name, or `""`.'),
        field("powerlevel", MAYBE_COUNT, "Its powerlevel, or -1."),
        field("outcome", Words(["victory", "defeat", "draw"]), "How it ended."),
        optional("xp", COUNT, "The XP that it gave, for the three newest."),
        optional("money", COUNT, "The money that it gave, for the three newest."),
        optional("loot", LOOT, "The items that it gave, for the three newest."),
    ])), "The last 20 battles, newest first."),
]
