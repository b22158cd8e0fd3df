/* A client's message as a typed request. */
#ifndef ONCEMORE_PROTOCOL_REQUEST_H
#define ONCEMORE_PROTOCOL_REQUEST_H

#include "common/text/json_read.h"
#include "protocol/error.h"

typedef enum request_type {
    REQUEST_BATTLE_ACT,
    REQUEST_DICE_ROLL,
    REQUEST_PING,
    REQUEST_HELLO,
    REQUEST_STATE_GET,
    REQUEST_ROOM_CREATE,
    REQUEST_ROOM_JOIN,
    REQUEST_ROOM_QUICKJOIN,
    REQUEST_ROOM_RESUME,
    REQUEST_ROOM_LIST,
    REQUEST_ROOM_LEAVE,
    REQUEST_ROOM_CHAT,
    REQUEST_ROOM_ADDBOT,
    REQUEST_ROOM_KICK,
    REQUEST_ROOM_LOCK,
    REQUEST_ROOM_PAUSE,
    REQUEST_HERO_PICK,
    REQUEST_HERO_EQUIP,
    REQUEST_HERO_UNEQUIP,
    REQUEST_HERO_AUTO,
    REQUEST_BATTLE_START,
    REQUEST_DICE_SHARE,
    REQUEST_TEST_ADVANCE,
    REQUEST_TYPE_COUNT
} request_type;

/* Text that was left out is NULL; all text lives until request_free. */
typedef struct request {
    request_type type;
    cJSON *document;
    const cJSON *id;

    const char *name, *hero, *room, *token, *password, *seed, *text, *item;
    bool is_public, spectate, manual_clock, on;
    int32_t turn_seconds, seat, page, stacks;
    int64_t ms;
    equipment_slot slot;

    int32_t powerlevel;
    uint8_t enemy_count;
    const char *enemies[PACK_MAX_ENEMIES];

    input_kind action;
    int32_t spell_index, target_index;
    const char *spell_name, *target_name;
    bool has_turn;
    int64_t turn;

    error_code error;
    char problem[128]; /* what exactly is wrong, when `error` is set */
} request;

/* Returns `request->error`. Even a refused request has its `id`, if that could be read, and must
 * be freed. */
error_code request_parse(span text, int max_depth, request *request);

/* Frees all text but the id, which the reply still needs. */
void request_free_text(request *request);

void request_free(request *request);

#endif
