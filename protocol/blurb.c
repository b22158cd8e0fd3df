#include "protocol/blurb.h"

#include <ctype.h>

#include <stdio.h>

/* `form` is as an event holds it. */
static const char *creature_name(const battle *battle, int index, uint16_t form)
{
    return battle->pack->creatures[form ? form - 1 : battle->participants[index].creature].name;
}

void add_seat_name(buffer *out, const language *language, const char *name, const char *hero)
{
    size_t length = strlen(hero);
    const char *rest = strncmp(name, hero, length) == 0 ? name + length : NULL;
    bool is_heros =
        rest && (!*rest || (*rest == ' ' && isdigit((unsigned char)rest[1]) && !rest[2]));
    if (is_heros)
        buffer_add_text(out, translate(language, hero));
    buffer_add_text(out, is_heros ? rest : name);
}

static void add_name(buffer *out, const battle *battle, const seat_names *names,
                     const language *language, int index, uint16_t form)
{
    if (index == NOBODY) {
        buffer_add_text(out, translate(language, TEXT("Someone")));
        return;
    }
    const participant *who = &battle->participants[index];
    if (names && who->seat != NOBODY && names->of[who->seat][0]) {
        add_seat_name(out, language, names->of[who->seat], creature_name(battle, index, 0));
        return;
    }
    buffer_add_text(out, translate(language, creature_name(battle, index, form)));
    if (who->letter)
        buffer_add(out, (const char[]){' ', who->letter}, 2);
}

void add_participant_name(buffer *out, const battle *battle, const seat_names *names, int index)
{
    add_name(out, battle, names, NULL, index, 0);
}

const char *target_creature_name(const battle *battle, const combat_event *event)
{
    return creature_name(battle, event->target, event->target_form);
}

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
        return TEXT("{target} regains {amount} {attribute}.");
    if (!is_an_action(event))
        return TEXT("{target} regains {amount} {attribute} from {name}.");
    if (!event->amount)
        return TEXT("{caster}'s {name} changes nothing for {target}.");
    return event->caster == event->target
               ? TEXT("{target} regains {amount} {attribute} with {name}.")
               : TEXT("{caster}'s {name} restores {amount} {attribute} to {target}.");
}

/* What a creature's own script does has no name but the creature's. */
static const char *nameless_damage_pattern(const combat_event *event)
{
    if (event->drained)
        return TEXT("{target} absorbs {caster}'s blow and regains {amount} {attribute}.");
    if (event->repelled)
        return TEXT("{caster}'s blow is repelled and strikes back for {damage}.");
    if (event->amount < 0 || (!event->amount && event->element == ELEMENT_NONE))
        return healing_pattern(event);
    if (event->caster == event->target)
        return TEXT("{target} loses {amount} {attribute}.");
    return event->attribute == ATTRIBUTE_SP
               ? TEXT("{caster} takes {amount} {attribute} from {target}.")
               : TEXT("{caster} hits {target} for {damage}.");
}

static const char *damage_pattern(const combat_event *event)
{
    if (event->source.kind == SOURCE_CREATURE)
        return nameless_damage_pattern(event);
    if (event->source.kind == SOURCE_ALL_OUT && event->amount > 0 && !event->repelled)
        return TEXT("The all-out attack hits {target} for {damage}.");
    if (event->drained)
        return event->amount
                   ? TEXT("{target} absorbs {caster}'s {name} and regains {amount} {attribute}.")
                   : TEXT("{target} absorbs {caster}'s {name}.");
    if (event->amount < 0 || (!event->amount && event->element == ELEMENT_NONE))
        return healing_pattern(event);
    if (event->repelled)
        return TEXT("{caster}'s {name} is repelled and strikes back for {damage}.");
    if (event->source.kind == SOURCE_DICE)
        return TEXT("{caster}'s luck overflows and hits {target} for {damage}.");
    if (event->source.kind == SOURCE_REGEN)
        return TEXT("{target} loses {amount} {attribute}.");
    if (!is_an_action(event))
        return TEXT("{target} loses {amount} {attribute} to {name}.");
    if (!event->amount)
        return TEXT("{caster}'s {name} does not harm {target}.");
    if (event->attribute != ATTRIBUTE_HP || event->element == ELEMENT_NONE)
        return TEXT("{caster}'s {name} takes {amount} {attribute} from {target}.");
    return event->secondary ? TEXT("It deals {damage} more {element} damage to {target}.")
                            : TEXT("{caster}'s {name} hits {target} for {damage}.");
}

static const char *miss_pattern(const combat_event *event)
{
    if (event->source.kind == SOURCE_CREATURE)
        return TEXT("{caster} misses {target}.");
    if (event->target == NOBODY)
        return TEXT("{caster}'s {name} has no effect.");
    if (event->has_report && event->report.blocked)
        return TEXT("{target} blocks {caster}'s {name}.");
    if (event->has_report && event->report.resisted)
        return TEXT("{target} resists {caster}'s {name}.");
    if (event->has_report)
        return TEXT("{target} dodges {caster}'s {name}.");
    return event->caster == event->target ? TEXT("{caster}'s {name} has no effect.")
                                          : TEXT("{caster}'s {name} misses {target}.");
}

static const char *status_pattern(const pack *pack, const combat_event *event)
{
    if (event->change == STATUS_ENDED)
        return TEXT("{status} wears off {target}.");
    if (event->change == STATUS_CURED)
        return TEXT("{target} is rid of {status}.");
    bool harms = event->status.kind == SOURCE_AILMENT ||
                 (event->status.kind == SOURCE_PROPERTY &&
                  pack->properties[event->status.index].type == PROPERTY_DEBUFF);
    if (event->caster == NOBODY || event->caster == event->target)
        return harms ? TEXT("{target} suffers {status}.") : TEXT("{target} gains {status}.");
    return harms ? TEXT("{caster} inflicts {status} on {target}.")
                 : TEXT("{caster} puts {status} on {target}.");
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
        return TEXT("{target} is overloaded with {element}!");
    case EVENT_ONCE_MORE:
        return TEXT("{target} acts once more!");
    case EVENT_GET_UP:
        return TEXT("{target} gets back up.");
    case EVENT_SKIP:
        return event->source.kind == SOURCE_NONE ? TEXT("{target} loses the turn.")
                                                 : TEXT("{target} loses the turn to {name}.");
    case EVENT_PASS:
        return TEXT("{target} passes.");
    case EVENT_ELIMINATED:
        return TEXT("{target} is eliminated.");
    case EVENT_FLED:
        return TEXT("{target} flees the battle.");
    case EVENT_REVIVED:
        return TEXT("{target} is revived with {left} {HP}.");
    case EVENT_GUARD:
        return TEXT("{target} guards.");
    case EVENT_BATON:
        return TEXT("{caster} passes the baton to {target}: +{percent} %!");
    case EVENT_ALL_OUT:
        return TEXT("{caster} leads an all-out attack!");
    case EVENT_SAY:
        return TEXT("{target}: {line}");
    case EVENT_SUMMONED:
        return TEXT("{caster} summons {target}.");
    case EVENT_TRANSFORMED:
        return TEXT("{target} becomes {form}!");
    case EVENT_FIZZLE:
        return event->source.kind == SOURCE_CREATURE ? TEXT("{target}'s move fizzles.")
                                                     : TEXT("{target}'s {name} fizzles.");
    case EVENT_LOOT:
        return TEXT("The party gets {item}.");
    default:
        return event->caster == event->target || event->caster == NOBODY
                   ? TEXT("{target} rolls the Dice and holds {left}.")
                   : TEXT("{caster} hands {target} {amount} of the Dice.");
    }
}

typedef struct telling {
    const battle *battle;
    const seat_names *names;
    const language *language;
    const combat_event *event;
} telling;

static int64_t amount_of(const combat_event *event)
{
    return event->amount < 0 ? -(int64_t)event->amount : event->amount;
}

/* Untranslated, it is in lower case, as in the state. */
static const char *element_word(const telling *told)
{
    const pack *pack = told->battle->pack;
    if (told->event->element == ELEMENT_NONE)
        return "";
    const element_def *def = &pack->rules.elements[told->event->element];
    const char *translated = translate(told->language, def->name);
    return translated == def->name ? def->key : translated;
}

/* NULL if the placeholder stands for none. */
static const char *text_named(const telling *told, span name)
{
    const combat_event *event = told->event;
    if (is_placeholder(name, "name"))
        return event_source_name(told->battle->pack, event->source);
    if (is_placeholder(name, "attribute"))
        return event->attribute == ATTRIBUTE_SP   ? "SP"
               : event->attribute == ATTRIBUTE_HP ? "HP"
                                                  : "Stamina";
    if (is_placeholder(name, "status") || is_placeholder(name, "item") ||
        is_placeholder(name, "form"))
        return event_source_name(told->battle->pack, event->status);
    return is_placeholder(name, "line") && event->kind == EVENT_SAY ? event->text : NULL;
}

static bool fill_placeholder(const void *context, span name, buffer *out)
{
    const telling *told = context;
    const combat_event *event = told->event;
    if (is_placeholder(name, "caster"))
        add_name(out, told->battle, told->names, told->language, event->caster, event->caster_form);
    else if (is_placeholder(name, "target"))
        add_name(out, told->battle, told->names, told->language, event->target, event->target_form);
    else if (is_placeholder(name, "damage") || is_placeholder(name, "amount"))
        buffer_add_int(out, amount_of(event));
    else if (is_placeholder(name, "left"))
        buffer_add_int(out, event->left);
    else if (is_placeholder(name, "count"))
        buffer_add_int(out, event->report.stacks);
    else if (is_placeholder(name, "percent"))
        buffer_add_milli(out, event->amount);
    else if (is_placeholder(name, "element"))
        buffer_add_text(out, element_word(told));
    else {
        const char *text = text_named(told, name);
        if (!text)
            return false;
        buffer_add_text(out, translate(told->language, text));
    }
    return true;
}

/* Chinese and Japanese put no space after their own full stops. */
static void add_remark(buffer *out, const telling *told, const char *remark)
{
    const char *last = out->length >= 3 ? out->data + out->length - 3 : "   ";
    if (memcmp(last, "。", 3) != 0 && memcmp(last, "！", 3) != 0)
        buffer_add_char(out, ' ');
    add_filled_sentence(out, told->language, remark, told->event->report.stacks, fill_placeholder,
                        told);
}

void add_blurb(buffer *out, const battle *battle, const seat_names *names,
               const combat_event *event)
{
    const telling told = {battle, names, names ? names->language : NULL, event};
    const char *pattern = pattern_of(battle->pack, event);
    int64_t number = strstr(pattern, "{left}") ? event->left : amount_of(event);
    add_filled_sentence(out, told.language, pattern, number, fill_placeholder, &told);
    if (event->kind != EVENT_DAMAGE || event->amount <= 0)
        return;
    if (event->has_report && event->report.crits && !event->secondary)
        add_remark(out, &told,
                   event->report.stacks ? TEXT("A critical hit, for {count} of the Dice!")
                                        : TEXT("A critical hit!"));
    if (event->down || event->weak)
        add_remark(out, &told,
                   event->down ? TEXT("A weakness: knocked down!") : TEXT("A weakness!"));
}
