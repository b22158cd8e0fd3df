/* A running server: the port, the rooms, the API and the store, joined on one loop. */
#ifndef ONCEMORE_HOST_HOST_H
#define ONCEMORE_HOST_HOST_H

#include "server/api/api.h"

typedef struct host host;

typedef struct host_options {
    net_options net;
    rooms_config rooms;
    store_options store; /* with no `advertise`, where the server listens */
    budget_rates budgets;
    const char *const *pack_folders;
    size_t pack_folder_count;
} host_options;

/* Takes the pack over. NULL, with a one-line reason in `problem`, if the server cannot start. The
 * options must outlive it. */
host *host_open(const host_options *options, pack *pack, buffer *problem);

int host_port(const host *host);
bool host_is_loopback_only(const host *host);

/* Serves until SIGTERM or SIGINT, reloading the packs on SIGHUP or a watched change, and then frees
 * the host. */
void host_run(host *host);

#endif
