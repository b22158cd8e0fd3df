/* A server that a test plays by hand, for what the real one does rarely or never. */
#ifndef ONCEMORE_TESTS_TERMINAL_PUPPET_H
#define ONCEMORE_TESTS_TERMINAL_PUPPET_H

#include "tests/terminal/fixture.h"

typedef struct puppet {
    int listener, peer;
    char address[32];
    char request[4096];
    long long id;
} puppet;

puppet puppet_listen(void);

/* Takes the next connection and answers its hello. */
void puppet_greet(puppet *puppet);

/* Reads the next request, which must hold `part`, and gives it. Pings are answered on the way. */
const char *puppet_expect(puppet *puppet, const char *part);

/* These take JSON with ' for ". `fields` join the reply to the last request. */
void puppet_send(puppet *puppet, const char *message);
void puppet_reply(puppet *puppet, const char *type, const char *fields);

/* A battle in room ABCDEF that waits for seat 0, Ada. `text` is JSON, used for every name and
 * description that can be anything. */
void puppet_send_battle(puppet *puppet, int turn, const char *text);

/* Answers the request for the history with an empty one. */
void puppet_recall(puppet *puppet);

/* Greets a client that has an invite link, and seats it in that battle with token "secret". */
void puppet_seat(puppet *puppet, const char *text);

void puppet_hang_up(puppet *puppet);
void puppet_close(puppet *puppet);

#endif
