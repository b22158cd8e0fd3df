#include "common/combat/party/tally.h"

#include "common/combat/arithmetic.h"

static void count_up(int32_t *total, int64_t amount)
{
    *total = saturate(*total + amount);
}

static void tally_deed(seat_tally *tally, const combat_event *event, bool on_foe)
{
    count_up(&tally->batons, event->kind == EVENT_BATON);
    count_up(&tally->all_outs, event->kind == EVENT_ALL_OUT);
    if (event->kind != EVENT_DAMAGE || event->attribute != ATTRIBUTE_HP)
        return;
    if (on_foe && event->amount > 0) {
        count_up(&tally->damage, event->amount);
        count_up(&tally->knockdowns, event->down);
    } else if (!on_foe && event->amount < 0) {
        count_up(&tally->healing, -event->amount);
    }
}

static int seat_of(const battle *battle, int index)
{
    return index == NOBODY ? NOBODY : battle->participants[index].seat;
}

void combat_tally(seat_tally tallies[PARTY_SEATS], const battle *battle,
                  const combat_events *events)
{
    int last_hit_by[BATTLE_MAX_PARTICIPANTS];
    for (int index = 0; index < BATTLE_MAX_PARTICIPANTS; index++)
        last_hit_by[index] = NOBODY;
    for (const combat_event *event = events->list; event < events->list + events->count; event++) {
        if (event->target == NOBODY)
            continue;
        int caster = seat_of(battle, event->caster), target = seat_of(battle, event->target);
        bool on_foe = !battle->participants[event->target].in_party;
        if (caster != NOBODY)
            tally_deed(&tallies[caster], event, on_foe);
        if (event->kind == EVENT_DAMAGE && event->attribute == ATTRIBUTE_HP && event->amount > 0) {
            last_hit_by[event->target] = caster;
            if (target != NOBODY)
                count_up(&tallies[target].taken, event->amount);
        }
        if (event->kind == EVENT_ELIMINATED && on_foe && last_hit_by[event->target] != NOBODY)
            count_up(&tallies[last_hit_by[event->target]].eliminations, 1);
    }
}
