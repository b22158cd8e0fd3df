#include "common/combat/status/passive.h"

#include <assert.h>

#include "common/combat/party/creature.h"
#include "common/combat/status/property.h"

void show_status(combat_event *event, event_source status, status_change change)
{
    event->status = status;
    event->change = change;
}

void show_ended(play *play, int holder, event_source status)
{
    show_status(show_happening(play, EVENT_STATUS, holder, status), status, STATUS_ENDED);
}

void status_append(const pack *pack, participant *who, status_entry entry)
{
    static_assert(PARTICIPANT_MAX_STATUSES <= 64, "a list is a set of 64 bits");
    who->lists[pack->effects[entry.effect].list] |= UINT64_C(1) << who->status_count;
    who->statuses[who->status_count++] = entry;
}

int status_find(const pack *pack, const participant *who, const effect_def *effect)
{
    FOR_EACH_IN (at, who->lists[effect->list])
        if (pack->effects[who->statuses[at].effect].status.name_id == effect->status.name_id)
            return at;
    return NOBODY;
}

bool status_apply(play *play, int target, const effect_def *effect)
{
    participant *who = participant_at(play, target);
    int at = status_find(play->pack, who, effect);
    if (at == NOBODY) {
        if (who->status_count == PARTICIPANT_MAX_STATUSES)
            return false;
        at = who->status_count;
        status_append(play->pack, who,
                      (status_entry){.effect = (uint32_t)(effect - play->pack->effects)});
    }
    status_entry *entry = &who->statuses[at];
    /* One that nothing would have ended must not gain a limit of uses either. */
    if (entry->turns != PACK_PERMANENT || entry->uses)
        entry->uses = (uint8_t)effect->status.uses;
    if (entry->turns != PACK_PERMANENT)
        entry->turns = (int16_t)effect->status.turns;
    entry->flags = (entry->flags & ENTRY_INNATE) | entry_flags_for(play, target);
    show_status(show_alone(play, EVENT_STATUS, target), status_source(entry), STATUS_APPLIED);
    return true;
}

static void remove_status(participant *who, int at)
{
    size_t later = (size_t)(--who->status_count - at);
    memmove(&who->statuses[at], &who->statuses[at + 1], later * sizeof(status_entry));
    uint64_t earlier = (UINT64_C(1) << at) - 1;
    for (int list = 0; list < STATUS_LIST_COUNT; list++)
        who->lists[list] = (who->lists[list] & earlier) | (who->lists[list] >> 1 & ~earlier);
}

bool status_dispel(play *play, int target, uint32_t tag_id)
{
    participant *who = participant_at(play, target);
    int before = who->status_count;
    for (int at = 0; tag_id && at < who->status_count; at++) {
        const status_entry *entry = &who->statuses[at];
        if (play->pack->effects[entry->effect].tag_id != tag_id)
            continue;
        show_status(show_alone(play, EVENT_STATUS, target), status_source(entry), STATUS_ENDED);
        remove_status(who, at--);
    }
    return who->status_count < before;
}

void status_spend_uses(play *play)
{
    FOR_EACH_IN (holder, play->used_some) {
        participant *who = participant_at(play, holder);
        for (int at = 0; at < who->status_count; at++) {
            status_entry *entry = &who->statuses[at];
            if (!(entry->flags & ENTRY_USED))
                continue;
            entry->flags &= ENTRY_INNATE;
            if (--entry->uses == 0) {
                show_ended(play, holder, status_source(entry));
                remove_status(who, at--);
            }
        }
    }
    play->used_some = 0;
}

static bool runs_out(int16_t *turns)
{
    return *turns != PACK_PERMANENT && --*turns <= 0;
}

void passive_count_down(play *play, int holder)
{
    participant *who = participant_at(play, holder);
    for (int at = 0; at < who->status_count; at++) {
        if (runs_out(&who->statuses[at].turns)) {
            show_ended(play, holder, status_source(&who->statuses[at]));
            remove_status(who, at--);
        }
    }
    if (who->ailment != PACK_NONE && runs_out(&who->ailment_turns)) {
        show_ended(play, holder, (event_source){SOURCE_AILMENT, who->ailment});
        who->ailment = PACK_NONE;
        who->ailment_turns = 0;
    }
    property_start_turn(play, holder);
}

void passive_drop_gained(const battle *battle, participant *who)
{
    for (int at = who->status_count; at-- > 0;)
        if (!(who->statuses[at].flags & ENTRY_INNATE))
            remove_status(who, at);
    int properties_before = who->property_count;
    for (int at = who->property_count; at-- > 0;) {
        const property_entry *entry = &who->properties[at];
        if (!(entry->flags & ENTRY_INNATE) &&
            (entry->turns != PACK_PERMANENT ||
             battle->pack->properties[entry->property].ends_when_eliminated))
            property_drop(who, at);
    }
    if (who->property_count < properties_before)
        creature_derive(battle, who);
}

void passive_drop_innate(participant *who)
{
    for (int at = who->status_count; at-- > 0;)
        if (who->statuses[at].flags & ENTRY_INNATE)
            remove_status(who, at);
    for (int at = who->property_count; at-- > 0;)
        if (who->properties[at].flags & ENTRY_INNATE)
            property_drop(who, at);
}
