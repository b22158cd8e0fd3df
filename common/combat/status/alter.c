#include "common/combat/status/alter.h"

#include "common/combat/party/creature.h"
#include "common/combat/status/passive.h"

bool ailment_set_has(const ailment_set *set, pack_index ailment)
{
    return set->all || index_list_has(set->listed, ailment);
}

bool alter_matches(const effect_def *effect, subject subject)
{
    if (effect->list == LIST_HIT && (effect->ailments.all || effect->ailments.listed.count))
        return subject.ailment != PACK_NONE && ailment_set_has(&effect->ailments, subject.ailment);
    if (effect->status.elements)
        return effect->status.elements & subject.elements;
    return (subject.elements & ~(element_set)ELEMENTS_HEAL) && !subject.percent;
}

bool alter_guards(const effect_def *effect, guard guard, subject subject)
{
    const status_def *status = &effect->status;
    if (guard == GUARD_WARD)
        return ailment_set_has(&status->ward, subject.ailment);
    if (status->elements && !(status->elements & subject.elements))
        return false;
    switch (guard) {
    case GUARD_REPEL:
        return status->repel > 0;
    case GUARD_DRAIN:
        return status->drain;
    case GUARD_ENDURE:
        return status->endure;
    default:
        return status->steady;
    }
}

int alter_find_guard(const pack *pack, const participant *who, guard guard, subject subject)
{
    int found = NOBODY;
    FOR_EACH_IN (at, who->lists[LIST_DEFENSE]) {
        if (!alter_guards(&pack->effects[who->statuses[at].effect], guard, subject))
            continue;
        if (!who->statuses[at].uses)
            return at;
        if (found == NOBODY)
            found = at;
    }
    return found;
}

bool alter_use_guard(play *play, int holder, guard guard, subject subject)
{
    static const char *const labels[] = {[GUARD_DRAIN] = "drains it",
                                         [GUARD_ENDURE] = "endures it",
                                         [GUARD_STEADY] = "stays standing",
                                         [GUARD_WARD] = "wards it off"};
    participant *who = participant_at(play, holder);
    int at = alter_find_guard(play->pack, who, guard, subject);
    if (at == NOBODY)
        return false;
    TRACE_OF(play, status_source(&who->statuses[at]), labels[guard], 0);
    status_use(play, holder, &who->statuses[at]);
    return true;
}

bool alter_knocks_down(const pack *pack, const participant *who, element element)
{
    return resistance_of(who, element) >= WEAKNESS_RESISTANCE && can_be_knocked_down(pack, who) &&
           alter_find_guard(pack, who, GUARD_STEADY, damage_subject(element, false)) == NOBODY;
}

bool alter_roll_repel(play *play, int holder, subject subject)
{
    participant *who = participant_at(play, holder);
    FOR_EACH_IN (at, who->lists[LIST_DEFENSE]) {
        status_entry *entry = &who->statuses[at];
        const effect_def *effect = &play->pack->effects[entry->effect];
        if (effect->status.repel > 0 && alter_guards(effect, GUARD_REPEL, subject) &&
            roll_chance(play, effect->status.repel, "repel roll ~, needs under ~")) {
            TRACE_OF(play, status_source(entry), "repels it", 0);
            status_use(play, holder, entry);
            return true;
        }
    }
    return false;
}

/* True if the entry has `uses` and changed the amount. */
static bool multiply(play *play, const status_entry *entry, milli factor, altered *value)
{
    int32_t before = value->amount;
    value->amount = times_factor(before, factor);
    TRACE_OF(play, status_source(entry), "# x ~ = #", before, factor, value->amount);
    return entry->uses && value->amount != before;
}

void alter_multiply(play *play, int holder, status_list_kind list, subject subject, altered *value)
{
    const participant *who = participant_at(play, holder);
    uint64_t *changed = list == LIST_ATTACK ? &value->boosts : &value->defenses;
    FOR_EACH_IN (at, who->lists[list]) {
        const status_entry *entry = &who->statuses[at];
        const effect_def *effect = &play->pack->effects[entry->effect];
        milli factor = effect->status.multiplier;
        if (factor == MILLI || (subject.percent && factor) || !alter_matches(effect, subject))
            continue;
        /* A zero makes the others idle. Of several zeros, one without `uses` does the work. */
        if (factor == 0 && (value->amount || !entry->uses))
            value->boosts = value->defenses = 0;
        value->nullified |= factor == 0;
        if (multiply(play, entry, factor, value))
            *changed |= UINT64_C(1) << at;
    }
}

void alter_crit(play *play, subject subject, altered *value)
{
    const participant *who = participant_at(play, play->actor);
    FOR_EACH_IN (at, who->lists[LIST_ATTACK]) {
        const effect_def *effect = &play->pack->effects[who->statuses[at].effect];
        milli factor = effect->status.crit_multiplier;
        if (factor != MILLI && alter_matches(effect, subject) &&
            multiply(play, &who->statuses[at], factor, value))
            value->boosts |= UINT64_C(1) << at;
    }
}

void alter_use_multipliers(play *play, int receiver, const altered *value)
{
    FOR_EACH_IN (at, value->boosts)
        status_use(play, play->actor, &participant_at(play, play->actor)->statuses[at]);
    FOR_EACH_IN (at, value->defenses)
        status_use(play, receiver, &participant_at(play, receiver)->statuses[at]);
}

static milli shift_of(const pack *pack, const status_entry *entry, bool casting, subject subject)
{
    const effect_def *effect = &pack->effects[entry->effect];
    if (!alter_matches(effect, subject))
        return 0;
    return casting ? effect->status.hit : -effect->status.evade;
}

static inline void add_shifts(const play *play, const participant *who, bool casting,
                              subject subject, hit_shift *sum)
{
    FOR_EACH_IN (at, who->lists[LIST_HIT]) {
        milli shift = shift_of(play->pack, &who->statuses[at], casting, subject);
        if (!shift)
            continue;
        if (!play->forecasting)
            TRACE_OF(play, status_source(&who->statuses[at]), "shifts the hit chance by ~ %",
                     shift);
        sum->total += shift;
        if (!who->statuses[at].uses)
            sum->lasting += shift;
    }
}

hit_shift alter_hit_shift(const play *play, const participant *target, subject subject)
{
    hit_shift sum = {0};
    add_shifts(play, participant_at(play, play->actor), true, subject, &sum);
    add_shifts(play, target, false, subject, &sum);
    return sum;
}

static void use_shifts(play *play, int holder, bool casting, subject subject)
{
    participant *who = participant_at(play, holder);
    FOR_EACH_IN (at, who->lists[LIST_HIT])
        if (shift_of(play->pack, &who->statuses[at], casting, subject))
            status_use(play, holder, &who->statuses[at]);
}

void alter_use_hit_entries(play *play, int target, subject subject)
{
    use_shifts(play, play->actor, true, subject);
    use_shifts(play, target, false, subject);
}

bool alter_roll_to_land(play *play, int target, subject subject, milli base, int32_t percent)
{
    const char *label = subject.elements ? "cast roll ~, needs under ~" //
                                         : "ailment roll ~, needs under ~";
    hit_shift shift = alter_hit_shift(play, participant_at(play, target), subject);
    int64_t chance = chance_to_land(base, shift.total, percent);
    if (chance != base)
        TRACE(play, "chance (~ + hit bonus ~) x # % = ~", base, percent_of(base, shift.total),
              percent, chance);
    if (shift.total == shift.lasting)
        return roll_chance(play, chance, label);

    int64_t roll = roll_between(play, 0, MILLI_100_PERCENT - 1);
    TRACE(play, label, roll, chance);
    if ((roll < chance) != (roll < chance_to_land(base, shift.lasting, percent)))
        alter_use_hit_entries(play, target, subject);
    return roll < chance;
}
