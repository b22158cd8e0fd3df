/* Rooms of bots that play against a server as fast as they are told, and check what it keeps. */
#ifndef ONCEMORE_LOAD_LOAD_H
#define ONCEMORE_LOAD_LOAD_H

#include <stdio.h>
#include <sys/types.h>

#include "client/link/address.h"
#include "client/load/tally.h"

enum { LOAD_MAX_PLAYERS = 4 };

typedef enum load_updates { UPDATES_FULL, UPDATES_PATCHES, UPDATES_COMPRESSED } load_updates;

typedef struct load_options {
    const link_address *addresses; /* one server, or the nodes of a cluster */
    size_t address_count;
    int64_t rooms, players;
    int64_t think_ms, seconds, timeout_ms;
    load_updates updates;
    int64_t powerlevel;   /* -1 for the one that each room suggests */
    const char *password; /* "" for none */
    pid_t server;         /* a process whose CPU time is measured too, or 0 */
    FILE *progress;       /* gets a line a second; may be NULL */
} load_options;

typedef struct load_result {
    load_tally tally;
    int64_t rooms;         /* that were filled and played */
    int64_t stalled_rooms; /* that were still not answering at the end, and so were not checked */
    int64_t timed_actions, timed_bytes, timed_wire_bytes; /* within elapsed_us */
    load_updates updates;                                 /* the least that a server agreed to */
    int64_t elapsed_us, cpu_us, server_cpu_us;
    char failure[LINK_ERROR_BYTES]; /* why it could not do what was asked, or "" */
} load_result;

/* Fills the rooms, plays for the time asked or until SIGINT or SIGTERM, waits for every answer,
 * and leaves the rooms. */
void load_run(const load_options *options, load_result *result);

/* Every room played, and nothing was lost or applied twice. */
bool load_passed(const load_result *result);

void load_print_text(FILE *out, const load_options *options, const load_result *result);
void load_print_json(FILE *out, const load_options *options, const load_result *result);

#endif
