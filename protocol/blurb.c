#include "protocol/blurb.h"

/* `form` is as an event holds it. */
static const char *creature_name(const battle *battle, int index, uint16_t form)
{
    return battle->pack->creatures[form ? form - 1 : battle->participants[index].creature].name;
}

static void add_name(buffer *out, const battle *battle, const seat_names *names, int index,
                     uint16_t form)
{
    if (index == NOBODY) {
        buffer_add_text(out, "Someone");
        return;
    }
    const participant *who = &battle->participants[index];
    if (names && who->seat != NOBODY && names->of[who->seat][0]) {
        buffer_add_text(out, names->of[who->seat]);
        return;
    }
    buffer_add_text(out, creature_name(battle, index, form));
    if (who->letter)
        buffer_add(out, (const char[]){' ', who->letter}, 2);
}

void add_participant_name(buffer *out, const battle *battle, const seat_names *names, int index)
{
    add_name(out, battle, names, index, 0);
}

const char *target_creature_name(const battle *battle, const combat_event *event)
{
    return creature_name(battle, event->target, event->target_form);
}

/* In these patterns @c is the caster, @t the target, @n the source's name, @s the status, @e the
 * element, @d the amount, @a its attribute, @l what is left, @p the amount as a percent and @x the
 * text. */

static bool is_an_action(const combat_event *event)
{
    source_kind kind = event->source.kind;
    return event->caster != NOBODY &&
           (kind == SOURCE_SPELL || kind == SOURCE_ITEM || kind == SOURCE_ATTACK ||
            kind == SOURCE_UNARMED || kind == SOURCE_ALL_OUT);
}

static const char *healing_pattern(const combat_event *event)
{
    if (event->source.kind == SOURCE_REGEN || event->source.kind == SOURCE_CREATURE)
        return "@t regains @d @a.";
    if (!is_an_action(event))
        return "@t regains @d @a from @n.";
    if (!event->amount)
        return "@c's @n changes nothing for @t.";
    return event->caster == event->target ? "@t regains @d @a with @n."
                                          : "@c's @n restores @d @a to @t.";
}

/* What a creature's own script does has no name but the creature's. */
static const char *nameless_damage_pattern(const combat_event *event)
{
    if (event->drained)
        return "@t absorbs @c's blow and regains @d @a.";
    if (event->repelled)
        return "@c's blow is repelled and strikes back for @d.";
    if (event->amount < 0 || (!event->amount && event->element == ELEMENT_NONE))
        return healing_pattern(event);
    if (event->caster == event->target)
        return "@t loses @d @a.";
    return event->attribute == ATTRIBUTE_SP ? "@c takes @d @a from @t." : "@c hits @t for @d.";
}

static const char *damage_pattern(const combat_event *event)
{
    if (event->source.kind == SOURCE_CREATURE)
        return nameless_damage_pattern(event);
    if (event->source.kind == SOURCE_ALL_OUT && event->amount > 0 && !event->repelled)
        return "The all-out attack hits @t for @d.";
    if (event->drained)
        return event->amount ? "@t absorbs @c's @n and regains @d @a." : "@t absorbs @c's @n.";
    if (event->amount < 0 || (!event->amount && event->element == ELEMENT_NONE))
        return healing_pattern(event);
    if (event->repelled)
        return "@c's @n is repelled and strikes back for @d.";
    if (event->source.kind == SOURCE_DICE)
        return "@c's luck overflows and hits @t for @d.";
    if (event->source.kind == SOURCE_REGEN)
        return "@t loses @d @a.";
    if (!is_an_action(event))
        return "@t loses @d @a to @n.";
    if (!event->amount)
        return "@c's @n does not harm @t.";
    if (event->attribute == ATTRIBUTE_SP || event->element == ELEMENT_NONE)
        return "@c's @n takes @d @a from @t.";
    return event->secondary ? "It deals @d more @e damage to @t." : "@c's @n hits @t for @d.";
}

static const char *miss_pattern(const combat_event *event)
{
    if (event->source.kind == SOURCE_CREATURE)
        return "@c misses @t.";
    if (event->target == NOBODY)
        return "@c's @n has no effect.";
    if (event->has_report && event->report.blocked)
        return "@t blocks @c's @n.";
    if (event->has_report && event->report.resisted)
        return "@t resists @c's @n.";
    if (event->has_report)
        return "@t dodges @c's @n.";
    return event->caster == event->target ? "@c's @n has no effect." : "@c's @n misses @t.";
}

static const char *status_pattern(const pack *pack, const combat_event *event)
{
    if (event->change == STATUS_ENDED)
        return "@s wears off @t.";
    if (event->change == STATUS_CURED)
        return "@t is rid of @s.";
    bool harms = event->status.kind == SOURCE_AILMENT ||
                 (event->status.kind == SOURCE_PROPERTY &&
                  pack->properties[event->status.index].type == PROPERTY_DEBUFF);
    if (event->caster == NOBODY || event->caster == event->target)
        return harms ? "@t suffers @s." : "@t gains @s.";
    return harms ? "@c inflicts @s on @t." : "@c puts @s on @t.";
}

static const char *pattern_of(const pack *pack, const combat_event *event)
{
    switch (event->kind) {
    case EVENT_DAMAGE:
        return damage_pattern(event);
    case EVENT_MISS:
        return miss_pattern(event);
    case EVENT_STATUS:
        return status_pattern(pack, event);
    case EVENT_OVERLOAD:
        return "@t is overloaded with @e!";
    case EVENT_ONCE_MORE:
        return "@t acts once more!";
    case EVENT_GET_UP:
        return "@t gets back up.";
    case EVENT_SKIP:
        return event->source.kind == SOURCE_NONE ? "@t loses the turn."
                                                 : "@t loses the turn to @n.";
    case EVENT_PASS:
        return "@t passes.";
    case EVENT_ELIMINATED:
        return "@t is eliminated.";
    case EVENT_FLED:
        return "@t flees the battle.";
    case EVENT_REVIVED:
        return "@t is revived with @l HP.";
    case EVENT_GUARD:
        return "@t guards.";
    case EVENT_BATON:
        return "@c passes the baton to @t: +@p %!";
    case EVENT_ALL_OUT:
        return "@c leads an all-out attack!";
    case EVENT_SAY:
        return "@t: @x";
    case EVENT_SUMMONED:
        return "@c summons @t.";
    case EVENT_TRANSFORMED:
        return "@t becomes @s!";
    case EVENT_FIZZLE:
        return event->source.kind == SOURCE_CREATURE ? "@t's move fizzles." : "@t's @n fizzles.";
    case EVENT_LOOT:
        return "The party gets @s.";
    default:
        return event->caster == event->target || event->caster == NOBODY
                   ? "@t rolls the Dice and holds @l."
                   : "@c hands @t @d of the Dice.";
    }
}

static void add_slot(buffer *out, const battle *battle, const seat_names *names,
                     const combat_event *event, char slot)
{
    if (slot == 'c')
        add_name(out, battle, names, event->caster, event->caster_form);
    else if (slot == 't')
        add_name(out, battle, names, event->target, event->target_form);
    else if (slot == 'x')
        buffer_add_text(out, event->text);
    else if (slot == 'p')
        buffer_add_milli(out, event->amount);
    else if (slot == 'n' || slot == 's')
        buffer_add_text(
            out, event_source_name(battle->pack, slot == 'n' ? event->source : event->status));
    else if (slot == 'e')
        buffer_add_text(out, element_name(event->element));
    else if (slot == 'a')
        buffer_add_text(out, event->attribute == ATTRIBUTE_SP ? "SP" : "HP");
    else if (slot == 'd')
        buffer_add_int(out, event->amount < 0 ? -(int64_t)event->amount : event->amount);
    else
        buffer_add_int(out, event->left);
}

void add_blurb(buffer *out, const battle *battle, const seat_names *names,
               const combat_event *event)
{
    for (const char *at = pattern_of(battle->pack, event); *at; at++) {
        if (*at == '@')
            add_slot(out, battle, names, event, *++at);
        else
            buffer_add_char(out, *at);
    }
    if (event->kind != EVENT_DAMAGE || event->amount <= 0)
        return;
    if (event->has_report && event->report.crits && !event->secondary) {
        if (event->report.stacks)
            buffer_add_format(out, " A critical hit, for %d of the Dice!", event->report.stacks);
        else
            buffer_add_text(out, " A critical hit!");
    }
    if (event->down)
        buffer_add_text(out, " A weakness: knocked down!");
    else if (event->weak)
        buffer_add_text(out, " A weakness!");
}
