#include <errno.h>
#include <stdio.h>

#include "common/text/alloc.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"
#include "server/commands/serve_flags.h"
#include "server/commands/state_folder.h"
#include "server/host/addresses.h"
#include "server/log/log.h"

static void print_ways_in(const char *who, const char *name, int port)
{
    char address[STORE_ADDRESS_SIZE + 16];
    format_host_and_port(address, sizeof address, name, port);
    printf("\n%s\n  in a browser    http://%s/\n  in a terminal   oncemore play %s\n", who, address,
           address);
}

static void announce(const host_options *options, const host *host)
{
    int port = host_port(host);
    const char *name = options->net.host;
    char address[STORE_ADDRESS_SIZE + 16], outside[4][HOST_NAME_SIZE];
    format_host_and_port(address, sizeof address, name, port);
    printf("listening on %s\n", address);
    print_ways_in("Play:", is_wildcard_host(name) ? "127.0.0.1" : name, port);
    size_t count = is_wildcard_host(name) ? find_network_addresses(outside, COUNT_OF(outside)) : 0;
    for (size_t i = 0; i < count; i++)
        print_ways_in("Friends on your network:", outside[i], port);
    if (options->net.public_url)
        printf("\nFriends anywhere:\n  in a browser    %s/\n  in a terminal   oncemore play %s\n",
               options->net.public_url, options->net.public_url);
    else if (host_is_loopback_only(host))
        puts("\nOnly this machine can connect. To let friends on your network in, add --host "
             "0.0.0.0");
    fflush(stdout);

    const char *store = store_describe(options->store.location);
    LOG(LOG_INFO, "started", "address", address, "store", store, "version", ONCEMORE_VERSION);
    if (options->rooms.test_mode && !host_is_loopback_only(host))
        LOG(LOG_WARNING, "test_mode_exposed", "address", address);
}

static int serve(const serve_settings *settings)
{
    pack *pack = load_pack_or_complain(&settings->folders);
    if (!pack)
        return EXIT_JOB_FAILED;
    buffer problem = {0};
    host *host = host_open(&settings->host, pack, &problem);
    int status = host ? 0 : complain(EXIT_JOB_FAILED, "%s", buffer_text(&problem));
    buffer_free(&problem);
    if (host) {
        announce(&settings->host, host);
        host_run(host);
    }
    return status;
}

int command_serve(int argc, char **argv)
{
    serve_settings settings;
    int status;
    if (!read_serve_flags(&settings, argc, argv, &status))
        return status;
    buffer path = {0};
    if (!settings.host.store.location) {
        if (!add_state_folder(&path))
            status = complain(EXIT_JOB_FAILED, "cannot make %s: %s; name a file with --db",
                              buffer_text(&path), strerror(errno));
        buffer_add_text(&path, "/rooms.db");
        settings.host.store.location = buffer_text(&path);
    }
    if (!status)
        status = serve(&settings);
    buffer_free(&path);
    return status;
}
