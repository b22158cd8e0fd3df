/* The flags of `oncemore serve`, as the options of a host. */
#ifndef ONCEMORE_COMMANDS_SERVE_FLAGS_H
#define ONCEMORE_COMMANDS_SERVE_FLAGS_H

#include "client/link/address.h"
#include "server/commands/flags.h"
#include "server/host/host.h"

#define API_TOKEN_FLAG(token)                                                                      \
    {                                                                                              \
        "api-token", "TEXT", "The bearer token of the HTTP API and /admin; 20 characters or more", \
            .text = (token), .secret = true                                                        \
    }

typedef struct serve_settings {
    host_options host; /* its store has no location when --db is not given */
    text_list folders, origins;
    char public_url[LINK_ADDRESS_BYTES]; /* in its one spelling */
} serve_settings;

/* As flags_parse. It also sets the log up. */
bool read_serve_flags(serve_settings *settings, int argc, char **argv, int *status);

#endif
