/* The error codes, each with the message that it has unless a request says more. */
#ifndef ONCEMORE_PROTOCOL_ERROR_H
#define ONCEMORE_PROTOCOL_ERROR_H

#include "common/combat/combat.h"
#include "protocol/generated/constants.h"

typedef enum error_code {
#define AS_CONSTANT(constant, name, message) ERROR_##constant,
    ERROR_CODES(AS_CONSTANT)
#undef AS_CONSTANT
        ERROR_CODE_COUNT
} error_code;

const char *error_name(error_code code);
const char *error_message(error_code code);
error_code error_of_combat(combat_result result);

#endif
