"""Those who fight, and the choices that they have."""
from .codes import ERRORS
from .language import (COUNT, FLAG, MAYBE_COUNT, NUMBER, TEXT, WHOLE, ListOf, MapOf, Record, Whole, Words,
                       field, optional)

SEAT = Whole(0, 3)
MAYBE_SEAT = Whole(-1, 3)
INDICES = ListOf(COUNT)
DICE_TIER = Whole(-1, 3)
SLOT = Words(["helmet", "armor", "legwear", "weapon", "offhand"], "Slot", "equipment_slot",
             ["SLOT_HELMET", "SLOT_ARMOR", "SLOT_LEGWEAR", "SLOT_WEAPON", "SLOT_OFFHAND"])
ERROR_CODE = Words([error.code for error in ERRORS], "ErrorCode")

EQUIPMENT = Record("Equipment", "The items that a hero wears. An empty slot is left out.", [
    optional(slot, TEXT, "An item's name.") for slot in SLOT.words])

STATUS = Record("Status", "A status or a property that a participant has.", [
    field("name", TEXT, "Its name."),
    field("turns", MAYBE_COUNT, "How many turns it still lasts, or -1 if it is permanent."),
    optional("stacks", COUNT, "How many times a property is stacked, if more than once."),
    optional("uses", COUNT, "How many uses it has left, if they are limited."),
])

DICE = Record("Dice", "A hero's Dice.", [
    field("tier", DICE_TIER, "The ability's tier, or -1 for a hero who only holds another's stacks."),
    field("stacks", COUNT, "The stacks that it holds."),
    field("max", COUNT, "The most that it can hold."),
    field("rolls", MAYBE_COUNT, "The rolls that are left this turn, or -1 if they have no cap."),
    field("sevens", COUNT, "The length of its chain of sevens."),
    field("critbonus", NUMBER, "What the Dice add to its crit chance, the chain included, in percent."),
    field("readyat", MAYBE_COUNT, "The time from which it can roll again."),
    field("advice", Words(["keep_stacking", "use_now", "use_next", "evaluate"]),
          "What to do with the stacks."),
])

PARTICIPANT = Record("Participant", "A hero, a foe or a summoned creature.", [
    field("name", TEXT, "What to call it. A hero goes by its player's name."),
    field("creature", TEXT, "Its entry in the pack."),
    field("seat", MAYBE_SEAT, "A hero's seat, or -1 for a foe or a summon."),
    optional("side", Words(["party", "enemy"]), "The side that a summon fights on."),
    field("level", COUNT, "Its level."),
    field("hp", COUNT, "Its hit points."),
    field("maxhp", Whole(1), "The most hit points that it can have."),
    field("sp", COUNT, "What it has to pay for spells."),
    field("maxsp", COUNT, "The most SP that it can have."),
    field("stamina", COUNT, "Its stamina."),
    field("maxstamina", COUNT, "The most stamina that it can have."),
    field("status", TEXT, 'The name of its ailment, or `""`.'),
    field("down", FLAG, "Whether it is knocked down."),
    field("out", Words(["", "eliminated", "fled"]), 'Why it has left the battle, or `""` while it fights.'),
    optional("steady", FLAG, "Present while it cannot be knocked down."),
    optional("guarding", FLAG, "Present while it guards."),
    optional("baton", NUMBER, "Its bonus in percent, while it holds the baton."),
    field("stats", MapOf(NUMBER), "Its stats, by the pack's names in lower case."),
    field("crit", NUMBER, "Its crit chance in percent, before clamping and without Dice."),
    field("dodge", NUMBER, "Its chance to dodge, likewise."),
    field("block", NUMBER, "Its chance to block, likewise."),
    field("magicresist", NUMBER, "Its chance to resist a spell, likewise."),
    field("resistances", MapOf(WHOLE), "The percent of damage that it takes, by element, unless 100."),
    field("buildup", MapOf(WHOLE), "Its buildup by element, unless 0."),
    field("attackstatus", ListOf(STATUS), "The statuses that change the damage it deals."),
    field("defendstatus", ListOf(STATUS), "The statuses that change the damage it takes."),
    field("dodgestatus", ListOf(STATUS), "The statuses that change whether it is hit."),
    field("turnstatus", ListOf(STATUS), "The statuses that act on its turn."),
    field("properties", ListOf(STATUS), "Its properties."),
    optional("dice", DICE, "Present if it has the ability or holds stacks."),
])

SHEET = Record("Sheet", "A hero as it would start the next battle.", [
    *PARTICIPANT.fields,
    field("equipment", EQUIPMENT, "What it wears."),
    field("attacks", ListOf(Record("SheetAttack", "A plain attack on a hero's sheet.", [
        field("name", TEXT, "Its name."),
        field("element", TEXT, "Its element."),
        field("low", WHOLE, "The least damage that it does."),
        field("high", WHOLE, "The most damage that it does."),
    ])), "Its plain attacks, unless their damage depends on the target."),
    field("spells", ListOf(Record("SheetSpell", "A spell on a hero's sheet.", [
        field("name", TEXT, "Its name."),
        field("description", TEXT, "What it does."),
        field("cost", TEXT, 'Its cost as text, such as `3 SP`, or `""`.'),
        field("level", COUNT, "The level at which it is learned."),
        field("passive", FLAG, "Whether it works without being cast."),
    ])), "Its spells, including those that it has yet to learn."),
])

OPTION = Record("Option", "A choice for the open hero. Copy `action`, `spellindex` and `item` to send it.", [
    field("action", Words(["spell", "attack", "item", "pass", "guard", "baton", "allout"]),
          "The kind of move."),
    field("spellindex", MAYBE_COUNT, "The spell's index, or -1 for any other action."),
    optional("item", TEXT, "An item's name."),
    optional("count", COUNT, "How many of that item the bag holds."),
    field("name", TEXT, "Its name."),
    field("description", TEXT, "What it does."),
    field("cost", TEXT, 'Its cost as text, such as `3 SP`, or `""`.'),
    field("element", TEXT, 'Its element, or `""`.'),
    field("scope", Words(["self", "one_enemy", "all_enemy", "random_enemy", "one_ally", "any_ally",
                          "all_ally", "dead", "all_dead", "all"], "Scope"),
          "Whom it reaches."),
    field("targets", INDICES, "The participants to pick from. It is empty if there is nothing to pick."),
    field("blocked", Words(["", *ERROR_CODE.words]), 'The error that choosing it would get, or `""`.'),
    field("readyin", COUNT, "The turns that are left of its cooldown."),
    field("knockdowns", INDICES, "The participants that it would knock down if it landed."),
    field("wasted", INDICES, "The participants on whom it can do no good."),
    optional("wastedwhy", ListOf(Words(["immune", "drains", "repels", "full", "useless"])),
             "The reason for each of `wasted`, if there are any."),
])
