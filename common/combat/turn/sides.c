#include "common/combat/turn/sides.h"

#include "common/combat/status/passive.h"

static participant_set eliminated_among(const battle *battle, bool in_party)
{
    participant_set found = 0;
    for (int index = 0; index < battle->participant_count; index++) {
        const participant *who = &battle->participants[index];
        if (who->out == OUT_ELIMINATED && who->in_party == in_party)
            found |= only(index);
    }
    return found;
}

participant_set sides_in_scope(const battle *battle, int actor, target_scope scope, bool turncoat)
{
    participant_set own = allies_of(battle, actor), other = opponents_of(battle, actor);
    switch (scope) {
    case TARGET_ONE_ENEMY:
    case TARGET_ALL_ENEMY:
    case TARGET_RANDOM_ENEMY:
        if (!turncoat)
            return other;
        return is_single(own) ? own : own ^ only(actor);
    case TARGET_ONE_ALLY:
    case TARGET_ALL_ALLY:
        return turncoat ? other : own;
    case TARGET_ANY_ALLY:
        return (turncoat ? other : own) | sides_in_scope(battle, actor, TARGET_DEAD, turncoat);
    case TARGET_DEAD:
    case TARGET_ALL_DEAD:
        return eliminated_among(battle, battle->participants[actor].in_party != turncoat);
    case TARGET_ALL:
        return own | other;
    default:
        return only(actor);
    }
}

void sides_gather(battle *battle)
{
    battle->party_set = battle->enemy_set = battle->summon_set = 0;
    for (int index = 0; index < battle->participant_count; index++) {
        const participant *who = &battle->participants[index];
        if (who->summoned)
            battle->summon_set |= only(index);
        if (who->out == OUT_NOT)
            *(who->in_party ? &battle->party_set : &battle->enemy_set) |= only(index);
    }
}

void sides_withdraw(play *play, int index, out_reason reason)
{
    participant *who = participant_at(play, index);
    who->out = reason;
    who->ailment = PACK_NONE;
    who->ailment_turns = 0;
    who->down = who->steady = who->guarding = false;
    who->fresh_buildup = 0;
    memset(who->buildup, 0, sizeof who->buildup);
    passive_drop_gained(play->battle, who);
    sides_gather(play->battle);
}

void sides_remove(play *play, int index, out_reason reason, event_source source)
{
    sides_withdraw(play, index, reason);
    show_happening(play, reason == OUT_FLED ? EVENT_FLED : EVENT_ELIMINATED, index, source);
}

participant_set sides_fallen(const battle *battle)
{
    unsigned empty = 0;
    for (int index = battle->participant_count; index-- > 0;)
        empty = 2 * empty + (battle->participants[index].hp == 0);
    return (participant_set)empty & everyone_in(battle);
}

void sides_eliminate_fallen(play *play)
{
    FOR_EACH_IN (index, sides_fallen(play->battle))
        sides_remove(play, index, OUT_ELIMINATED, play->source);
}

void sides_revive(play *play, int index, milli percent)
{
    participant *who = participant_at(play, index);
    who->out = OUT_NOT;
    who->hp = (int32_t)clamp(percent_of(who->values.max_hp, percent), 1, who->values.max_hp);
    sides_gather(play->battle);
    show_together(play, EVENT_REVIVED, index)->left = who->hp;
}
