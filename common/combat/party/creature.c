#include "common/combat/party/creature.h"

#include <assert.h>
#include <string.h>

enum { AVERAGE_STAT = 10, LEAST_POOL = 25, MAX_HELD = SLOT_COUNT + PARTICIPANT_MAX_PROPERTIES };

hero creature_as_given(const pack *pack, pack_index creature)
{
    const creature_def *def = &pack->creatures[creature];
    hero who = {.creature = creature, .level = def->level};
    memcpy(who.equipment, def->equipment, sizeof who.equipment);
    pack_index weapon = who.equipment[SLOT_WEAPON];
    if (weapon != PACK_NONE && pack->items[weapon].two_handed)
        who.equipment[SLOT_OFFHAND] = PACK_NONE;
    return who;
}

int property_find(const participant *who, pack_index property)
{
    for (int at = 0; at < who->property_count; at++)
        if (who->properties[at].property == property)
            return at;
    return NOBODY;
}

bool property_hold(participant *who, pack_index property, int32_t turns, uint8_t flags)
{
    int at = property_find(who, property);
    if (at == NOBODY) {
        if (who->property_count == PARTICIPANT_MAX_PROPERTIES)
            return false;
        at = who->property_count++;
        who->properties[at] = (property_entry){.property = property};
    }
    property_entry *entry = &who->properties[at];
    if (entry->turns != PACK_PERMANENT)
        entry->turns = (int16_t)turns;
    entry->flags |= flags;
    return true;
}

static int32_t opening_value(int32_t given, int32_t maximum)
{
    return given < 0 ? maximum : (int32_t)lesser(given, maximum);
}

void creature_learn_spells(const pack *pack, participant *who)
{
    static_assert(PACK_MAX_SPELLS <= 32, "a creature's spells are a set of 32 bits");
    const creature_def *def = &pack->creatures[who->creature];
    uint32_t learned = 0, passive = 0;
    for (int at = 0; at < def->spell_count; at++) {
        learned |= (uint32_t)(who->level >= def->spells[at].level) << at;
        passive |= (uint32_t)pack->spells[def->spells[at].spell].passive << at;
    }
    who->active_spells = learned & ~passive;
    who->passive_spells = learned & passive;
}

void creature_take_form(const pack *pack, const hero *who, participant *out)
{
    const creature_def *def = &pack->creatures[who->creature];
    out->creature = who->creature;
    out->level = who->level;
    memcpy(out->equipment, who->equipment, sizeof out->equipment);

    for (int at = 0; at < def->properties.count; at++) {
        pack_index property = def->properties.entries[at];
        property_hold(out, property, pack->properties[property].duration, ENTRY_INNATE);
    }
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (who->equipment[slot] == PACK_NONE)
            continue;
        index_list held = pack->items[who->equipment[slot]].properties;
        for (int at = 0; at < held.count; at++)
            property_hold(out, held.entries[at], PACK_PERMANENT, ENTRY_INNATE);
    }

    creature_learn_spells(pack, out);
    creature_derive(pack, out);
}

void creature_enter(const pack *pack, const hero *who, int seat, participant *out)
{
    const creature_def *def = &pack->creatures[who->creature];
    out->first_creature = who->creature;
    out->seat = (int8_t)seat;
    out->in_party |= seat != NOBODY;
    out->ailment = PACK_NONE;
    out->dice = who->dice;
    creature_take_form(pack, who, out);
    int32_t hp = def->current_hp;
    if (hp > 0 && out->hp_factor)
        hp = (int32_t)greater(1, times_factor(hp, out->hp_factor));
    out->hp = opening_value(hp, out->values.max_hp);
    out->sp = opening_value(def->current_sp, out->values.max_sp);
    out->stamina = opening_value(def->current_stamina, out->values.max_stamina);
    for (int type = 0; type < ELEMENT_COUNT; type++)
        if (def->opening_buildup[type] > 0 && !has_bit(out->values.buildup_immunity, type))
            out->buildup[type] = (uint8_t)lesser(def->opening_buildup[type], 99);
}

void creature_hold_boons(const boon_list *boons, participant *who)
{
    for (int at = 0; boons && at < boons->count; at++)
        property_hold(who, boons->properties[at], PACK_PERMANENT, 0);
}

/* Equipment by slot, then properties, oldest first. */
static int gather_modifiers(const pack *pack, const participant *who, const modifiers **held)
{
    int count = 0;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (who->equipment[slot] != PACK_NONE)
            held[count++] = &pack->items[who->equipment[slot]].modifiers;
    for (int at = 0; at < who->property_count; at++)
        held[count++] = &pack->properties[who->properties[at].property].modifiers;
    return count;
}

static void start_from(const creature_def *def, int32_t level, derived_values *values)
{
    for (int stat = 0; stat < STAT_COUNT; stat++)
        values->stats[stat] = def->stats[stat];
    int32_t gained = level - def->level, cycle = def->growth_count;
    for (int at = 0; at < cycle && at < gained; at++)
        values->stats[def->growth[at]] += (gained - at + cycle - 1) / cycle;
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
}

/* A pack's ranges keep a sum of MAX_HELD modifiers within 32 bits. */
static void add_modifiers(derived_values *restrict values, const modifiers *restrict add)
{
    for (int stat = 0; stat < STAT_COUNT; stat++)
        values->stats[stat] += add->stats[stat];
    for (int type = 0; type < ELEMENT_COUNT; type++)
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
}

/* Max SP or stamina: a tenth more, or less, for each point of the bonus. */
static int64_t pool_size(int32_t given, int32_t base, int64_t bonus)
{
    if (given >= 0)
        return given;
    int64_t size = (int64_t)base * MILLI;
    for (; bonus > 0 && size > 0 && size < (int64_t)COMBAT_MAX_AMOUNT * MILLI; bonus--)
        size = size * 11 / 10;
    for (; bonus < 0 && size > 0; bonus++)
        size = size * 9 / 10;
    return greater(LEAST_POOL, size / MILLI);
}

static void add_what_stats_give(const creature_def *def, int32_t level, derived_values *values)
{
    const int32_t *stats = values->stats;
    int64_t dexterity = stats[STAT_DEXTERITY] - AVERAGE_STAT;
    int64_t constitution = stats[STAT_CONSTITUTION] - AVERAGE_STAT;
    int64_t intelligence = stats[STAT_INTELLIGENCE] - AVERAGE_STAT;
    int64_t wisdom = stats[STAT_WISDOM] - AVERAGE_STAT;

    int64_t hp = def->max_hp;
    if (hp < 0)
        hp = def->base_hp + greater(1, (level + 1) * (def->hp_dice + constitution));
    values->max_hp = saturate(values->max_hp + hp);
    values->max_sp =
        saturate(values->max_sp + pool_size(def->max_sp, def->base_max_sp, intelligence));
    values->max_stamina = saturate(
        values->max_stamina + pool_size(def->max_stamina, def->base_max_stamina, constitution));

    values->crit = saturate(values->crit + INT64_C(5000) * (stats[STAT_LUCK] - 1));
    values->dodge = saturate(values->dodge + 2500 * dexterity);
    values->magic_resist = saturate(values->magic_resist + 5000 * wisdom + 2500 * constitution);
    values->stamina_regen =
        saturate(values->stamina_regen + greater(1, INT64_C(5) * stats[STAT_WISDOM] / 2));
}

static void multiply_maximum(int32_t *maximum, milli factor)
{
    if (factor != MILLI)
        *maximum = times_factor(*maximum, factor);
}

void creature_derive(const pack *pack, participant *who)
{
    const creature_def *def = &pack->creatures[who->creature];
    derived_values *values = &who->values;
    const modifiers *held[MAX_HELD];
    int count = gather_modifiers(pack, who, held);

    start_from(def, who->level, values);
    for (int at = 0; at < count; at++)
        add_modifiers(values, held[at]);
    add_what_stats_give(def, who->level, values);
    for (int at = 0; at < count; at++) {
        multiply_maximum(&values->max_hp, held[at]->max_hp_factor);
        multiply_maximum(&values->max_sp, held[at]->max_sp_factor);
        multiply_maximum(&values->max_stamina, held[at]->max_stamina_factor);
    }

    if (who->hp_factor)
        multiply_maximum(&values->max_hp, who->hp_factor);

    values->max_hp = (int32_t)greater(1, values->max_hp);
    values->max_sp = (int32_t)greater(0, values->max_sp);
    values->max_stamina = (int32_t)greater(0, values->max_stamina);
    who->lost_hp |= who->hp > values->max_hp;
    who->hp = (int32_t)lesser(who->hp, values->max_hp);
    who->sp = (int32_t)lesser(who->sp, values->max_sp);
    who->stamina = (int32_t)lesser(who->stamina, values->max_stamina);
}

milli creature_reward_bonus(const pack *pack, const participant *who)
{
    const modifiers *held[MAX_HELD];
    int64_t bonus = 0;
    for (int at = gather_modifiers(pack, who, held); at-- > 0;)
        bonus += held[at]->reward_bonus;
    return saturate(bonus);
}

int32_t creature_best_bonus(const participant *who, stat_set stats, creature_stat otherwise)
{
    int64_t best = stats ? INT32_MIN : who->values.stats[otherwise];
    FOR_EACH_IN (stat, stats)
        best = greater(best, who->values.stats[stat]);
    return (int32_t)best - AVERAGE_STAT;
}

int32_t creature_suffer(participant *who, attribute attribute, int32_t damage)
{
    int32_t *value = attribute == ATTRIBUTE_HP ? &who->hp : &who->sp;
    int32_t before = *value;
    *value = (int32_t)clamp((int64_t)before - damage, 0, maximum_of(who, attribute));
    who->lost_hp |= attribute == ATTRIBUTE_HP && *value < before;
    return damage < 0 ? before - *value : damage;
}
