/* A client's message as a typed request. */
#ifndef ONCEMORE_PROTOCOL_REQUEST_H
#define ONCEMORE_PROTOCOL_REQUEST_H

#include "common/text/json_read.h"
#include "protocol/error.h"

/* Text that was left out is NULL; all text lives until request_free. */
typedef struct request {
    const char *type;
    cJSON *document;
    const cJSON *id;    /* a string; else */
    char id_number[64]; /* as it was typed, or "" */

    const char *name, *hero, *room, *token, *password, *seed, *text, *item, *key, *instance,
        *journey;
    bool is_public, spectate, manual_clock, on, yields, ban;
    bool sets_patches, patches, sets_news, news;
    int32_t seat; /* NOBODY if left out */
    int32_t turn_seconds, page, stacks;
    int64_t ms, spectator;
    equipment_slot slot;

    int32_t powerlevel;
    uint8_t enemy_count;
    const char *enemies[PACK_MAX_ENEMIES];

    journey_difficulty difficulty;
    int32_t choice, stop; /* the stop is 0 if left out */

    input_kind action;
    int32_t spell_index, target_index;
    const char *spell_name, *target_name;
    bool has_turn;
    int64_t turn;

    error_code error;
    char problem[320]; /* what exactly is wrong, when `error` is set */
} request;

/* Reads `type` and `id`, and returns `request->error`. Even a refused request has its `id`, if that
 * could be read, and must be freed. */
error_code request_parse(span text, int max_depth, request *request);

/* Frees all text but the id, which the reply still needs. */
void request_free_text(request *request);

void request_free(request *request);

#endif
