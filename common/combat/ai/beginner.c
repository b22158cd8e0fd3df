#include "common/combat/ai/beginner.h"

#include "common/combat/ai/survey.h"
#include "common/combat/choice/options.h"
#include "common/combat/script/hook.h"
#include "common/combat/turn/sides.h"

enum { HEAL_BELOW_PERCENT = 50 };

typedef enum appeal {
    APPEAL_NONE,
    APPEAL_ATTACK,
    APPEAL_SPELL,
    APPEAL_HEALING,
    APPEAL_WEAKNESS
} appeal;

typedef struct candidate {
    choice choice;
    appeal appeal;
    int64_t size; /* among those of equal appeal */
} candidate;

/* The one with the smallest share of its HP. */
static int weakest_in(const play *play, participant_set set)
{
    int weakest = first_in(set);
    FOR_EACH_IN (index, set) {
        const participant *who = participant_at(play, index),
                          *other = participant_at(play, weakest);
        if ((int64_t)who->hp * other->values.max_hp < (int64_t)other->hp * who->values.max_hp)
            weakest = index;
    }
    return weakest;
}

static participant_set hurt_among(const play *play, participant_set set)
{
    FOR_EACH_IN (index, set) {
        const participant *who = participant_at(play, index);
        if ((int64_t)who->hp * 100 >= (int64_t)who->values.max_hp * HEAL_BELOW_PERCENT)
            set ^= only(index);
    }
    return set;
}

static candidate candidate_of(const play *play, const combat_option *option)
{
    const participant *who = participant_at(play, play->actor);
    const spell_def *spell =
        option->kind == INPUT_SPELL ? &play->pack->spells[option->entry] : NULL;
    participant_set opponents = opponents_of(play->battle, play->actor);
    participant_set reach = sides_in_scope(play->battle, play->actor, option->scope, false) &
                            (participant_set)~option->wasted;
    candidate found = {.appeal = spell ? APPEAL_SPELL : APPEAL_ATTACK};
    if (spell && !(reach & opponents)) {
        reach = survey_mends(play->pack, spell) ? hurt_among(play, reach) : 0;
        found.appeal = APPEAL_HEALING;
        found.size = (int64_t)(option->targets ? 1 : count_in(reach)) * MILLI + spell->sp_cost;
    } else {
        if (option->knockdowns & opponents) {
            reach = option->knockdowns & opponents;
            found.appeal = APPEAL_WEAKNESS;
        }
        found.size = survey_strength(play, who, spell) * (option->targets ? 1 : count_in(reach));
    }
    if (!reach || (spell && !found.size))
        found.appeal = APPEAL_NONE;
    found.choice = (choice){option->kind, option->entry, weakest_in(play, reach), false};
    return found;
}

choice beginner_choose(play *play)
{
    combat_option_list options;
    script_meter *meter = &play->events->script_work;
    options_list(play->battle, meter, &options);
    int weakest = weakest_in(play, opponents_of(play->battle, play->actor));
    candidate best = {{INPUT_ATTACK, PACK_NONE, weakest, false}, APPEAL_NONE, 0};
    for (const combat_option *option = options.list; option < options.list + options.count;
         option++) {
        if (option->blocked || (option->kind != INPUT_SPELL && option->kind != INPUT_ATTACK))
            continue;
        if (option->kind == INPUT_SPELL && meter_is_spent(meter) &&
            hook_exists(play->pack, play->pack->spells[option->entry].script, HOOK_USABLE))
            continue; /* it may not have been asked */
        candidate next = candidate_of(play, option);
        if (next.appeal > best.appeal ||
            (next.appeal && next.appeal == best.appeal && next.size > best.size))
            best = next;
    }
    return best.choice;
}
