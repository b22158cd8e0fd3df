#include "common/combat/ai/compare.h"

#include "common/combat/status/property.h"
#include "common/combat/turn/sides.h"

/* The default rules are known well enough for rules of thumb, which cost far less than a trial. */
static comparison by_rule_of_thumb(const pack_rules *rules, const modifiers *adds)
{
    comparison change = {
        .stronger = adds->crit / 100 + ((int64_t)adds->accuracy + adds->magic_accuracy) / 400,
        .safer = adds->dodge / 100 + ((int64_t)adds->block + adds->magic_resist) / 200,
        .hp_regen = (int64_t)adds->hp_regen * MILLI};
    for (creature_stat stat = 0; stat < rules->stat_count; stat++)
        change.stronger += 25 * (int64_t)adds->stats[stat] / MILLI;
    for (element type = 0; type < rules->element_count; type++)
        change.safer -= adds->resistances[type];
    return change;
}

typedef struct measures {
    int64_t dealt, taken, hp_regen;
} measures;

static measures measure(const play *play, int holder)
{
    const pack_rules *rules = &play->pack->rules;
    const participant *who = participant_at(play, holder);
    exchange alone = exchange_expected(play->battle, who, who);
    measures found = {
        .hp_regen =
            ((int64_t)who->values.hp_regen + exchange_whole(&alone, rules->hp_regen, 0)) * MILLI};
    FOR_EACH_IN (other, opponents_of(play->battle, holder)) {
        found.dealt += survey_best_blow(play, holder, other);
        found.taken += survey_best_blow(play, other, holder);
    }
    found.dealt =
        weighed(found.dealt, MILLI + greater(0, exchange_milli(&alone, rules->extra_actions, 0)));
    if (rules->order == ORDER_TIMELINE)
        found.dealt = weighed(found.dealt, greater(1, exchange_milli(&alone, rules->speed, 0)));
    return found;
}

static comparison by_trial(const play *real, int holder, pack_index property)
{
    battle copy;
    battle_copy(&copy, real->battle);
    play tried = *real;
    tried.battle = &copy;
    participant *who = &copy.participants[holder];
    int held = property_find(who, property);
    if (held != NOBODY) {
        property_drop(who, held);
        creature_derive(&copy, who);
    }
    measures without = measure(&tried, holder);
    property_hold(who, property, 1, 0);
    creature_derive(&copy, who);
    measures with = measure(&tried, holder);
    return (comparison){portion(with.dealt - without.dealt, MILLI, without.dealt),
                        portion(without.taken - with.taken, MILLI, without.taken),
                        with.hp_regen - without.hp_regen};
}

comparison compare_with_property(const play *play, int holder, pack_index property)
{
    const pack_rules *rules = &play->pack->rules;
    const modifiers *adds = &play->pack->properties[property].modifiers;
    return survey_needs_trials(rules) || adds->traits.given ? by_trial(play, holder, property)
                                                            : by_rule_of_thumb(rules, adds);
}
