/* What a request's handler reports. A refusal must have changed nothing. */
#ifndef ONCEMORE_ROOMS_VERDICT_H
#define ONCEMORE_ROOMS_VERDICT_H

#include "protocol/error.h"

typedef struct verdict {
    error_code error;
    bool changed; /* so the room must be stored before anyone hears of it */
} verdict;

static inline verdict changed_unless(error_code error)
{
    return (verdict){error, !error};
}

static inline verdict refused(error_code error)
{
    return (verdict){error, false};
}

static inline verdict changed(void)
{
    return (verdict){ERROR_NONE, true};
}

/* Accepted, and at most who is present changes. */
static inline verdict unchanged(void)
{
    return (verdict){ERROR_NONE, false};
}

#endif
