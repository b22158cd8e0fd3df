/* A non-blocking TCP connection to the first of a host's addresses that takes it. */
#ifndef ONCEMORE_LINK_DIAL_H
#define ONCEMORE_LINK_DIAL_H

#include <netdb.h>

#include "client/link/address.h"

typedef struct dial {
    int fd; /* -1 once every address has failed; `problem` then says how the last one did */
    const char *problem;
    struct addrinfo *addresses, *next;
} dial;

void dial_start(dial *call, const link_address *address);

/* True when connected. Otherwise wait for POLLOUT on `fd`, which may have changed. */
bool dial_advance(dial *call);

/* Also closes the socket. */
void dial_free(dial *call);

#endif
