/* The real program, serving on a free loopback port. */
#ifndef ONCEMORE_TESTS_SERVER_H
#define ONCEMORE_TESTS_SERVER_H

#include "client/link/child.h"
#include "common/text/buffer.h"

/* Long, because nothing that passes waits for it. */
enum { PATIENCE_MS = 60000 };

/* The variables of a server in test mode, so that no test passes or fails by luck. */
#define FIXED_CHANCE ((const char *const[]){"ONCEMORE_TEST_SEED=tests", NULL})

typedef struct test_server {
    child_server child;
    const char *log_path;
} test_server;

/* SERVE("--db", "none", "--test-mode") */
#define SERVE(...) server_start((const char *const[]){__VA_ARGS__, NULL})
test_server server_start(const char *const *arguments);

/* Asserts that SIGTERM ends it with status 0, which a sanitizer's finding would not give. */
void server_stop(test_server *server);
void server_kill(test_server *server);

/* Returns the HTTP status, and replaces `body`. */
int server_get(const test_server *server, const char *path, buffer *body);

void server_await_log(const test_server *server, const char *text);

#endif
