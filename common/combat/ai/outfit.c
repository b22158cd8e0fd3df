/* Which gear the tactician would wear. */
#include "common/combat/ai/survey.h"
#include "common/combat/choice/action.h"
#include "common/combat/party.h"
#include "common/combat/party/creature.h"

/* In thousandths of a point of damage. Spells count for more, but the attack is always there. */
static int64_t offense_of(const pack *pack, const participant *who)
{
    const play nowhere = {.pack = pack};
    const derived_values *values = &who->values;
    int64_t attack = survey_strength(&nowhere, who, NULL), spell = 0;
    FOR_EACH_IN (at, who->active_spells)
        spell = greater(spell, survey_strength(&nowhere, who, action_castable(pack, who, at)));
    attack = weighed(attack, MILLI + clamp(values->accuracy / 200, -500, 200));
    spell = weighed(spell, MILLI + clamp(values->magic_accuracy / 200, -500, 200));
    int64_t sp = greater(0, values->max_sp + INT64_C(4) * values->sp_regen);
    int64_t casts = portion(sp, MILLI, sp + 50);
    return MILLI + attack + 2 * (attack + weighed(greater(0, spell - attack), casts)) + sp;
}

/* The damage that it takes to eliminate it, in thousandths. */
static int64_t toughness_of(const participant *who)
{
    const derived_values *values = &who->values;
    int64_t taken = 0;
    for (element type = 0; type < ELEMENT_COUNT; type++) {
        int32_t resistance = resistance_of(who, type);
        taken += resistance + (resistance >= WEAKNESS_RESISTANCE) * 100;
    }
    int64_t cover = (likelihood(values->block) + likelihood(values->magic_resist)) / 2;
    int64_t lands = greater(200, MILLI - likelihood(values->dodge) - cover);
    int64_t hp = greater(1, values->max_hp + INT64_C(4) * values->hp_regen) * MILLI;
    return portion(portion(hp, INT64_C(100) * ELEMENT_COUNT, taken), MILLI, lands);
}

/* What it deals before it falls. Among equals, wearing more is better. */
static int64_t worth_of_gear(const party *party, int seat)
{
    hero dressed = party->heroes[seat];
    dressed.dice = (dice_state){0};
    participant who = {0};
    creature_enter(party->pack, &dressed, seat, &who);
    int64_t worth = weighed(offense_of(party->pack, &who), toughness_of(&who));
    worth =
        weighed(worth, MILLI + clamp(creature_reward_bonus(party->pack, &who) / 1000, -100, 100));
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        worth += dressed.equipment[slot] != PACK_NONE;
    return worth;
}

/* Makes the one best change in this slot, if any gains. */
static bool improve_slot(party *party, int seat, equipment_slot slot)
{
    const struct party before = *party;
    int64_t best = worth_of_gear(party, seat);
    bool improved = false;
    for (int at = 0; at < before.bag.kinds; at++) {
        pack_index item = before.bag.entries[at].item;
        if (party->pack->items[item].slot != slot)
            continue;
        struct party tried = before;
        if (party_equip(&tried, seat, item) != COMBAT_OK)
            continue;
        /* A weapon for one hand is held against one for two with the offhand that it allows. */
        if (slot == SLOT_WEAPON)
            improve_slot(&tried, seat, SLOT_OFFHAND);
        int64_t worth = worth_of_gear(&tried, seat);
        if (worth > best) {
            best = worth;
            *party = tried;
            improved = true;
        }
    }
    return improved;
}

bool party_outfit(party *party, int seat)
{
    if (seat < 0 || seat >= PARTY_SEATS || party->heroes[seat].creature == PACK_NONE)
        return false;
    bool changed = false;
    for (bool improved = true; improved; changed |= improved) {
        improved = false;
        for (equipment_slot slot = 0; slot < SLOT_COUNT; slot++)
            improved |= improve_slot(party, seat, slot);
    }
    return changed;
}
