#include "common/combat/status/property.h"

#include "common/combat/effect/damage.h"
#include "common/combat/party/creature.h"
#include "common/combat/status/ailment.h"
#include "common/combat/status/passive.h"

bool property_is_barred(const pack *pack, const participant *who, pack_index property)
{
    const traits *held[MAX_HELD_TRAITS];
    for (int at = creature_traits(pack, who, held); at-- > 0;)
        if (index_list_has(held[at]->immunities, property))
            return true;
    const property_def *def = &pack->properties[property];
    return def->ends_when_controlled && ailment_control_of(pack, who) != CONTROL_NONE &&
           (def->control == CONTROL_NONE || property_find(who, property) == NOBODY);
}

milli property_rate(const pack *pack, const participant *who, pack_index property)
{
    const traits *held[MAX_HELD_TRAITS];
    milli rate = MILLI;
    for (int at = creature_traits(pack, who, held); at-- > 0;) {
        odds_list rates = held[at]->property_rates;
        for (int place = 0; place < rates.count; place++)
            if (rates.entries[place].property == property)
                rate = times_factor(rate, rates.entries[place].value);
    }
    return rate;
}

int property_list_attacks(const pack *pack, const participant *who,
                          property_odds list[PACK_MAX_PROPERTIES])
{
    const traits *held[MAX_HELD_TRAITS];
    int count = 0, held_count = creature_traits(pack, who, held);
    for (int at = 0; at < held_count; at++) {
        odds_list given = held[at]->attack_properties;
        for (int next = 0; next < given.count; next++) {
            int place = 0;
            while (place < count && list[place].property != given.entries[next].property)
                place++;
            if (place < count)
                list[place].value =
                    saturate((int64_t)list[place].value + given.entries[next].value);
            else if (count < PACK_MAX_PROPERTIES)
                list[count++] = given.entries[next];
        }
    }
    return count;
}

void property_drop(participant *who, int place)
{
    size_t later = (size_t)(--who->property_count - place);
    memmove(&who->properties[place], &who->properties[place + 1], later * sizeof(property_entry));
}

static event_source source_of_property(pack_index property)
{
    return (event_source){SOURCE_PROPERTY, property};
}

typedef bool property_test(play *play, const participant *who, property_entry *entry,
                           const property_def *def);

static inline void end_those(play *play, int holder, property_test *ends)
{
    participant *who = participant_at(play, holder);
    int before = who->property_count;
    for (int at = 0; at < who->property_count; at++) {
        property_entry *entry = &who->properties[at];
        if (ends(play, who, entry, &play->pack->properties[entry->property])) {
            show_ended(play, holder, source_of_property(entry->property));
            property_drop(who, at--);
        }
    }
    if (who->property_count < before)
        creature_derive(play->battle, who);
}

static bool is_now_barred(play *play, const participant *who, property_entry *entry,
                          const property_def *def)
{
    (void)def;
    return property_is_barred(play->pack, who, entry->property);
}

static bool loses_last_turn(property_entry *entry)
{
    if (entry->turns > 0)
        entry->turns--;
    return entry->turns == 0;
}

static bool ends_as_turn_starts(play *play, const participant *who, property_entry *entry,
                                const property_def *def)
{
    (void)play;
    (void)who;
    return def->ends == ENDS_AT_TURN_START && loses_last_turn(entry);
}

static bool ends_as_turn_ends(play *play, const participant *who, property_entry *entry,
                              const property_def *def)
{
    (void)play;
    (void)who;
    return def->ends == ENDS_AT_TURN_END && entry->turns == 0;
}

static bool ends_as_round_ends(play *play, const participant *who, property_entry *entry,
                               const property_def *def)
{
    (void)play;
    (void)who;
    return def->ends != ENDS_AT_TURN_START && loses_last_turn(entry) &&
           def->ends == ENDS_AT_ROUND_END;
}

static bool is_broken(play *play, const participant *who, property_entry *entry,
                      const property_def *def)
{
    (void)who;
    (void)entry;
    return roll_chance(play, def->break_chance, "break roll ~, needs under ~");
}

void property_start_turn(play *play, int holder)
{
    end_those(play, holder, ends_as_turn_starts);
}

void property_end_turn(play *play, int holder)
{
    end_those(play, holder, ends_as_turn_ends);
}

void property_end_round(play *play, int holder)
{
    end_those(play, holder, ends_as_round_ends);
}

void property_after_blow(play *play, int holder)
{
    end_those(play, holder, is_broken);
}

static void take_stack(play *play, int target, int place)
{
    participant *who = participant_at(play, target);
    property_entry *entry = &who->properties[place];
    show_status(show_alone(play, EVENT_STATUS, target), source_of_property(entry->property),
                entry->extra_stacks ? STATUS_APPLIED : STATUS_CURED);
    if (entry->extra_stacks)
        entry->extra_stacks--;
    else
        property_drop(who, place);
    creature_derive(play->battle, who);
}

static bool eliminate(play *play, int target)
{
    const participant *who = participant_at(play, target);
    if (who->hp <= who->values.endures)
        return false;
    damage_directly(play, target, ATTRIBUTE_HP, who->hp)->element = play->pack->rules.true_element;
    return true;
}

bool property_apply(play *play, int target, pack_index property, int32_t turns)
{
    participant *who = participant_at(play, target);
    const property_def *def = &play->pack->properties[property];
    if (property_is_barred(play->pack, who, property))
        return false;
    if (def->eliminates)
        return eliminate(play, target);
    int opposed = def->opposite == PACK_NONE ? NOBODY : property_find(who, def->opposite);
    if (opposed != NOBODY) {
        take_stack(play, target, opposed);
        return true;
    }
    if (!turns)
        turns = (int32_t)roll_between(play, def->duration,
                                      def->max_duration ? def->max_duration : def->duration);
    int held = def->max_stacks > 1 ? property_find(who, property) : NOBODY;
    if (held != NOBODY) {
        property_entry *entry = &who->properties[held];
        entry->extra_stacks = (uint8_t)lesser(entry->extra_stacks + 1, def->max_stacks - 1);
        turns = turns == PACK_PERMANENT ? turns : (int32_t)greater(turns, entry->turns);
    }
    if (!property_hold(who, property, turns, entry_flags_for(play, target)))
        return false;
    creature_derive(play->battle, who);
    show_status(show_alone(play, EVENT_STATUS, target), source_of_property(property),
                STATUS_APPLIED);
    if (def->control != CONTROL_NONE || def->modifiers.traits.immunities.count)
        end_those(play, target, is_now_barred);
    return true;
}

bool property_cure(play *play, int target, index_list properties)
{
    participant *who = participant_at(play, target);
    bool cured = false;
    for (int at = 0; at < properties.count; at++) {
        int place = property_find(who, properties.entries[at]);
        if (place == NOBODY)
            continue;
        who->properties[place].extra_stacks = 0;
        take_stack(play, target, place);
        cured = true;
    }
    return cured;
}
