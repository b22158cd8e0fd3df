#include "common/combat/event.h"

#include <assert.h>

#include "common/combat/play.h"

/* The loop begins an action or a turn only below COMBAT_EVENTS_PER_CALL events, so a call makes at
 * most that many plus those of one of them. A passive spell is an action whose events are dropped.
 *
 * The most that one effect shows for one target is a part: its damage, an overload for each hit,
 * the overload's property, an on-hit property, secondary damage, and a Dice overflow on each other
 * foe. An attack has two parts; an item adds healing and properties. Besides, a status can end only
 * once for each time that it was held or applied. Scripts have no such bound. */
enum {
    PART_EVENTS = 4 + PACK_MAX_TIMES + PACK_MAX_ENEMIES,
    TARGET_EVENTS = PACK_MAX_EFFECTS * PART_EVENTS + 1 + PACK_MAX_PROPERTIES +
                    PARTICIPANT_MAX_STATUSES + 2 /* a miss, an elimination */,
    ACTION_EVENTS =
        (PARTY_SEATS + PACK_MAX_ENEMIES) * TARGET_EVENTS + 2 /* the AI's Dice, once more */,
    TURN_START_EVENTS = 2 + 2 * PARTICIPANT_MAX_PROPERTIES + 3 * PARTICIPANT_MAX_STATUSES + 3,
};
static_assert(COMBAT_EVENTS_PER_CALL + TURN_START_EVENTS + ACTION_EVENTS <= COMBAT_MAX_EVENTS,
              "one call without scripts must fit combat_events");

const char *event_source_name(const pack *pack, event_source source)
{
    switch (source.kind) {
    case SOURCE_SPELL:
        return pack->spells[source.index].name;
    case SOURCE_ITEM:
        return pack->items[source.index].name;
    case SOURCE_ATTACK:
        return pack->attacks[source.index].name;
    case SOURCE_UNARMED:
        return "Attack";
    case SOURCE_STATUS:
        return pack->effects[source.index].status.name;
    case SOURCE_PROPERTY:
        return pack->properties[source.index].name;
    case SOURCE_AILMENT:
        return pack->ailments[source.index].name;
    case SOURCE_REGEN:
        return "Regen";
    case SOURCE_DICE:
        return "Dice";
    case SOURCE_CREATURE:
        return pack->creatures[source.index].name;
    case SOURCE_ALL_OUT:
        return "All-out attack";
    default:
        return "";
    }
}

uint32_t event_source_count(const pack *pack, source_kind kind)
{
    switch (kind) {
    case SOURCE_SPELL:
        return pack->counts[PACK_SPELLS];
    case SOURCE_ITEM:
        return pack->counts[PACK_ITEMS];
    case SOURCE_ATTACK:
        return pack->attack_count;
    case SOURCE_STATUS:
        return pack->effect_count;
    case SOURCE_PROPERTY:
        return pack->counts[PACK_PROPERTIES];
    case SOURCE_AILMENT:
        return pack->counts[PACK_AILMENTS];
    case SOURCE_CREATURE:
        return pack->counts[PACK_CREATURES];
    default:
        return 1;
    }
}

static uint16_t form_of(const play *play, int index)
{
    return index == NOBODY ? 0 : (uint16_t)(participant_at(play, index)->creature + 1);
}

static combat_event *insert(play *play, uint32_t at, event_kind kind, int target)
{
    static const combat_event blank = {.opens_shot = true, .element = ELEMENT_NONE};
    combat_events *events = play->events;
    combat_event *event = &events->spill;
    if (events->count < COMBAT_MAX_EVENTS) {
        event = &events->list[at];
        if (at < events->count)
            memmove(event + 1, event, (events->count - at) * sizeof *event);
        events->count++;
    }
    memcpy(event, &blank, offsetof(combat_event, text));
    event->kind = kind;
    event->caster = (int8_t)play->actor;
    event->target = (int8_t)target;
    event->source = play->source;
    if (play->pack->hook) {
        event->caster_form = form_of(play, play->actor);
        event->target_form = form_of(play, target);
    }
    return event;
}

combat_event *show_alone(play *play, event_kind kind, int target)
{
    return insert(play, play->events->count, kind, target);
}

combat_event *show_happening(play *play, event_kind kind, int target, event_source source)
{
    combat_event *event = show_alone(play, kind, target);
    event->caster = NOBODY;
    event->caster_form = 0;
    event->source = source;
    return event;
}

void show_new_shot(play *play)
{
    play->shot_start = play->shot_end = play->events->count;
}

combat_event *show_together(play *play, event_kind kind, int target)
{
    combat_event *event = insert(play, play->shot_end, kind, target);
    event->opens_shot = play->shot_end == play->shot_start;
    play->shot_end += event != &play->events->spill;
    return event;
}
