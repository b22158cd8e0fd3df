/* Starting, reloading and stopping. */
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/content/load.h"
#include "common/text/alloc.h"
#include "server/host/addresses.h"
#include "server/host/parts.h"
#include "server/log/log.h"

enum { SWEEP_MS = 10000 };

static void free_rooms(void *context)
{
    host *host = context;
    if (host->rooms)
        rooms_free(host->rooms);
}

/* The leases are given up before anyone hears `bye`, so another node can take a room at once. */
static void close_port(void *context)
{
    host *host = context;
    net_close(host->net, BYE_SHUTDOWN, free_rooms, host);
}

static void close_store(void *context)
{
    host *host = context;
    store_close(host->store, close_port, host);
}

static void take_signal(uv_signal_t *handle, int number)
{
    host *host = handle->data;
    if (host->stopping)
        return;
    if (number == SIGHUP) {
        host_reload(host);
        return;
    }
    LOG(LOG_INFO, "stopping", "signal", number == SIGINT ? "SIGINT" : "SIGTERM");
    host->stopping = true;
    watcher_stop(host->watcher);
    uv_close((uv_handle_t *)&host->sweeper, NULL);
    net_stop_input(host->net);
    api_stop(host->api);
    documents_stop(host->documents);
    rooms_stop(host->rooms, close_store, host);
}

static void watch_signals(host *host)
{
    static const int numbers[HOST_SIGNALS] = {SIGTERM, SIGINT, SIGHUP};
    for (int i = 0; i < HOST_SIGNALS; i++) {
        uv_signal_init(&host->loop, &host->signals[i]);
        host->signals[i].data = host;
        uv_signal_start(&host->signals[i], take_signal, numbers[i]);
        /* They go on catching signals while the server stops, without keeping it alive. */
        uv_unref((uv_handle_t *)&host->signals[i]);
    }
}

static void sweep_idle_rooms(uv_timer_t *timer)
{
    if (rooms_forget_idle_states(((host *)timer->data)->rooms))
        malloc_trim(0);
}

static void abandon_rooms(void *context)
{
    host *host = context;
    if (!host->stopping)
        rooms_abandon_all(host->rooms);
}

static store *open_store(host *host, buffer *problem)
{
    store_options options = host->options->store;
    options.leases_lost = abandon_rooms;
    options.context = host;
    if (!options.advertise) {
        char outside[1][HOST_NAME_SIZE];
        const char *name = host->options->net.host;
        if (is_wildcard_host(name))
            name = find_network_addresses(outside, 1) ? outside[0] : "127.0.0.1";
        format_host_and_port(host->advertised, sizeof host->advertised, name, host_port(host));
    } else {
        snprintf(host->advertised, sizeof host->advertised, "%s", options.advertise);
    }
    options.advertise = host->advertised;
    return store_open(&host->loop, &options, problem);
}

static void finish(host *host)
{
    uv_run(&host->loop, UV_RUN_DEFAULT);
    /* Closing a handle lets its signal kill again, and a second SIGTERM must not spoil status 0. */
    sigset_t all;
    sigfillset(&all);
    for (int i = 0; i < HOST_SIGNALS && host->signals[i].data; i++) {
        int number = host->signals[i].signum;
        sigset_t before;
        pthread_sigmask(SIG_BLOCK, &all, &before);
        uv_close((uv_handle_t *)&host->signals[i], NULL);
        signal(number, SIG_IGN);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    uv_run(&host->loop, UV_RUN_DEFAULT);
    uv_loop_close(&host->loop);
    if (host->api) {
        api_free(host->api);
        documents_free(host->documents);
    }
    budgets_free(host->budgets);
    free(host);
}

host *host_open(const host_options *options, pack *pack, buffer *problem)
{
    /* A peer that is gone and a file that is too large are errors to handle, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    host *host = alloc_zeroed(1, sizeof *host);
    host->options = options;
    uv_loop_init(&host->loop);
    net_handlers handlers = handlers_of_host(host);
    net_options port = options->net;
    port.budgets = host->budgets = budgets_new(&options->budgets);
    host->net = net_open(&host->loop, &port, &handlers, problem);
    host->store = host->net ? open_store(host, problem) : NULL;
    if (!host->store) {
        if (host->net)
            close_port(host);
        finish(host);
        pack_free(pack);
        return NULL;
    }
    rooms_world world = world_of_host(host);
    rooms_config config = options->rooms;
    config.shared_store = store_is_shared(options->store.location);
    config.budgets = host->budgets;
    config.keep_replays_ms = options->store.keep_replays_ms;
    host->rooms = rooms_open(&world, &config, pack);
    host->documents = documents_open(&host->loop, host->store, rooms_pack(host->rooms));
    host->api = api_open(&(api_options){.loop = &host->loop,
                                        .net = host->net,
                                        .store = host->store,
                                        .rooms = host->rooms,
                                        .token = options->net.api_token,
                                        .public_url = options->net.public_url,
                                        .advertised = host->advertised,
                                        .shared_store = config.shared_store,
                                        .test_mode = config.test_mode,
                                        .keep_matches_ms = options->store.keep_rooms_ms});
    watch_signals(host);
    uv_timer_init(&host->loop, &host->sweeper);
    host->sweeper.data = host;
    uv_timer_start(&host->sweeper, sweep_idle_rooms, SWEEP_MS, SWEEP_MS);
    if (config.watch) {
        host->watcher = watcher_start(&host->loop, options->pack_folders,
                                      options->pack_folder_count, host_reload, host);
        host_reload(host); /* for its warnings, and for what was saved before the watcher looked */
    }
    return host;
}

int host_port(const host *host)
{
    return net_port(host->net);
}

bool host_is_loopback_only(const host *host)
{
    return net_is_loopback_only(host->net);
}

void host_run(host *host)
{
    finish(host);
}
