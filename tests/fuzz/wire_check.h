/* Whatever went in, what the server sends is strict JSON of a bounded size. */
#ifndef ONCEMORE_TESTS_WIRE_CHECK_H
#define ONCEMORE_TESTS_WIRE_CHECK_H

#include <assert.h>

#include "common/text/json_read.h"
#include "protocol/limits.h"
#include "tests/world/world.h"

static inline void check_on_the_wire(fake_peer *peer, span message)
{
    (void)peer;
    json_problem problem;
    cJSON *parsed = json_parse(message, 16, &problem);
    assert(parsed && message.length <= MESSAGE_MAX_BYTES);
    cJSON_Delete(parsed);
}

#endif
