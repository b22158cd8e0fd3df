/* What a battle leaves the party: XP, levels and loot. */
#include "common/combat/bag.h"
#include "common/combat/creature.h"
#include "common/combat/party.h"

int32_t level_xp_needed(int32_t level)
{
    return level >= HERO_MAX_LEVEL ? 0 : 20 * level + 10;
}

static level_gain gain_xp(hero *who, int32_t xp)
{
    int32_t from = who->level;
    who->xp = saturate((int64_t)who->xp + xp);
    while (who->level < HERO_MAX_LEVEL && who->xp >= level_xp_needed(who->level))
        who->xp -= level_xp_needed(who->level++);
    return (level_gain){from, who->level};
}

/* Loot that does not fit the bag is left behind. */
static void roll_loot(battle *battle, const creature_def *foe, int64_t percent)
{
    for (int at = 0; at < foe->loot_count; at++) {
        int64_t roll = (int64_t)rng_below(&battle->rng, MILLI_100_PERCENT);
        pack_index item = foe->loot[at].item;
        if (roll < percent_of(foe->loot[at].chance, percent) && bag_add(&battle->bag, item))
            bag_add(&battle->rewards.loot, item);
    }
}

static void collect_rewards(battle *battle)
{
    int64_t percent = MILLI_100_PERCENT, xp = 0;
    for (int index = 0; index < battle->participant_count; index++)
        if (is_hero(&battle->participants[index]))
            percent += creature_reward_bonus(battle->pack, &battle->participants[index]);
    percent = greater(0, percent);

    for (int index = 0; index < battle->participant_count; index++) {
        const participant *who = &battle->participants[index];
        if (is_hero(who) || who->out != OUT_ELIMINATED)
            continue;
        xp += battle->pack->creatures[who->creature].enemy_xp;
        roll_loot(battle, &battle->pack->creatures[who->creature], percent);
    }
    battle->rewards.xp = percent_of(xp, percent);
}

void combat_settle(battle *battle, party *party)
{
    if (battle->outcome == OUTCOME_NONE || battle->settled)
        return;
    battle->settled = true;
    if (battle->outcome == OUTCOME_VICTORY)
        collect_rewards(battle);
    party->bag = battle->bag;

    for (int index = 0; index < battle->participant_count; index++) {
        participant *who = &battle->participants[index];
        if (!is_hero(who) || party->heroes[who->seat].creature == PACK_NONE)
            continue;
        hero *seated = &party->heroes[who->seat];
        who->dice.rolls_used = 0;
        seated->dice = who->dice;
        if (battle->outcome == OUTCOME_VICTORY)
            battle->rewards.levels[who->seat] = gain_xp(seated, battle->rewards.xp);
    }
}
