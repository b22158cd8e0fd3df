#include "common/combat/party/level.h"

#include "common/combat/dice/stacks.h"
#include "common/combat/party.h"
#include "common/combat/party/bag.h"
#include "common/combat/party/creature.h"

int32_t level_highest(const pack *pack, pack_index creature)
{
    int32_t own = pack->creatures[creature].max_level;
    return own > 0 ? own : pack->rules.levels.max;
}

int32_t level_xp_needed(const pack *pack, pack_index creature, int32_t level)
{
    if (level >= level_highest(pack, creature))
        return 0;
    const quantity *own = &pack->creatures[creature].xp;
    const quantity *xp = own->value || quantity_varies(own) ? own : &pack->rules.levels.xp;
    return (int32_t)greater(1, quantity_at(xp, level, false));
}

static level_gain gain_xp(const pack *pack, hero *who, int32_t xp)
{
    int32_t from = who->level;
    who->xp = saturate((int64_t)who->xp + xp);
    for (int32_t needed;
         (needed = level_xp_needed(pack, who->creature, who->level)) && who->xp >= needed;
         who->level++)
        who->xp -= needed;
    return (level_gain){from, who->level};
}

/* Loot that does not fit the bag is left behind. */
static void roll_loot(battle *battle, const creature_def *foe, int64_t percent)
{
    for (int at = 0; at < foe->loot_count; at++) {
        int64_t roll = (int64_t)rng_below(&battle->rng, MILLI_100_PERCENT);
        pack_index item = foe->loot[at].item;
        if (roll < percent_of(foe->loot[at].chance, percent) &&
            bag_add(battle->pack, &battle->bag, item))
            bag_add(battle->pack, &battle->rewards.loot, item);
    }
}

/* Its last, unless that has nothing to give: a dragon that was turned into a frog still pays. */
static const creature_def *rewarding_form(const pack *pack, const participant *who)
{
    const creature_def *last = &pack->creatures[who->creature];
    return last->enemy_xp || last->money || last->loot_count
               ? last
               : &pack->creatures[who->first_creature];
}

static void collect_rewards(battle *battle)
{
    int64_t percent = (int64_t)MILLI_100_PERCENT + battle->reward_bonus, xp = 0;
    for (int index = 0; index < battle->participant_count; index++)
        if (has_seat(&battle->participants[index]))
            percent += creature_reward_bonus(battle->pack, &battle->participants[index]);
    percent = greater(0, percent);

    for (int index = 0; index < battle->participant_count; index++) {
        const participant *who = &battle->participants[index];
        if (who->in_party || who->summoned || who->out != OUT_ELIMINATED)
            continue;
        const creature_def *foe = rewarding_form(battle->pack, who);
        xp += foe->enemy_xp;
        battle->rewards.money = saturate((int64_t)battle->rewards.money + foe->money);
        roll_loot(battle, foe, percent);
    }
    battle->rewards.xp = percent_of(xp, percent);
}

void level_record_highest(party *party)
{
    party->level = party->xp = 0;
    for (const hero *who = party->heroes; who < party->heroes + PARTY_SEATS; who++) {
        bool is_higher =
            who->level > party->level || (who->level == party->level && who->xp > party->xp);
        if (who->creature != PACK_NONE && is_higher && (who->level > 1 || who->xp)) {
            party->level = who->level;
            party->xp = who->xp;
        }
    }
}

int32_t party_level(const party *party)
{
    return (int32_t)greater(1, party->level);
}

hero_vitals party_vitals_left(const party *party, const participant *who, const boon_list *boons,
                              derived_values *own)
{
    *own = who->values;
    if (who->creature != who->first_creature && party->heroes[who->seat].creature != PACK_NONE)
        party_hero_values(party, who->seat, boons, own);
    return (hero_vitals){
        .given = true,
        .hp = (int32_t)greater(who->hp > 0, same_share(who->hp, who->values.max_hp, own->max_hp)),
        .sp = same_share(who->sp, who->values.max_sp, own->max_sp),
        .stamina = same_share(who->stamina, who->values.max_stamina, own->max_stamina)};
}

void party_carry_vitals(party *party, const battle *battle)
{
    for (int index = 0; index < battle->participant_count; index++) {
        const participant *who = &battle->participants[index];
        derived_values own;
        if (has_seat(who) && party->heroes[who->seat].creature != PACK_NONE)
            party->heroes[who->seat].vitals = party_vitals_left(party, who, NULL, &own);
    }
}

void combat_settle(battle *battle, party *party)
{
    if (battle->outcome == OUTCOME_NONE || battle->settled)
        return;
    battle->settled = true;
    battle->rewards = (battle_rewards){0};
    if (battle->outcome == OUTCOME_VICTORY)
        collect_rewards(battle);
    party->bag = battle->bag;
    party->money = saturate((int64_t)party->money + battle->rewards.money);

    for (int index = 0; index < battle->participant_count; index++) {
        participant *who = &battle->participants[index];
        if (!has_seat(who) || party->heroes[who->seat].creature == PACK_NONE)
            continue;
        hero *seated = &party->heroes[who->seat];
        who->dice.rolls_used = 0;
        seated->dice = who->dice;
        int32_t tier = stacks_tier_at(&party->pack->creatures[seated->creature], seated->level);
        if (who->creature != who->first_creature)
            seated->dice.stacks =
                (int32_t)lesser(who->dice.stacks, stacks_cap(&party->pack->dice, tier));
        seated->vitals = (hero_vitals){0};
        exchange alone = exchange_expected(battle, who, NULL);
        if (battle->outcome == OUTCOME_VICTORY)
            battle->rewards.levels[who->seat] = gain_xp(
                party->pack, seated,
                exchange_scaled(&alone, battle->pack->rules.levels.xp_factor, battle->rewards.xp));
    }
    if (battle->outcome == OUTCOME_VICTORY)
        level_record_highest(party);
}
