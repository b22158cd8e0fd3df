#include "common/combat/turn/aftermath.h"

#include "common/combat/script/hook.h"
#include "common/combat/status/passive.h"
#include "common/combat/turn/sides.h"

/* `answered` holds those whose `oneliminated` has run. Once each ends any exchange of revivals. */
static void eliminate_and_answer(play *play, participant_set *answered)
{
    status_spend_uses(play);
    for (participant_set fallen; (fallen = sides_fallen(play->battle));) {
        fallen &= (participant_set) ~*answered;
        *answered |= fallen;
        /* Found first, since an elimination drops timed properties. */
        hook_owners owners[BATTLE_MAX_PARTICIPANTS];
        FOR_EACH_IN (index, fallen)
            hook_find_owners(play->pack, participant_at(play, index), HOOK_ONELIMINATED,
                             &owners[index]);
        sides_eliminate_fallen(play);
        FOR_EACH_IN (index, fallen)
            for (int at = 0; at < owners[index].count; at++)
                hook_run(play, owners[index].list[at],
                         &(hook_call){.kind = HOOK_ONELIMINATED, .holder = index});
        status_spend_uses(play);
    }
}

/* An `onhurt` may hurt others, whose own then follows; what it does to its holder does not count.
 */
static void answer_losses(play *play, participant_set *answered)
{
    enum { MOST_EXCHANGES = 8 };
    battle *battle = play->battle;
    for (int exchange = 0; exchange < MOST_EXCHANGES; exchange++) {
        bool any_ran = false;
        for (int index = 0; index < battle->participant_count; index++) {
            participant *who = participant_at(play, index);
            if (!who->lost_hp)
                continue;
            if (who->hp > 0)
                any_ran |= hook_run_all(play, &(hook_call){.kind = HOOK_ONHURT, .holder = index});
            /* One that is at 0 HP may yet be raised by its `oneliminated`. */
            who->lost_hp = who->hp == 0 && who->out == OUT_NOT;
        }
        if (!any_ran)
            return;
        eliminate_and_answer(play, answered);
    }
    for (int index = 0; index < battle->participant_count; index++)
        battle->participants[index].lost_hp = false;
}

static bool is_anyone_hurt(const battle *battle)
{
    bool is_hurt = false;
    for (const participant *who = battle->participants;
         who < battle->participants + battle->participant_count; who++)
        is_hurt |= who->lost_hp | ((who->hp == 0) & (who->out == OUT_NOT));
    return is_hurt;
}

void aftermath_settle(play *play)
{
    if (!play->used_some && !is_anyone_hurt(play->battle))
        return;
    if (play->pack->hook) {
        participant_set answered = 0;
        eliminate_and_answer(play, &answered);
        answer_losses(play, &answered);
    } else {
        status_spend_uses(play);
        sides_eliminate_fallen(play);
    }
}

void aftermath_of_action(play *play, uint32_t first_event)
{
    if (!play->pack->hook) {
        aftermath_settle(play);
        return;
    }
    int32_t lost[BATTLE_MAX_PARTICIPANTS] = {0};
    participant_set damaged = 0;
    for (uint32_t at = first_event; at < play->events->count; at++) {
        const combat_event *event = &play->events->list[at];
        if (event->kind != EVENT_DAMAGE || event->attribute != ATTRIBUTE_HP || event->amount <= 0)
            continue;
        lost[event->target] = saturate((int64_t)lost[event->target] + event->amount);
        damaged |= only(event->target);
    }
    participant_set answered = 0;
    eliminate_and_answer(play, &answered);
    bool any_ran = false;
    FOR_EACH_IN (index, damaged & everyone_in(play->battle) & ~answered)
        if (participant_at(play, index)->hp > 0)
            any_ran |= hook_run_all(play, &(hook_call){.kind = HOOK_ONDAMAGED,
                                                       .holder = index,
                                                       .other = play->actor,
                                                       .amount = lost[index]});
    if (any_ran)
        eliminate_and_answer(play, &answered);
    answer_losses(play, &answered);
}
