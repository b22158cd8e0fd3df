/* What keeps scripts that are each within their budget from holding up a server together. */
#ifndef ONCEMORE_COMBAT_METER_H
#define ONCEMORE_COMBAT_METER_H

#include "common/combat/event.h"

/* How much all scripts together may do for one purpose, in Lua instructions. Work is counted and
 * never timed, so it ends at the same place on every machine. */
enum {
    WORK_FOR_EFFECTS = 2000000, /* of one action, a turn's start or the opening */
    WORK_FOR_THINKING = 500000, /* the questions and trials behind one choice of a bot */
    WORK_FOR_OPTIONS = 1000000, /* the questions behind one list of options */
    WORK_OF_A_CALL = 300,       /* what any call takes, however short */
    WORK_OF_AN_EVENT = 50,
};

static inline void meter_allow(script_meter *meter, uint64_t work)
{
    meter->limit = meter->spent + work;
}

static inline bool meter_is_spent(const script_meter *meter)
{
    return meter->spent >= meter->limit;
}

#endif
