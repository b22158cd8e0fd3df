/* A test's own state folder, server and `oncemore play` processes. */
#ifndef ONCEMORE_TESTS_TERMINAL_FIXTURE_H
#define ONCEMORE_TESTS_TERMINAL_FIXTURE_H

#include "tests/support/check.h"
#include "tests/support/server.h"

#define TEST_PACK (ONCEMORE_SOURCE_DIR "/tests/terminal/pack")
#define EPIC_PACK                                                                                  \
    (ONCEMORE_SOURCE_DIR "/tests/terminal/epic") /* a layer with teamwork, a journey and a script  \
                                                  */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

enum { MAX_PROCESSES = 16, PATH_BYTES = 1024, CODE_BYTES = 7 };

typedef struct process {
    pid_t pid; /* 0 once it has ended */
    int input, output;
    buffer text;  /* stdout and stderr so far */
    size_t found; /* where the last match ended */
} process;

typedef struct fixture {
    char *folder;
    child_server server;
    char address[LINK_ADDRESS_BYTES], path[PATH_BYTES], link[PATH_BYTES];
    process processes[MAX_PROCESSES];
    bool has_tmux;
} fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* Starts a server with the test pack, or starts it again with the same port and database. `flags`
 * may be NULL. */
void fixture_serve(fixture *fixture, const char *const *flags);

void fixture_restart(fixture *fixture);

/* Each lasts until the next call. */
const char *fixture_path(fixture *fixture, const char *name);
const char *fixture_invite(fixture *fixture, const char *code);

void fixture_write(fixture *fixture, const char *name, const char *text);

/* The caller frees it. */
buffer fixture_read(fixture *fixture, const char *name);

process *process_start(fixture *fixture, const char *const *words);
#define PLAY(fixture, ...) process_start(fixture, WORDS(ONCEMORE_PROGRAM, "play", __VA_ARGS__))

/* Ada, the Mage, runs a script that makes a room on the fixture's server. */
process *fixture_host(fixture *fixture, const char *script, char code[CODE_BYTES]);

void process_type(process *process, const char *text);

/* Waits for the text, after the last that was found, and gives what follows it. */
const char *process_expect(process *process, const char *text);

/* Ends its input, and gives its exit status, or 128 + the signal that ended it. */
int process_finish(process *process);

int count_in(const char *text, const char *part);

/* The only child of a process. */
pid_t child_of(pid_t parent);
void expect_gone(pid_t pid);

#endif
