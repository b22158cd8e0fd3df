#include "common/combat/party/creature.h"

#include <string.h>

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

void creature_take_form(const battle *battle, const hero *who, participant *out)
{
    const pack *pack = battle->pack;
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

    creature_derive(battle, out);
}

void creature_enter(const battle *battle, const hero *who, int seat, participant *out)
{
    const pack *pack = battle->pack;
    const creature_def *def = &pack->creatures[who->creature];
    out->first_creature = who->creature;
    out->seat = (int8_t)seat;
    out->in_party |= seat != NOBODY;
    out->ailment = PACK_NONE;
    out->dice = who->dice;
    creature_take_form(battle, who, out);
    int32_t hp = def->current_hp;
    if (hp > 0 && out->hp_factor)
        hp = (int32_t)greater(1, times_factor(hp, out->hp_factor));
    out->hp = opening_value(hp, out->values.max_hp);
    out->sp = opening_value(def->current_sp, out->values.max_sp);
    out->stamina = opening_value(def->current_stamina, out->values.max_stamina);
    for (int type = 0; pack->rules.buildup && type < pack->rules.element_count; type++)
        if (def->opening_buildup[type] > 0 && !has_bit(out->values.buildup_immunity, type))
            out->buildup[type] = (uint8_t)lesser(def->opening_buildup[type], 99);
}

void creature_hold_boons(const boon_list *boons, participant *who)
{
    for (int at = 0; boons && at < boons->count; at++)
        property_hold(who, boons->properties[at], PACK_PERMANENT, 0);
}

int32_t creature_best_bonus(const pack_rules *rules, const participant *who, stat_set stats,
                            stat_role otherwise)
{
    int64_t best = stats ? INT32_MIN : creature_role_bonus(rules, who, otherwise);
    FOR_EACH_IN (stat, stats)
        best = greater(best, creature_bonus(rules, who, stat));
    return (int32_t)best;
}

int32_t creature_suffer(participant *who, attribute attribute, int32_t damage)
{
    int32_t *value = attribute == ATTRIBUTE_HP   ? &who->hp
                     : attribute == ATTRIBUTE_SP ? &who->sp
                                                 : &who->stamina;
    int32_t before = *value;
    if (who->values.endures && attribute == ATTRIBUTE_HP && before > 0)
        damage = (int32_t)lesser(damage, before - 1);
    *value = (int32_t)clamp((int64_t)before - damage, 0, maximum_of(who, attribute));
    who->lost_hp |= attribute == ATTRIBUTE_HP && *value < before;
    return damage < 0 ? before - *value : damage;
}
