#include "protocol/error.h"

static const struct {
    const char *name, *message;
} errors[] = {
#define AS_ROW(constant, name, message) {name, message},
    ERROR_CODES(AS_ROW)
#undef AS_ROW
};

const char *error_name(error_code code)
{
    return errors[code].name;
}

const char *error_message(error_code code)
{
    return errors[code].message;
}

error_code error_of_combat(combat_result result)
{
    static const error_code codes[COMBAT_RESULT_COUNT] = {
        [COMBAT_OK] = ERROR_NONE,
        [COMBAT_WRONG_PHASE] = ERROR_WRONG_PHASE,
        [COMBAT_NOT_YOUR_TURN] = ERROR_NOT_YOUR_TURN,
        [COMBAT_NO_SUCH_HERO] = ERROR_NO_SUCH_HERO,
        [COMBAT_NO_SUCH_ENCOUNTER] = ERROR_NO_SUCH_ENCOUNTER,
        [COMBAT_NO_SUCH_SPELL] = ERROR_NO_SUCH_SPELL,
        [COMBAT_NO_SUCH_ITEM] = ERROR_NO_SUCH_ITEM,
        [COMBAT_BAD_TARGET] = ERROR_BAD_TARGET,
        [COMBAT_CANNOT_PAY] = ERROR_CANNOT_PAY,
        [COMBAT_NO_DICE] = ERROR_NO_DICE,
        [COMBAT_COOLDOWN] = ERROR_COOLDOWN,
        [COMBAT_DICE_FULL] = ERROR_DICE_FULL,
        [COMBAT_BAG_FULL] = ERROR_BAG_FULL,
        [COMBAT_HANDS_FULL] = ERROR_HANDS_FULL,
        [COMBAT_NOT_USABLE] = ERROR_NOT_USABLE,
    };
    return codes[result];
}
