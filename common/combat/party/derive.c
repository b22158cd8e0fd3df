/* A participant's values, from its creature, level, build, equipment and properties. */
#include <string.h>

#include "common/combat/party/creature.h"
#include "common/combat/party/spellbook.h"

enum { LEAST_POOL = 25, MAX_HELD = SLOT_COUNT + PARTICIPANT_MAX_PROPERTIES };

typedef struct held_modifiers {
    const modifiers *of;
    int stacks;
} held_modifiers;

/* Equipment by slot, then properties, oldest first. */
static int gather_modifiers(const pack *pack, const participant *who, held_modifiers *held)
{
    int count = 0;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (who->equipment[slot] != PACK_NONE)
            held[count++] = (held_modifiers){&pack->items[who->equipment[slot]].modifiers, 1};
    for (const property_entry *entry = who->properties;
         entry < who->properties + who->property_count; entry++)
        held[count++] =
            (held_modifiers){&pack->properties[entry->property].modifiers, 1 + entry->extra_stacks};
    return count;
}

int creature_traits(const pack *pack, const participant *who, const traits **found)
{
    if (!who->values.has_traits)
        return 0;
    held_modifiers held[MAX_HELD];
    int count = 0, held_count = gather_modifiers(pack, who, held);
    found[count++] = &pack->creatures[who->creature].traits;
    for (int at = 0; at < held_count; at++)
        if (held[at].of->traits.given)
            found[count++] = &held[at].of->traits;
    return count;
}

static void start_stats(const pack_rules *rules, const creature_def *def, const hero_build *build,
                        int32_t level, int64_t *stats)
{
    for (creature_stat stat = 0; stat < rules->stat_count; stat++)
        stats[stat] = quantity_at(&def->stats[stat], level, true);
    int32_t gained = level - def->level, cycle = def->growth_count;
    for (int at = 0; at < cycle && at < gained; at++)
        stats[def->growth[at]] += (int64_t)((gained - at + cycle - 1) / cycle) * MILLI;
    FOR_EACH_IN (stat, build ? build->given_stats : 0)
        stats[stat] = build->stats[stat];
}

static void start_from(const creature_def *def, derived_values *values)
{
    memcpy(values->resistances, def->resistances, sizeof values->resistances);
    values->max_hp = values->max_sp = values->max_stamina = 0;
    values->crit = def->crit;
    values->dodge = def->dodge;
    values->block = def->block;
    values->magic_resist = def->magic_resist;
    values->accuracy = def->accuracy;
    values->magic_accuracy = def->magic_accuracy;
    values->hp_regen = def->hp_regen;
    values->sp_regen = def->sp_regen;
    values->stamina_regen = def->stamina_regen;
    values->buildup_immunity = def->buildup_immunity;
    values->attack_elements = def->traits.attack_elements;
    values->has_traits = def->traits.given;
    values->endures = def->traits.endure;
}

/* A pack's ranges keep these sums within 32 bits, also with every stack. */
static void add_modifiers(const pack_rules *rules, derived_values *restrict values, int64_t *stats,
                          const modifiers *restrict add)
{
    for (creature_stat stat = 0; stat < rules->stat_count; stat++)
        stats[stat] += add->stats[stat];
    for (element type = 0; type < rules->element_count; type++)
        values->resistances[type] += add->resistances[type];
    values->max_hp += add->max_hp;
    values->max_sp += add->max_sp;
    values->max_stamina += add->max_stamina;
    values->crit += add->crit;
    values->dodge += add->dodge;
    values->block += add->block;
    values->magic_resist += add->magic_resist;
    values->accuracy += add->accuracy;
    values->magic_accuracy += add->magic_accuracy;
    values->hp_regen += add->hp_regen;
    values->sp_regen += add->sp_regen;
    values->stamina_regen += add->stamina_regen;
    values->buildup_immunity |= add->buildup_immunity;
    values->attack_elements |= add->traits.attack_elements;
    values->has_traits |= add->traits.given;
    values->endures |= add->traits.endure;
}

static milli stacked(milli factor, int stacks)
{
    return (milli)greater(0, MILLI + (int64_t)(factor - MILLI) * stacks);
}

static void multiply_by_traits(const pack_rules *rules, derived_values *values, int64_t *stats,
                               const traits *traits, int stacks)
{
    for (creature_stat stat = 0; traits->given && stat < rules->stat_count; stat++)
        stats[stat] = times_factor(stats[stat], stacked(traits->stat_factors[stat], stacks));
    for (element type = 0; traits->given && type < rules->element_count; type++)
        values->resistances[type] =
            (int32_t)lesser(times_factor(values->resistances[type],
                                         stacked(traits->resistance_factors[type], stacks)),
                            PACK_MAX_STAT);
}

static void settle_stats(const pack_rules *rules, derived_values *values, const int64_t *stats)
{
    for (creature_stat stat = 0; stat < rules->stat_count; stat++) {
        const stat_def *def = &rules->stats[stat];
        int64_t value =
            def->whole ? floor_divide(stats[stat] + MILLI / 2, MILLI) * MILLI : stats[stat];
        values->stats[stat] = (milli)clamp(value, def->min, def->max);
    }
}

/* Max SP or stamina: a tenth more, or less, for each point of the bonus. */
static int64_t pool_size(const quantity *given, int32_t level, int32_t base, int64_t bonus)
{
    if (given->value >= 0 || quantity_varies(given))
        return quantity_at(given, level, false);
    int64_t size = (int64_t)base * MILLI;
    for (; bonus > 0 && size > 0 && size < (int64_t)COMBAT_MAX_AMOUNT * MILLI; bonus--)
        size = size * 11 / 10;
    for (; bonus < 0 && size > 0; bonus++)
        size = size * 9 / 10;
    return greater(LEAST_POOL, size / MILLI);
}

static void add_maxima(const pack_rules *rules, const creature_def *def, const hero_build *build,
                       participant *who)
{
    derived_values *values = &who->values;
    int32_t level = who->level;
    int64_t vigor = creature_role_bonus(rules, who, ROLE_VIGOR);
    int64_t hp = def->max_hp.value >= 0 || quantity_varies(&def->max_hp)
                     ? quantity_at(&def->max_hp, level, false)
                     : def->base_hp + greater(1, (level + 1) * (def->hp_dice + vigor));
    int64_t sp = pool_size(&def->max_sp, level, def->base_max_sp,
                           creature_role_bonus(rules, who, ROLE_MAGIC));
    values->max_hp = saturate(values->max_hp + (build && build->has_max_hp ? build->max_hp : hp));
    values->max_sp = saturate(values->max_sp + (build && build->has_max_sp ? build->max_sp : sp));
    values->max_stamina = saturate(
        values->max_stamina + pool_size(&def->max_stamina, level, def->base_max_stamina, vigor));
}

static void add_what_roles_give(const pack_rules *rules, participant *who)
{
    derived_values *values = &who->values;
    int64_t fortune = floor_divide(values->stats[rules->roles[ROLE_FORTUNE]], MILLI);
    int64_t spirit = floor_divide(values->stats[rules->roles[ROLE_SPIRIT]], MILLI);
    values->crit = saturate(values->crit + 5000 * (fortune - 1));
    values->dodge =
        saturate(values->dodge + INT64_C(2500) * creature_role_bonus(rules, who, ROLE_FINESSE));
    values->magic_resist = saturate(values->magic_resist +
                                    INT64_C(5000) * creature_role_bonus(rules, who, ROLE_SPIRIT) +
                                    INT64_C(2500) * creature_role_bonus(rules, who, ROLE_VIGOR));
    values->stamina_regen = saturate(values->stamina_regen + greater(1, 5 * spirit / 2));
}

/* In `units` of a point, each step floors less. */
static void multiply_maximum(int64_t *maximum, int64_t units, milli factor, int stacks)
{
    if (factor != MILLI)
        *maximum = clamp(floor_divide(*maximum * stacked(factor, stacks), MILLI),
                         -COMBAT_MAX_AMOUNT, COMBAT_MAX_AMOUNT * units);
}

static void multiply_maxima(const pack_rules *rules, const creature_def *def,
                            const held_modifiers *held, int count, participant *who)
{
    derived_values *values = &who->values;
    int64_t units = rules->rounds_maxima ? 100 : 1;
    int64_t hp = values->max_hp * units, sp = values->max_sp * units,
            stamina = values->max_stamina * units;
    multiply_maximum(&hp, units, def->max_hp_factor, 1);
    multiply_maximum(&sp, units, def->max_sp_factor, 1);
    for (int at = 0; at < count; at++) {
        multiply_maximum(&hp, units, held[at].of->max_hp_factor, held[at].stacks);
        multiply_maximum(&sp, units, held[at].of->max_sp_factor, held[at].stacks);
        multiply_maximum(&stamina, units, held[at].of->max_stamina_factor, held[at].stacks);
    }
    values->max_hp = saturate(rules->rounds_maxima ? (hp + 50) / 100 : hp);
    values->max_sp = saturate(rules->rounds_maxima ? (sp + 50) / 100 : sp);
    values->max_stamina = saturate(rules->rounds_maxima ? (stamina + 50) / 100 : stamina);
    if (who->hp_factor)
        values->max_hp = times_factor(values->max_hp, who->hp_factor);
    values->max_hp = (int32_t)greater(1, values->max_hp);
    values->max_sp = (int32_t)greater(0, values->max_sp);
    values->max_stamina = (int32_t)greater(0, values->max_stamina);
}

void creature_derive(const battle *battle, participant *who)
{
    const pack *pack = battle->pack;
    const pack_rules *rules = &pack->rules;
    const creature_def *def = &pack->creatures[who->creature];
    const hero_build *build = creature_build(battle, who);
    derived_values *values = &who->values;
    held_modifiers held[MAX_HELD];
    int count = gather_modifiers(pack, who, held);
    int64_t stats[PACK_MAX_STATS];

    start_stats(rules, def, build, who->level, stats);
    start_from(def, values);
    for (int at = 0; at < count; at++)
        for (int stack = 0; stack < held[at].stacks; stack++)
            add_modifiers(rules, values, stats, held[at].of);
    multiply_by_traits(rules, values, stats, &def->traits, 1);
    for (int at = 0; values->has_traits && at < count; at++)
        multiply_by_traits(rules, values, stats, &held[at].of->traits, held[at].stacks);
    settle_stats(rules, values, stats);
    add_maxima(rules, def, build, who);
    if (!rules->has_own_stats)
        add_what_roles_give(rules, who);
    multiply_maxima(rules, def, held, count, who);

    spellbook_remember_castable(battle, who);
    values->control = CONTROL_NONE;
    values->has_script = def->script;
    for (int at = 0; at < who->property_count; at++) {
        const property_def *property = &pack->properties[who->properties[at].property];
        values->control = (ailment_control)greater(values->control, property->control);
        values->has_script |= property->script != 0;
    }
    who->lost_hp |= who->hp > values->max_hp;
    who->hp = (int32_t)lesser(who->hp, values->max_hp);
    who->sp = (int32_t)lesser(who->sp, values->max_sp);
    who->stamina = (int32_t)lesser(who->stamina, values->max_stamina);
}

milli creature_reward_bonus(const pack *pack, const participant *who)
{
    held_modifiers held[MAX_HELD];
    int64_t bonus = 0;
    for (int at = gather_modifiers(pack, who, held); at-- > 0;)
        bonus += (int64_t)held[at].of->reward_bonus * held[at].stacks;
    return saturate(bonus);
}
