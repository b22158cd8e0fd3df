/* What the files of this layer share. */
#ifndef ONCEMORE_HOST_PARTS_H
#define ONCEMORE_HOST_PARTS_H

#include "server/host/documents.h"
#include "server/host/host.h"

enum { HOST_SIGNALS = 3 };

struct host {
    const host_options *options;
    uv_loop_t loop;
    uv_signal_t signals[HOST_SIGNALS];
    net *net;
    rooms *rooms;
    store *store;
    api *api;
    budgets *budgets;
    documents *documents;
    /* The rooms keep one pack for each hash, and art is not part of that. So after a reload they
     * get a copy, and this has the art. */
    pack *reloaded;
    char advertised[STORE_ADDRESS_SIZE];
    bool stopping;
};

/* How the rooms reach the rest, and how the port reaches the rooms. */
rooms_world world_of_host(host *host);
net_handlers handlers_of_host(host *host);

#endif
