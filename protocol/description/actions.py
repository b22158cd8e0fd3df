"""What happens in a battle: one record for each kind of action."""
from .creatures import INDICES
from .language import (COUNT, FLAG, MAYBE_COUNT, NUMBER, TEXT, WHOLE, Field, Record, Text, Union, Words,
                       field, optional, tag)

REPORT = Record("Report", "The rolls behind an amount of damage, as the [rules](rules.md) make them.", [
    field("attempts", COUNT, "How many hits were tried."),
    field("hits", COUNT, "How many landed."),
    field("crits", COUNT, "How many were critical."),
    field("dodged", COUNT, "How many were dodged."),
    field("blocked", COUNT, "How many were blocked."),
    field("resisted", COUNT, "How many were resisted."),
    field("raw", COUNT, "The sum of the hits that landed, before crits."),
    field("aftercrit", COUNT, "That sum after crits."),
    field("statbonus", WHOLE, "The bonus from the caster's stat."),
    field("multiplier", NUMBER, "What that bonus is multiplied by."),
    field("extra", COUNT, "The damage that those two add."),
    field("dual", FLAG, "Whether the attack has two parts."),
    field("stacks", COUNT, "The Dice stacks that were spent."),
])

COMMON = [
    field("caster", MAYBE_COUNT, "The participant who caused it, or -1."),
    field("target", MAYBE_COUNT, "The participant to whom it happens, or -1."),
    field("name", TEXT, "The name of its cause, such as a spell."),
    field("blurb", Text(min=1), "A finished sentence that tells it, in the room's language."),
]


def action(kind: str, doc: str, *fields: Field) -> Record:
    return Record(f"{kind.title()}Action", doc, [tag("kind", kind), *COMMON, *fields])


ACTION = Union("Action", "One thing that happened in a battle.", "kind", [
    action("damage", "The target loses or regains HP, SP or stamina.",
           field("element", TEXT, 'The element, or `""` for healing.'),
           field("attribute", Words(["hp", "sp", "stamina"]), "What changes."),
           field("damage", WHOLE, "The loss, overkill included. If negative, it is the amount restored."),
           field("left", COUNT, "What the target has afterwards."),
           field("weak", FLAG, "Whether it hit a weakness."),
           field("down", FLAG, "Whether it knocked the target down."),
           field("repelled", FLAG, "Whether it was thrown back, so that `target` is its caster."),
           field("drained", FLAG, "Whether the target absorbed it."),
           field("secondary", FLAG, "Whether it is an attack's second part."),
           optional("report", REPORT, "Present if anything was rolled.")),
    action("miss", "An attack or a spell misses.",
           optional("report", REPORT, "Present if hits were rolled.")),
    action("status", "A status, an ailment or a property comes or goes.",
           field("status", TEXT, "Its name."),
           field("change", Words(["applied", "ended", "cured"]), "What happens to it.")),
    action("overload", "The target's buildup overloads.",
           field("element", TEXT, "The element that had built up.")),
    action("oncemore", "The target acts once more."),
    action("getup", "The target gets up."),
    action("skip", "The target loses its turn."),
    action("pass", "The target passes."),
    action("eliminated", "The target is eliminated."),
    action("fled", "The target flees."),
    action("revived", "The target is revived.",
           field("left", COUNT, "Its HP.")),
    action("dice", "The target gains Dice stacks.",
           field("gained", WHOLE, "How many it gains."),
           field("stacks", COUNT, "How many it has afterwards.")),
    action("guard", "The target guards."),
    action("baton", "The caster passes the baton to the target.",
           field("bonus", NUMBER, "The target's bonus in percent.")),
    action("allout", "The party makes an all-out attack.",
           field("heroes", INDICES, "The participants who strike.")),
    action("say", "A script has someone speak.",
           field("text", TEXT, "The words, as the script wrote them.")),
    action("summoned", "A creature joins the battle as the target.",
           field("creature", TEXT, "Its entry in the pack.")),
    action("transformed", "The target changes form.",
           field("creature", TEXT, "The creature that it becomes."),
           field("from", TEXT, "The creature that it was."),
           field("left", COUNT, "Its HP afterwards."),
           field("maxhp", COUNT, "Its new maximum.")),
    action("fizzle", "A script fails, so its move does nothing."),
    action("loot", "The party gains an item.",
           field("item", TEXT, "The item's name.")),
])
