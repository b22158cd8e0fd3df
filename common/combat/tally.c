#include "common/combat/tally.h"

#include "common/combat/creature.h"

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

void combat_tally(seat_tally tallies[PARTY_SEATS], const battle *battle,
                  const combat_events *events)
{
    const participant *last_hit_by[BATTLE_MAX_PARTICIPANTS] = {0};
    for (const combat_event *event = events->list; event < events->list + events->count; event++) {
        if (event->target == NOBODY)
            continue;
        const participant *target = &battle->participants[event->target];
        const participant *caster =
            event->caster == NOBODY ? NULL : &battle->participants[event->caster];
        if (caster && has_seat(caster))
            tally_deed(&tallies[caster->seat], event, !target->in_party);
        if (event->kind == EVENT_DAMAGE && event->attribute == ATTRIBUTE_HP && event->amount > 0) {
            last_hit_by[event->target] = caster;
            if (has_seat(target))
                count_up(&tallies[target->seat].taken, event->amount);
        }
        const participant *victor = last_hit_by[event->target];
        if (event->kind == EVENT_ELIMINATED && !target->in_party && victor && has_seat(victor))
            count_up(&tallies[victor->seat].eliminations, 1);
    }
}
