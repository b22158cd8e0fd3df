/* What the files of this layer share. */
#ifndef ONCEMORE_HOST_PARTS_H
#define ONCEMORE_HOST_PARTS_H

#include "server/host/documents.h"
#include "server/host/host.h"
#include "server/host/watch.h"

enum { HOST_SIGNALS = 3 };

struct host {
    const host_options *options;
    uv_loop_t loop;
    uv_signal_t signals[HOST_SIGNALS];
    uv_timer_t sweeper;
    net *net;
    rooms *rooms;
    store *store;
    api *api;
    budgets *budgets;
    documents *documents;
    watcher *watcher; /* or NULL */
    char advertised[STORE_ADDRESS_SIZE];
    bool stopping;
};

/* Takes a host. If the packs have an error, it keeps those that it has. */
void host_reload(void *host);

/* How the rooms reach the rest, and how the port reaches the rooms. */
rooms_world world_of_host(host *host);
net_handlers handlers_of_host(host *host);

#endif
