#include "common/combat/turn.h"

#include "common/combat/ai/ai.h"
#include "common/combat/ailment.h"
#include "common/combat/sides.h"
#include "common/combat/upkeep.h"

static bool is_decided(battle *battle)
{
    if (!battle->party_set)
        battle->outcome = OUTCOME_DEFEAT;
    else if (!battle->enemy_set)
        battle->outcome = OUTCOME_VICTORY;
    return battle->outcome != OUTCOME_NONE;
}

static void open_next(battle *battle)
{
    battle->turn_started = false;
    battle->once_more_count = 0;
    if (is_decided(battle))
        return;
    unsigned later = everyone_in(battle) & ~((2U << battle->open) - 1);
    if (later) {
        battle->open = (int8_t)first_in(later);
    } else if (battle->round >= battle->pack->max_rounds) {
        battle->outcome = OUTCOME_DRAW;
    } else {
        battle->round++;
        battle->open = (int8_t)first_in(everyone_in(battle));
    }
}

void turn_open_first(play *play)
{
    battle *battle = play->battle;
    battle->round = 1;
    if (!is_decided(battle))
        battle->open = (int8_t)first_in(everyone_in(battle));
}

void turn_take(play *play, const choice *choice)
{
    battle *battle = play->battle;
    battle->waiting = false;
    action_perform(play, choice);
    if (play->knocked_down && battle->once_more_count < COMBAT_MAX_ONCE_MORE &&
        participant_at(play, play->actor)->out == OUT_NOT && !is_decided(battle)) {
        battle->once_more_count++;
        show_alone(play, EVENT_ONCE_MORE, play->actor);
    } else {
        open_next(battle);
    }
}

/* Every turn shows something, so the limit on events also bounds the time that a call takes. */
void turn_run_loop(play *play)
{
    battle *battle = play->battle;
    while (battle->outcome == OUTCOME_NONE) {
        play->actor = (int)battle->open;
        const participant *who = participant_at(play, play->actor);
        if (battle->turn_started && is_hero(who) &&
            ailment_control_of(play->pack, who) == CONTROL_NONE) {
            battle->waiting = true;
            return;
        }
        if (play->events->count >= COMBAT_EVENTS_PER_CALL)
            return;
        if (battle->turn_started) {
            choice choice = ai_choose(play, play->pack->creatures[who->creature].ai, false);
            turn_take(play, &choice);
        } else if (upkeep_run(play)) {
            battle->turn_started = true;
        } else {
            open_next(battle);
        }
    }
}
