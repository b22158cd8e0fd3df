/* Why the server hangs up. */
#ifndef ONCEMORE_PROTOCOL_BYE_H
#define ONCEMORE_PROTOCOL_BYE_H

#include <stdbool.h>
#include <string.h>

#include "protocol/generated/constants.h"

typedef enum bye_reason {
#define AS_CONSTANT(constant, word, close_code, is_final) BYE_##constant,
    BYE_REASONS(AS_CONSTANT)
#undef AS_CONSTANT
        BYE_REASON_COUNT
} bye_reason;

typedef struct bye_row {
    const char *word;
    int close_code; /* of a WebSocket */
    bool is_final;  /* a client should not reconnect */
} bye_row;

static inline const bye_row *bye_row_of(bye_reason reason)
{
    static const bye_row rows[] = {
#define AS_ROW(constant, word, close_code, is_final) {word, close_code, is_final},
        BYE_REASONS(AS_ROW)
#undef AS_ROW
    };
    return &rows[reason];
}

/* NULL for a word of a later release. */
static inline const bye_row *bye_row_named(const char *word)
{
    for (bye_reason reason = 0; reason < BYE_REASON_COUNT; reason++)
        if (strcmp(bye_row_of(reason)->word, word) == 0)
            return bye_row_of(reason);
    return NULL;
}

#endif
