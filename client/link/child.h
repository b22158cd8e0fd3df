/* A private server: `oncemore serve` as a child process that ends when its parent does. */
#ifndef ONCEMORE_LINK_CHILD_H
#define ONCEMORE_LINK_CHILD_H

#include <sys/types.h>

#include "client/link/address.h"

typedef struct child_options {
    const char *program;          /* NULL for the running program */
    const char *const *arguments; /* after `serve --port 0`, ending with NULL; may be NULL */
    const char *const *variables; /* "NAME=value", ending with NULL; may be NULL */
    const char *log_path;         /* its stderr is appended here; NULL for a temporary file */
} child_options;

typedef struct child_server {
    pid_t pid;            /* 0 when it is not running */
    link_address address; /* raw TCP; set `websocket` in a copy for the other transport */
    int output, log;
} child_server;

/* Returns once the server listens. It inherits no ONCEMORE_* variable and no signal from the
 * terminal. On failure `error` has the last line that it logged. */
bool child_server_start(child_server *server, const child_options *options,
                        char error[LINK_ERROR_BYTES]);

/* Sends the signal (SIGTERM for a clean stop) and waits, killing it after 30 s. Gives its exit
 * status, or 128 + the signal that ended it; 0 if it was not running. */
int child_server_stop(child_server *server, int signal_number);

#endif
