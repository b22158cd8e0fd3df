/* What the API asks of the rooms. */
#ifndef ONCEMORE_ROOMS_OPERATE_H
#define ONCEMORE_ROOMS_OPERATE_H

#include "server/rooms/roster.h"

typedef enum order_kind {
    ORDER_DESCRIBE, /* gives the room as JSON */
    ORDER_REISSUE,  /* gives a token for `seat`; ERROR_NOT_SEATED unless a player holds it */
    ORDER_CLOSE,    /* also calls off a match that has not finished */
    /* The rest get ERROR_NO_SUCH_ROOM unless the room holds the match of `terms`. */
    ORDER_CREATE_MATCH, /* gives its record; ERROR_NOT_ALLOWED if the id is taken */
    ORDER_REKEY_MATCH,  /* gives its record, with tokens from `key` in force */
    ORDER_FINISH_MATCH,
    ORDER_CALL_OFF_MATCH, /* ERROR_WRONG_PHASE once it has finished */
} order_kind;

typedef struct order order;
struct order {
    errand errand;
    order_kind kind;
    int seat;
    const uint8_t *key; /* that a match's tokens are derived from */
    match_terms terms;
    match_body body; /* for a new match, read against the current pack */

    /* The answer, as an errand's. `found` is the sender's to free. */
    error_code error;
    char address[STORE_ADDRESS_SIZE], code[STORE_CODE_SIZE], token[TOKEN_LENGTH + 1];
    char name[PLAYER_NAME_SIZE]; /* of the player whom the token is for */
    buffer found;

    void (*done)(order *order);
    void *owner;
};

void order_send(rooms *hub, const char *code, order *order);

/* Loads the room if it is not in memory, so that it does whatever is due. */
void operate_wake(rooms *hub, const char *code);

/* The members `rooms`, `requests`, `actions` and `battles`. */
void operate_write_load(const rooms *hub, buffer *out);

#endif
