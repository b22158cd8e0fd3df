/* Which gear the tactician would wear. */
#include "common/combat/ai/survey.h"

#include "common/combat/party.h"
#include "common/combat/party/creature.h"
#include "common/combat/party/spellbook.h"
#include "common/combat/turn/roster.h"
#include "common/combat/turn/sides.h"

/* In thousandths of a point of damage. Spells count for more, but the attack is always there. */
static int64_t offense_of(const play *play, const participant *who)
{
    const derived_values *values = &who->values;
    int64_t attack = survey_strength(play, who, NULL), spell = 0;
    spellbook book = spellbook_of(play->battle, who);
    FOR_EACH_CASTABLE (at, castable, &book)
        spell = greater(spell, survey_strength(play, who, castable));
    attack = weighed(attack, MILLI + clamp(values->accuracy / 200, -500, 200));
    spell = weighed(spell, MILLI + clamp(values->magic_accuracy / 200, -500, 200));
    int64_t sp = greater(0, values->max_sp + INT64_C(4) * values->sp_regen);
    int64_t casts = portion(sp, MILLI, sp + 50);
    return MILLI + attack + 2 * (attack + weighed(greater(0, spell - attack), casts)) + sp;
}

/* The damage that it takes to eliminate it, in thousandths. */
static int64_t toughness_of(const pack_rules *rules, const participant *who)
{
    const derived_values *values = &who->values;
    int64_t taken = 0;
    for (element type = 0; type < rules->element_count; type++) {
        int32_t resistance = resistance_of(who, type);
        taken += resistance + (rules->knockdown && resistance >= WEAKNESS_RESISTANCE) * 100;
    }
    int64_t cover = (likelihood(values->block) + likelihood(values->magic_resist)) / 2;
    int64_t lands = greater(200, MILLI - likelihood(values->dodge) - cover);
    int64_t hp = greater(1, values->max_hp + INT64_C(4) * values->hp_regen) * MILLI;
    return portion(portion(hp, INT64_C(100) * rules->element_count, taken), MILLI, lands);
}

/* Formulas need someone on the other side, so it spars with itself in its starting gear. */
static void add_sparring_partner(battle *battle, const hero *who)
{
    participant *partner = roster_add(battle, who->creature, false);
    partner->level = who->level;
    creature_derive(battle, partner);
    partner->hp = partner->values.max_hp;
    partner->sp = partner->values.max_sp;
}

/* A factor on its toughness, for what stats keep off. It rises ever less as a blow nears 0. */
static int64_t armor_of(const play *play)
{
    int64_t usual = survey_best_blow(play, 1, 1) + MILLI;
    int64_t taken = greater(0, survey_best_blow(play, 1, 0));
    return portion(2 * usual, MILLI, usual + taken);
}

/* So that a stat which no blow shows, such as speed, still counts for a little. */
static int64_t stat_gains(const pack_rules *rules, const participant *who,
                          const participant *partner)
{
    int64_t gains = 0;
    for (creature_stat stat = 0; stat < rules->stat_count; stat++)
        if (!rules->stats[stat].hidden)
            gains += portion((int64_t)who->values.stats[stat] - partner->values.stats[stat], 50,
                             greater(MILLI, partner->values.stats[stat]));
    return clamp(gains, -200, 200);
}

/* What it deals before it falls. Among equals, wearing more is better. */
static int64_t worth_of_gear(const party *party, int seat)
{
    hero dressed = party->heroes[seat];
    dressed.dice = (dice_state){0};
    const pack_rules *rules = &party->pack->rules;
    battle bout;
    roster_clear(&bout, party->pack);
    const participant *who = roster_add_hero(&bout, &dressed, seat, NULL);
    if (survey_needs_trials(rules))
        add_sparring_partner(&bout, &dressed);
    sides_gather(&bout);
    const play play = {.battle = &bout, .pack = party->pack, .forecasting = true};
    int64_t worth = weighed(offense_of(&play, who), toughness_of(rules, who));
    if (survey_needs_trials(rules))
        worth = weighed(weighed(worth, armor_of(&play)),
                        MILLI + stat_gains(rules, who, &bout.participants[1]));
    worth =
        weighed(worth, MILLI + clamp(creature_reward_bonus(party->pack, who) / 1000, -100, 100));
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
