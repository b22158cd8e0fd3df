#include "client/load/load.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "client/link/child.h"
#include "client/link/scratch.h"
#include "common/text/alloc.h"
#include "server/commands/commands.h"
#include "server/commands/pack_flags.h"

enum { MAX_ADDRESSES = 64, SPARE_CONNECTIONS = 16 };

typedef struct load_call {
    load_options options;
    link_address addresses[MAX_ADDRESSES];
    const char *transport, *updates, *store;
    text_list folders;
    bool json, quiet;
} load_call;

static int run_and_report(load_call *call)
{
    bool compressed = !strcmp(call->updates, "compressed");
    call->options.updates = compressed                       ? UPDATES_COMPRESSED
                            : !strcmp(call->updates, "full") ? UPDATES_FULL
                                                             : UPDATES_PATCHES;
    for (size_t i = 0; i < call->options.address_count; i++)
        call->addresses[i].websocket |= compressed || !strcmp(call->transport, "websocket");
    call->options.addresses = call->addresses;
    call->options.progress = call->quiet ? NULL : stderr;

    load_result *result = alloc_zeroed(1, sizeof *result);
    load_run(&call->options, result);
    if (call->json)
        load_print_json(stdout, &call->options, result);
    else if (result->tally.actions || !*result->failure)
        load_print_text(stdout, &call->options, result);
    fflush(stdout);
    if (code_counts_get(&result->tally.errors, "rate_limited"))
        complain(0, "the server's rate limit held the bots back; raise --think, or give the "
                    "server --test-mode or a higher --rate");
    if (result->tally.lost || result->tally.duplicated)
        complain(0, "%" PRId64 " acknowledged actions were lost and %" PRId64 " applied twice",
                 result->tally.lost, result->tally.duplicated);
    if (*result->failure)
        complain(0, "%s", result->failure);
    int status = load_passed(result) ? EXIT_SUCCESS : EXIT_JOB_FAILED;
    free(result);
    return status;
}

static bool start_server(const load_call *call, const char *scratch, child_server *server,
                         char error[LINK_ERROR_BYTES])
{
    char rooms[INT_TEXT_BYTES], connections[INT_TEXT_BYTES];
    snprintf(rooms, sizeof rooms, "%" PRId64, 2 * call->options.rooms);
    snprintf(connections, sizeof connections, "%" PRId64,
             call->options.rooms * call->options.players + SPARE_CONNECTIONS);
    const char *arguments[2 * FLAG_MAX_REPEATS + 6] = {"--test-mode", "--max-rooms", rooms,
                                                       "--max-connections", connections};
    for (size_t i = 0; i < call->folders.count; i++) {
        arguments[5 + 2 * i] = "--data";
        arguments[6 + 2 * i] = call->folders.items[i];
    }
    /* A variable, because a database's URL may hold a password. */
    buffer store = {0};
    buffer_add_format(&store, scratch ? "ONCEMORE_DB=%s/load.db" : "ONCEMORE_DB=%s",
                      scratch ? scratch : call->store);
    const char *variables[] = {buffer_text(&store), NULL};
    bool started = child_server_start(
        server, &(child_options){.arguments = arguments, .variables = variables}, error);
    buffer_free(&store);
    return started;
}

static int run_on_own_server(load_call *call)
{
    char error[LINK_ERROR_BYTES], *scratch = NULL;
    child_server server;
    if ((!*call->store && !(scratch = scratch_create(error))) ||
        !start_server(call, scratch, &server, error)) {
        scratch_remove(scratch);
        return complain(EXIT_JOB_FAILED, "%s", error);
    }
    call->addresses[0] = server.address;
    call->options.address_count = 1;
    call->options.server = server.pid;
    int status = run_and_report(call), ending = child_server_stop(&server, SIGTERM);
    scratch_remove(scratch);
    return ending ? complain(EXIT_JOB_FAILED, "the server ended with status %d", ending) : status;
}

int command_load(int argc, char **argv)
{
    load_call call = {.transport = "tcp", .updates = "patches", .store = ""};
    load_options *options = &call.options;
    *options = (load_options){.rooms = 50,
                              .players = LOAD_MAX_PLAYERS,
                              .seconds = 10,
                              .timeout_ms = 10000,
                              .powerlevel = -1,
                              .password = ""};
    const flag flags[] = {
        {"rooms", "N", "Rooms to fill", .number = &options->rooms, 1, 100000},
        {"players", "N", "Bots in each room", .number = &options->players, 1, LOAD_MAX_PLAYERS},
        {"think", "MS", "A bot's average pause before a move", .number = &options->think_ms, 0,
         600000},
        {"duration", "SECONDS", "How long to play", .number = &options->seconds, 1, 604800},
        {"transport", "tcp|websocket", "For a HOST:PORT; a URL is always a WebSocket",
         .text = &call.transport},
        {"updates", "patches|compressed|full",
         "How the state arrives; compressed takes a WebSocket", .text = &call.updates},
        {"powerlevel", "N", "Of every battle, in place of the one that suits each party",
         .number = &options->powerlevel, 0, 1000000},
        {"timeout", "MS", "How long a bot waits for an answer before it reconnects",
         .number = &options->timeout_ms, 100, 600000},
        {"password", "TEXT", "The server's password", .text = &options->password, .secret = true},
        {"store", "FILE",
         "Its own server's --db, such as none; a temporary SQLite file if not given",
         .text = &call.store, .secret = true},
        DATA_FLAG(&call.folders),
        {"json", NULL, "Print the result as JSON", .on = &call.json},
        {"quiet", NULL, "Show no progress", .on = &call.quiet},
    };
    command_line line = {
        .usage = "load [FLAGS] [ADDRESS…]",
        .summary = "Fills rooms with bots, measures how fast they are served, and fails if an\n"
                   "acknowledged action is lost or applied twice. With no address it starts a\n"
                   "server of its own; several addresses are the nodes of one cluster.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .max_operands = MAX_ADDRESSES,
    };
    int status;
    if (!flags_parse(&line, argc, argv, &status))
        return status;
    for (size_t i = 0; i < line.operand_count; i++) {
        const char *problem = link_address_parse(&call.addresses[i], line.operands[i]);
        if (problem)
            return complain(EXIT_WRONG_CALL, "%s: %s", line.operands[i], problem);
    }
    options->address_count = line.operand_count;
    return line.operand_count ? run_and_report(&call) : run_on_own_server(&call);
}
