/* A test's own state folder, server and `oncemore play` processes. */
#ifndef ONCEMORE_TESTS_TERMINAL_STAGE_H
#define ONCEMORE_TESTS_TERMINAL_STAGE_H

#include "tests/support/check.h"
#include "tests/support/server.h"

#define TEST_PACK (ONCEMORE_SOURCE_DIR "/tests/terminal/pack")
#define EPIC_PACK (ONCEMORE_SOURCE_DIR "/tests/terminal/epic") /* a layer of format 2 */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define STAGED(test) cmocka_unit_test_setup_teardown(test, stage_set_up, stage_tear_down)

enum { MAX_PROCESSES = 16, PATH_BYTES = 1024, CODE_BYTES = 7 };

typedef struct process {
    pid_t pid; /* 0 once it has ended */
    int input, output;
    buffer text;  /* stdout and stderr so far */
    size_t found; /* where the last match ended */
} process;

typedef struct stage {
    char *folder;
    child_server server;
    char address[LINK_ADDRESS_BYTES], path[PATH_BYTES], link[PATH_BYTES];
    process processes[MAX_PROCESSES];
    bool has_tmux;
} stage;

int stage_set_up(void **state);
int stage_tear_down(void **state);

/* Starts a server with the test pack, or starts it again with the same port and database. `flags`
 * may be NULL. */
void stage_serve(stage *stage, const char *const *flags);

void stage_restart(stage *stage);

/* Each lasts until the next call. */
const char *stage_path(stage *stage, const char *name);
const char *stage_invite(stage *stage, const char *code);

void stage_write(stage *stage, const char *name, const char *text);

/* The caller frees it. */
buffer stage_read(stage *stage, const char *name);

process *process_start(stage *stage, const char *const *words);
#define PLAY(stage, ...) process_start(stage, WORDS(ONCEMORE_PROGRAM, "play", __VA_ARGS__))

/* Ada, the Mage, runs a script that makes a room on the stage's server. */
process *stage_host(stage *stage, const char *script, char code[CODE_BYTES]);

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
