/* The error codes, each with the message that it has unless a request says more. */
#ifndef ONCEMORE_PROTOCOL_ERROR_H
#define ONCEMORE_PROTOCOL_ERROR_H

#include "common/combat/combat.h"

#define ERROR_CODES(X)                                                                             \
    X(NONE, "", "")                                                                                \
    X(BAD_JSON, "bad_json", "The request is not JSON.")                                            \
    X(BAD_REQUEST, "bad_request", "The request is malformed.")                                     \
    X(UNKNOWN_TYPE, "unknown_type", "The server knows no request of this type.")                   \
    X(RATE_LIMITED, "rate_limited", "Too many requests; slow down.")                               \
    X(SERVER_FULL, "server_full", "The server has no space for another room.")                     \
    X(WRONG_PASSWORD, "wrong_password", "Creating a room here needs the server's password.")       \
    X(NO_SUCH_ROOM, "no_such_room", "No room has this code.")                                      \
    X(ROOM_FULL, "room_full", "Every seat is taken.")                                              \
    X(ROOM_LOCKED, "room_locked", "The host has locked the room.")                                 \
    X(BAD_TOKEN, "bad_token", "This token holds no seat in the room.")                             \
    X(NOT_IN_ROOM, "not_in_room", "Create or join a room first.")                                  \
    X(ALREADY_IN_ROOM, "already_in_room", "Leave your room first.")                                \
    X(NOT_SEATED, "not_seated", "Spectators cannot do this.")                                      \
    X(NOT_HOST, "not_host", "Only the host can do this.")                                          \
    X(PAUSED, "paused", "The game is paused.")                                                     \
    X(WRONG_PHASE, "wrong_phase", "No battle is running.")                                         \
    X(STALE_TURN, "stale_turn", "That turn is not the current one.")                               \
    X(NOT_YOUR_TURN, "not_your_turn", "It is not your turn.")                                      \
    X(NO_SUCH_HERO, "no_such_hero", "The pack has no such hero.")                                  \
    X(NO_SUCH_ENCOUNTER, "no_such_encounter", "The pack has no encounter of this powerlevel.")     \
    X(NO_SUCH_SPELL, "no_such_spell", "Your hero cannot cast that spell.")                         \
    X(NO_SUCH_ITEM, "no_such_item", "There is no such item to use that way.")                      \
    X(BAD_TARGET, "bad_target", "That needs a target that it can reach.")                          \
    X(CANNOT_PAY, "cannot_pay", "Your hero cannot pay the cost.")                                  \
    X(NO_DICE, "no_dice", "Your hero has no Dice for that.")                                       \
    X(COOLDOWN, "cooldown", "The Dice are not ready yet.")                                         \
    X(DICE_FULL, "dice_full", "No more stacks can be held.")                                       \
    X(TEST_MODE_ONLY, "test_mode_only", "This needs a server started with --test-mode.")           \
    X(STORAGE_FAILED, "storage_failed", "The server's store failed, so nothing has changed.")      \
    X(MOVED, "moved", "Another node hosts the room; repeat the request at its address.")           \
    X(BAG_FULL, "bag_full", "The bag has no space for that.")                                      \
    X(HANDS_FULL, "hands_full", "A two-handed weapon leaves no hand free.")                        \
    X(NOT_ALLOWED, "not_allowed", "That is not yours to decide.")                                  \
    X(BANNED, "banned", "The host has banned you from this room.")                                 \
    X(SEAT_IN_USE, "seat_in_use", "Your seat is being played somewhere else.")                     \
    X(NOT_USABLE, "not_usable", "That cannot be used now.")                                        \
    X(NO_SUCH_JOURNEY, "no_such_journey", "The pack has no such journey.")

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
