/* Who fights whom in a simulation. */
#ifndef ONCEMORE_SIM_PLAN_H
#define ONCEMORE_SIM_PLAN_H

#include "common/combat/combat.h"
#include "common/text/buffer.h"

/* What was asked for, by name, so that it can be put to more than one pack. */
typedef struct sim_request {
    const char *party;     /* names between commas; NULL: the pack's first four heroes */
    const char *enemies;   /* the same; NULL: the encounters of `powerlevel` */
    const char *encounter; /* or NULL */
    int32_t powerlevel;
    int32_t level; /* 0: the one that suits the powerlevel */
    ai_kind ai;
    const char *seed;

    const char *journey; /* NULL: single battles */
    journey_difficulty difficulty;
    const struct cJSON *setup; /* a match's body, in place of the party, the level and the foes */
    const char *idle;          /* the hero who only passes, or NULL */
} sim_request;

typedef struct sim_plan {
    party party;
    int hero_count; /* they fill the first seats */
    battle_setup setup;
    ai_kind ai;
    int idle_seat; /* or NOBODY */
    bool is_journey;
    pack_index journey;
    journey_difficulty difficulty;
} sim_plan;

/* False, with the reason in `error`, if the request does not fit the pack. */
bool sim_plan_init(sim_plan *plan, const pack *pack, const sim_request *request, buffer *error);

/* The heroes and their levels, in words. */
void sim_add_party(buffer *out, const sim_plan *plan);

#endif
