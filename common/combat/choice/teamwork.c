#include "common/combat/choice/teamwork.h"

#include "common/combat/effect/damage.h"
#include "common/combat/status/ailment.h"
#include "common/combat/turn/sides.h"

static bool can_act(const pack *pack, const participant *who)
{
    return !who->down && ailment_control_of(pack, who) == CONTROL_NONE &&
           (who->ailment == PACK_NONE || pack->ailments[who->ailment].skip_chance <= 0);
}

/* The open hero is acting, whatever ails it. */
static participant_set able_heroes(const battle *battle)
{
    participant_set able = only(battle->open);
    FOR_EACH_IN (index, heroes_in(battle))
        if (can_act(battle->pack, &battle->participants[index]))
            able |= only(index);
    return able;
}

participant_set teamwork_baton_targets(const battle *battle)
{
    return able_heroes(battle) & (participant_set) ~(battle->chain_set | only(battle->open));
}

static bool is_every_foe_down(const battle *battle)
{
    FOR_EACH_IN (index, battle->enemy_set)
        if (!battle->participants[index].down)
            return false;
    return true;
}

combat_result teamwork_check(const battle *battle, input_kind kind)
{
    if (kind == INPUT_GUARD && battle->pack->rules.guard != PACK_NONE)
        return COMBAT_OK;
    if (!battle->pack->teamwork.enabled)
        return COMBAT_NOT_USABLE;
    if (kind == INPUT_ALL_OUT)
        return is_every_foe_down(battle) && !is_single(able_heroes(battle)) ? COMBAT_OK
                                                                            : COMBAT_NOT_USABLE;
    if (kind != INPUT_BATON)
        return COMBAT_OK;
    if (!battle->once_more_count || battle->just_passed)
        return COMBAT_NOT_USABLE;
    return teamwork_baton_targets(battle) ? COMBAT_OK : COMBAT_BAD_TARGET;
}

int32_t teamwork_all_out_damage(const battle *battle)
{
    const teamwork_rules *rules = &battle->pack->teamwork;
    participant_set strikers = able_heroes(battle);
    int64_t sum = 0;
    FOR_EACH_IN (index, strikers)
        sum += rules->all_out_base +
               (int64_t)rules->all_out_per_level * battle->participants[index].level;
    int64_t bonus = (int64_t)rules->all_out_bonus * (count_in(strikers) - 1);
    return empowered(battle->pack, &battle->participants[battle->open], 0,
                     percent_of(sum, MILLI_100_PERCENT + bonus));
}

void teamwork_guard(play *play)
{
    participant_at(play, play->actor)->guarding = true;
    show_alone(play, EVENT_GUARD, play->actor);
}

void teamwork_hand_over(battle *battle, int target)
{
    if (!battle->chain_set)
        battle->chain_starter = battle->open;
    battle->chain_set |= only(battle->open) | only(target);
    battle->participants[battle->open].baton_passes = 0;
    battle->participants[target].baton_passes = (uint8_t)(count_in(battle->chain_set) - 1);
    battle->open = (int8_t)target;
}

void teamwork_pass_baton(play *play, int target)
{
    teamwork_hand_over(play->battle, target);
    show_alone(play, EVENT_BATON, target)->amount =
        baton_bonus_of(play->pack, participant_at(play, target));
}

void teamwork_all_out(play *play)
{
    const battle *battle = play->battle;
    int32_t amount = teamwork_all_out_damage(battle);
    play->source = (event_source){SOURCE_ALL_OUT, 0};
    TRACE(play, "# heroes strike for #", count_in(able_heroes(battle)), amount);
    show_alone(play, EVENT_ALL_OUT, play->actor)->amount = able_heroes(battle);
    show_new_shot(play);
    FOR_EACH_IN (foe, battle->enemy_set) {
        play->target = foe;
        damage_unerringly(play, foe, play->pack->rules.true_element, amount);
    }
    show_new_shot(play);
    FOR_EACH_IN (foe, battle->enemy_set) {
        participant_at(play, foe)->down = false;
        if (participant_at(play, foe)->hp > 0)
            show_together(play, EVENT_GET_UP, foe);
    }
}

void teamwork_end_chain(battle *battle)
{
    if (!battle->chain_set)
        return;
    battle->participants[battle->open].baton_passes = 0;
    battle->open = battle->chain_starter;
    battle->chain_set = 0;
    battle->chain_starter = 0;
    battle->just_passed = false;
}
