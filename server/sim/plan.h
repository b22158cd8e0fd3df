/* Who fights whom in a simulation, and how one of its battles is played. */
#ifndef ONCEMORE_SIM_PLAN_H
#define ONCEMORE_SIM_PLAN_H

#include "common/combat/combat.h"
#include "common/text/buffer.h"

/* What was asked for, by name, so that it can be put to more than one pack. */
typedef struct sim_request {
    const char *party;   /* names between commas; NULL: the pack's first four heroes */
    const char *enemies; /* the same; NULL: the encounters of `powerlevel` */
    int32_t powerlevel;
    int32_t level; /* 0: the one that suits the powerlevel */
    ai_kind ai;
    const char *seed;
} sim_request;

typedef struct sim_plan {
    party party;
    int hero_count; /* they fill the first seats */
    battle_setup setup;
    ai_kind ai;
} sim_plan;

/* False, with the reason in `error`, if the request does not fit the pack. */
bool sim_plan_init(sim_plan *plan, const pack *pack, const sim_request *request, buffer *error);

/* The heroes and their levels, in words. */
void sim_add_party(buffer *out, const sim_plan *plan);

/* A battle in progress. Large: zero one for each thread and reuse it. */
typedef struct sim_battle {
    party party;
    battle battle;
    int64_t now_ms;
    combat_events events; /* of the latest call */
} sim_battle;

/* A battle depends only on the plan and its number, which counts from 0. */
void sim_battle_start(sim_battle *playing, const sim_plan *plan, uint64_t number);

/* False, with nothing done, once the battle is over. */
bool sim_battle_step(sim_battle *playing, const sim_plan *plan);

#endif
