"""The state that everyone in a room is sent after each change."""
from .actions import ACTION
from .creatures import DICE, DICE_TIER, EQUIPMENT, INDICES, MAYBE_SEAT, OPTION, PARTICIPANT, SEAT, SLOT
from .language import COUNT, FLAG, MAYBE_COUNT, TEXT, ListOf, Record, Text, Whole, Words, field, optional

ROOM_CODE = Text(pattern="^[0-9A-Z]{6}$")
HASH = Text(pattern="^[0-9a-f]{64}$")
PHASE = Words(["lobby", "battle"], "Phase")
DIFFICULTY = Words(["story", "normal", "hard"], "Difficulty", "journey_difficulty",
                   ["DIFFICULTY_STORY", "DIFFICULTY_NORMAL", "DIFFICULTY_HARD"])
STOP_KIND = Words(["fight", "elite", "boss", "rest", "treasure", "boon"], "StopKind")

ATTEMPT = Record("Attempt", "A journey at one difficulty.", [
    field("name", TEXT, "The journey's name."),
    field("difficulty", DIFFICULTY, "The difficulty."),
])

VITALS = [
    field("hp", COUNT, "Its HP."),
    field("maxhp", COUNT, "The most HP that it can have."),
    field("sp", COUNT, "Its SP."),
    field("maxsp", COUNT, "The most SP that it can have."),
]

SEAT_RECORD = Record("Seat", "A place in the party.", [
    field("seat", SEAT, "Its number."),
    field("name", TEXT, "The name of its player or bot."),
    field("hero", TEXT, "Its hero."),
    field("level", COUNT, "The hero's level."),
    field("xp", COUNT, "The XP gained towards the next level."),
    field("xpnext", COUNT, "What the next level costs, or 0 at the top."),
    field("presence", Words(["online", "away", "bot"]), "Who holds it."),
    field("commander", MAYBE_SEAT, "The seat of the player who commands this bot's hero, or -1."),
    field("occupant", COUNT, "Changes whenever someone else takes the seat. Requests use it as a guard."),
    field("auto", FLAG, "Whether its player has let the bot play."),
    field("paced", FLAG, "Whether that Auto waits for the client to ask for each move."),
    field("equipment", EQUIPMENT, "What the hero wears."),
    optional("dice", DICE, "Its Dice, between battles."),
    optional("vitals", Record("Vitals", "The HP and SP with which a hero enters a match.", VITALS),
             "Present in a match until its battle starts."),
])

ROOM = Record("Room", "A room and its party. Times are milliseconds on the room's clock.", [
    field("code", ROOM_CODE, "The code by which others join."),
    field("phase", PHASE, "Whether a battle is running."),
    field("now", COUNT, "The room's clock."),
    field("public", FLAG, "Whether `room.list` and quick join find it."),
    field("paused", FLAG, "Whether its clock is stopped."),
    field("locked", FLAG, "Whether it refuses newcomers."),
    field("turnseconds", COUNT, "The time for a turn or a vote, or 0 for no limit."),
    field("language", TEXT, "The tag of the language in which the server writes sentences."),
    field("host", MAYBE_SEAT, "The host's seat."),
    field("owner", MAYBE_SEAT, "The owner's seat."),
    field("claimat", MAYBE_COUNT,
          "The time from which any player may take the host's role. That is 120 s after the host got "
          "the role or last changed something, or after a battle ended. It is -1 in a battle or a match."),
    field("bans", COUNT, "How many bans it has."),
    field("level", COUNT, "The level of the highest hero at the last victory, or 1 before any."),
    field("money", COUNT, "The money that the party has won."),
    field("cleared", ListOf(ATTEMPT), "Each journey that the party has won, at its hardest."),
    field("match", FLAG, "Whether it is a [backend's match](backend.md)."),
    field("startat", MAYBE_COUNT, "The time at which a match starts without its missing players, or -1."),
    field("returnurl", TEXT, 'The address to offer when a match is over or called off, or `""`.'),
    field("spectators", COUNT,
          "How many are watching. Past a burst of 8, their comings and goings are broadcast four times "
          "a second."),
    field("suggested", MAYBE_COUNT, "The powerlevel that suits the party."),
    field("planned", MAYBE_COUNT, "The powerlevel that the host has chosen, or -1."),
    field("plannedencounter", TEXT, 'The encounter that the host has chosen by name, or `""`.'),
    field("plannedfoes", ListOf(TEXT), "The creatures that it would send against this party."),
    field("difficulty", DIFFICULTY,
          "The difficulty to offer for a journey: `story` until the party has won one, then `normal`."),
    field("pack", Text(pattern="^[0-9a-f]{16}$"),
          "The start of its pack's hash. When it changes, send `room.pack`."),
    field("seats", ListOf(SEAT_RECORD, 4),
          "The taken seats only, so search for a `seat` and do not index by it."),
    field("bag", ListOf(Record("BagEntry", "One kind of item in the party's bag.", [
        field("item", TEXT, "The item's name."),
        field("count", Whole(1), "How many there are."),
        field("slot", Words(["", *SLOT.words]), 'Where it is worn, or `""`.'),
        field("description", TEXT, "What it does."),
    ])), "The items that the party shares."),
])

LOOT = ListOf(Record("Loot", "Items of one kind that were won.", [
    field("item", TEXT, "The item's name."),
    field("count", Whole(1), "How many."),
]))

REWARDS = Record("Rewards", "What a victory gave.", [
    field("xp", COUNT, "The XP for each hero."),
    field("money", COUNT, "The money."),
    field("loot", LOOT, "The items."),
    field("levelups", ListOf(Record("LevelUp", "A hero's rise in level.", [
        field("seat", SEAT, "The hero's seat."),
        field("name", TEXT, "Its player's name."),
        field("from", COUNT, "Its old level."),
        field("to", COUNT, "Its new level."),
        field("spells", ListOf(TEXT), "The spells that it learned."),
        field("dicetier", DICE_TIER, "Its new tier of Dice, or -1 if that is unchanged."),
    ])), "The heroes who rose."),
])

BATTLE = Record("Battle", "The room's current battle, or its last one.", [
    field("powerlevel", MAYBE_COUNT, "The encounter's powerlevel, or -1 if the host chose the foes."),
    field("encounter", TEXT, 'The encounter\'s name, or `""` if the host chose the foes.'),
    field("round", COUNT, "The round, counted from 1."),
    field("turn", COUNT, "Grows with every action and every new battle, but not with chat or Dice."),
    field("participants", ListOf(PARTICIPANT), "Everyone in the battle. An index holds until its end."),
    field("iparty", INDICES, "The participants who still fight for the party."),
    field("ienemy", INDICES, "The participants who still fight against it."),
    field("open", MAYBE_COUNT, "The participant whose turn it is."),
    field("order", INDICES, "The participants whose turns come next, starting with the open one. An "
          "index may repeat."),
    field("waiting", FLAG,
          "Whether a player must choose now. A long run of bots and foes arrives as several states in "
          "which this is false."),
    field("options", ListOf(OPTION),
          "The open hero's attack, spells, items and pass, in that order. It is empty unless `waiting`."),
    field("teamoptions", ListOf(OPTION), "The open hero's [team moves](rules.md), likewise."),
    field("turns", ListOf(ListOf(ACTION)),
          "The [shots](protocol.md#turns) since the previous broadcast, each a list of actions."),
    field("now", COUNT, "The room's clock."),
    field("deadline", MAYBE_COUNT, "The time at which the bot plays the open turn, or -1."),
    optional("coverat", COUNT, "Present if the bot will play it sooner, for a player who is away."),
    field("outcome", Words(["", "victory", "defeat", "draw"]), 'How it ended, or `""` while it runs.'),
    optional("rewards", REWARDS, "Present after a victory."),
    field("seedhash", HASH, "The BLAKE2b-256 of the battle's 32 seed bytes, in hex."),
    field("seed", Text(pattern="^([0-9a-f]{64})?$"), 'The seed in hex, or `""` until the end.'),
    field("replay", TEXT, 'The id of its [replay](replays.md), or `""` until the end.'),
])

TALLY = Record("Tally", "What one hero has done on a journey.", [
    field("seat", SEAT, "The hero's seat."),
    field("damage", COUNT, "The damage that it dealt."),
    field("healing", COUNT, "The HP that it restored."),
    field("taken", COUNT, "The damage that it took."),
    field("knockdowns", COUNT, "The foes that it knocked down."),
    field("eliminations", COUNT, "The foes that it eliminated."),
    field("batons", COUNT, "The batons that it passed."),
    field("allouts", COUNT, "The all-out attacks that it called."),
])

JOURNEY = Record("Journey", "The room's current journey, or its last one.", [
    field("name", TEXT, "Its name."),
    field("description", TEXT, "What it is about."),
    field("difficulty", DIFFICULTY, "Its difficulty."),
    field("stop", COUNT, "The current stop, counted from 1."),
    field("stops", COUNT, "How many stops it has."),
    field("place", TEXT, "The current stop's name."),
    field("choices", ListOf(Record("Choice", "One way to go at a stop.", [
        field("kind", STOP_KIND, "What lies there."),
        field("name", TEXT, "Its name."),
        field("description", TEXT, "What it offers."),
        field("foes", ListOf(TEXT), "The creatures that wait there."),
        field("votes", ListOf(SEAT), "The seats that have voted for it."),
    ])), "What the players vote on. It is empty in a battle and at the end."),
    field("deadline", MAYBE_COUNT, "The time at which the vote is settled, or -1."),
    field("awaited", ListOf(SEAT), "The seats that the open vote still waits for."),
    optional("settled", Record("Settlement", "How a vote was settled.", [
        field("stop", COUNT, "The stop at which it was held."),
        field("name", TEXT, "The name of the choice that won."),
        field("by", Words(["agreement", "majority", "host", "order"]),
              "With `host`, the host's vote broke a tie. With `order`, the first choice won a tie or a "
              "vote that nobody cast."),
        field("timedout", FLAG, "Whether the deadline ended it."),
        field("text", TEXT, "A finished sentence that tells it."),
    ]), "The latest vote that was settled."),
    field("route", ListOf(Record("RouteStop", "One stop on a journey's map.", [
        field("place", TEXT, "Its name."),
        field("kinds", ListOf(STOP_KIND), "The kinds of choice that it may offer."),
        field("kind", Words(["", *STOP_KIND.words]), 'The kind that was taken, or `""`.'),
        field("name", TEXT, 'The name of the choice that was taken, or `""`.'),
    ])), "Every stop."),
    field("news", TEXT, "What the last stop gave, as a sentence."),
    field("boons", ListOf(Record("Boon", "A lasting gift on a journey.", [
        field("name", TEXT, "Its name."),
        field("description", TEXT, "What it does."),
    ])), "The boons that the party holds."),
    field("heroes", ListOf(Record("Traveller", "A hero's condition between two fights.", [
        field("seat", SEAT, "Its seat."),
        *VITALS,
    ])), "What carries over to the next fight."),
    field("tallies", ListOf(TALLY), "What each hero has done."),
    field("ownsbattle", FLAG, "Whether `state.battle` is one of its fights."),
    field("outcome", Words(["", "victory", "defeat"]), 'How it ended, or `""` while it runs.'),
    field("abandoned", FLAG, "Whether the host ended it."),
    optional("next", ATTEMPT, "What to offer next, at the end."),
])

STATE = Record("State", "Everything that a client draws.", [
    field("room", ROOM, "The room."),
    optional("battle", BATTLE, "Present from the room's first battle on."),
    optional("journey", JOURNEY, "Present from the room's first journey on."),
])
