/* The operator's actions, as calls to a server's API. */
#ifndef ONCEMORE_ADMIN_ADMIN_H
#define ONCEMORE_ADMIN_ADMIN_H

#include "client/link/address.h"
#include "common/text/json_read.h"

typedef struct admin {
    link_address server;
    const char *token;
    char **words; /* after the action's name */
    size_t word_count;
    const char *reason; /* of a ban; or NULL */
    double hours;       /* 0: until it is lifted */
    buffer problem;
} admin;

typedef struct admin_action {
    const char *name, *operands, *summary;
    size_t min_words, max_words;
    /* The server's answer; or NULL, with a line in `problem`. */
    cJSON *(*ask)(admin *admin);
    void (*show)(const admin *admin, const cJSON *answer, buffer *out);
} admin_action;

/* Ends with one that has no name. */
extern const admin_action admin_actions[];

#endif
