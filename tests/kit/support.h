/* A server end that a test scripts by hand, and the real program as a process. */
#ifndef ONCEMORE_TESTS_KIT_SUPPORT_H
#define ONCEMORE_TESTS_KIT_SUPPORT_H

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/link/link.h"
#include "common/text/alloc.h"
#include "common/text/json_read.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/support/server.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BYTES(literal) ((span){literal, sizeof(literal) - 1})

/* Parses JSON in which ' stands for ". */
cJSON *json_from(const char *text);

/* Listens on a free loopback port; the address is `before`, the port, then `after`. */
int listen_on(link_address *address, const char *before, const char *after);

void send_all(int fd, span bytes);

/* The answer that agrees to a WebSocket request. */
void add_upgrade(buffer *out, const char *request);

typedef struct program_run {
    pid_t pid;
    FILE *out_file, *err_file;
    buffer out, err;
    int status;
} program_run;

program_run program_start(const char *const *arguments);
void program_await_error_output(program_run *run, const char *part);
void program_finish(program_run *run);
program_run program_run_to_end(const char *const *arguments);
void program_free(program_run *run);

#endif
