/* A client over a real socket. It checks the wire rules on everything that it receives. */
#ifndef ONCEMORE_TESTS_PLAYER_H
#define ONCEMORE_TESTS_PLAYER_H

#include "client/link/link.h"
#include "common/text/json_read.h"
#include "tests/support/server.h"

typedef struct player {
    server_link *link;
    cJSON *state_message, *message; /* the last state, and the last message of any other type */
    int64_t seq, states, actions;   /* how many it has seen; actions are those in `turns` */
    char room[8], token[40];        /* from the last reply that had them */
} player;

player player_connect(const test_server *server);
player player_connect_to(const link_address *address);
void player_close(player *player);

/* Requests are JSON members, with ' for ": "'type':'room.join','room':'%s'". */
#define REQUEST_FORMAT __attribute__((format(printf, 2, 3)))
void player_send(player *player, const char *format, ...) REQUEST_FORMAT;

/* Sends, reads up to the reply and returns its error code: "" for `ok`. */
const char *player_try(player *player, const char *format, ...) REQUEST_FORMAT;

/* The same, but the reply must be `ok`. */
void player_ask(player *player, const char *format, ...) REQUEST_FORMAT;

/* Reads one message and returns its type; "" once the connection has closed. */
const char *player_receive(player *player);

/* The same for a message that came by other means. */
const char *player_take(player *player, span text);

/* Reads until the battle needs a choice or is over. */
void player_settle(player *player);

/* Reads until the connection closes, and returns the reason of the last `bye`. */
const char *player_await_bye(player *player);

/* Plays the first option that is not blocked, and settles. */
void player_choose(player *player);

/* A value of the last state, by a path such as "battle.participants.0.hp"; NULL if there is none.
 */
const cJSON *state_at(const player *player, const char *path);
int64_t state_int(const player *player, const char *path);
const char *state_text(const player *player, const char *path);

#endif
