/* The server behind a game with no address. It keeps solo campaigns in the state folder. */
#ifndef ONCEMORE_TERMINAL_PRIVATE_SERVER_H
#define ONCEMORE_TERMINAL_PRIVATE_SERVER_H

#include "client/link/child.h"
#include "client/terminal/game/settings.h"

typedef struct private_server {
    const play_settings *settings;
    child_server child;
    bool stores;                    /* false when it runs without its database */
    char why_not[LINK_ERROR_BYTES]; /* why the database could not be used, or "" */
} private_server;

/* Starts it unless it is running. */
bool private_server_ensure(private_server *server, char error[LINK_ERROR_BYTES]);

void private_server_stop(private_server *server);

#endif
