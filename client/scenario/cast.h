/* A test's clients, and all that each has been sent. */
#ifndef ONCEMORE_SCENARIO_CAST_H
#define ONCEMORE_SCENARIO_CAST_H

#include "client/link/link.h"
#include "client/scenario/file.h"
#include "client/scenario/server.h"

enum { CAST_KEPT_MESSAGES = 1000, CAST_KEPT_ACTIONS = 20000 };

typedef struct actor {
    const char *name;
    server_link *link;
    bool closed;
    cJSON *reply;          /* to its last request, once it has come */
    cJSON *dump;           /* its last `state` message */
    cJSON *pushed, *shown; /* since the test's last action */
    int pushed_count, shown_count;
    char bye[32];
} actor;

typedef struct cast {
    const suite_options *options;
    scenario_server *server;
    actor actors[SCENARIO_MAX_CLIENTS];
    size_t count;
    int64_t last_id;
    cJSON *saved;    /* what `$name` stands for */
    buffer *problem; /* gets lines whenever one of these functions gives false or NULL */
} cast;

/* Adds a name that is new, without connecting it. */
actor *cast_find(cast *all, const char *name);
void cast_free(cast *all);

bool actor_connect(cast *all, actor *one, bool websocket);

/* Returns once the server has noticed. */
bool actor_disconnect(cast *all, actor *one);

/* Sends the text, and waits for a reply or for the connection to close. */
bool actor_ask(cast *all, actor *one, const char *text, bool is_json);

/* Reads from every client until the condition holds, `one` is closed or the time is up; adds no
 * problem for those two. */
typedef bool actor_condition(cast *all, const actor *one, const cJSON *argument);
bool cast_wait(cast *all, actor *one, actor_condition *holds, const cJSON *argument);

/* Lets foes and bots finish their turns, and every client read all that it has been sent.
 * `asker`, whose reply has just come, may be NULL. */
bool cast_catch_up(cast *all, actor *asker);

/* Empties `pushed` and `shown`. */
void cast_forget(cast *all);

#endif
