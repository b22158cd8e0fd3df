/* A client's message as a typed request. The requests are declared in description/requests.py. */
#ifndef ONCEMORE_PROTOCOL_INCOMING_H
#define ONCEMORE_PROTOCOL_INCOMING_H

#include "common/text/json_read.h"
#include "protocol/error.h"
#include "protocol/generated/requests.h"

typedef struct incoming incoming;

typedef struct request_kind {
    request_type type;
    const char *name;
    request_sender sender;
    unsigned conditions; /* WHEN_... */
    bool declares_seat;
    void (*read)(incoming *request); /* NULL if it has no fields */
} request_kind;

extern const request_kind request_kinds[REQUEST_TYPE_COUNT];

typedef struct request_id {
    const cJSON *text;                      /* a string; else */
    char number[JSON_MAX_NUMBER_BYTES + 1]; /* as it was typed, or "" */
} request_id;

struct incoming {
    const request_kind *kind; /* NULL if the type is unknown or unreadable */
    request_fields as;        /* text that was left out is NULL */
    int32_t undeclared_seat;  /* the `seat` of a request that has no such field, or NOBODY */
    cJSON *document;
    request_id id;
    error_code error;
    char problem[320]; /* what exactly is wrong, when `error` is set */
};

/* Returns `request->error`. Even a refused request has its id, if that could be read, and must be
 * freed. */
error_code incoming_read(span text, int max_depth, incoming *request);

/* Frees all text but the id, which the reply still needs. */
void incoming_free_text(incoming *request);

void incoming_free(incoming *request);

#endif
