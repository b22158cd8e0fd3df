/* A store with a loop of its own, and its jobs as calls that wait for the answer. */
#ifndef ONCEMORE_TESTS_STORE_NODE_H
#define ONCEMORE_TESTS_STORE_NODE_H

#include "server/store/store.h"
#include "tests/support/check.h"

typedef struct node {
    uv_loop_t loop;
    store *store;
    int unanswered, leases_lost;
    buffer found; /* by the last job */
} node;

#define KEEP_LONG_MS INT64_C(86400000)

enum { TEST_LEASE_MS = 3000 };

/* NULL, with the reason in `problem`, if the store is refused. */
node *node_try_open(store_options options, buffer *problem);
node *node_open_keeping(const char *location, int64_t rooms_ms, int64_t replays_ms);
node *node_open_as(const char *location, const char *advertise);
node *node_open(const char *location);
void node_close(node *self);

void node_submit(node *self, store_job *job);
void node_await_answers(node *self);

/* Runs the loop for a moment. Fails the test once `*tries` shows that a minute has gone by. */
void node_pass_time(node *self, int *tries);

#define AWAIT(self, condition)                                                                     \
    for (int tries = 0; !(condition);)                                                             \
    node_pass_time(self, &tries)

span text_span(const char *text);

/* A pack whose hash is made of its text. */
store_pack pack_of(const char *text);

/* A job stands for its room: it carries the lease and the replay's offset from call to call. */
store_job room_named(const char *code);
store_job room_numbered(int number);

store_status run_job(node *self, store_job *job, store_job_kind kind);
store_job create_room(node *self, const char *code, const char *snapshot);
store_status save_room(node *self, store_job *room, const char *snapshot);
store_status append_replay(node *self, store_job *room, const char *id, const char *part);
store_status end_replay(node *self, store_job *room, const char *id, const char *part);

/* What was found, or the status in words: "not found", "moved" and so on. */
const char *load_room(node *self, store_job *room);
const char *peek_room(node *self, const char *code);
const char *read_replay(node *self, const char *id);
const char *read_pack(node *self, const char *text);

#define assert_ok(status) assert_int_equal(status, STORE_OK)

void assert_refused(const char *location, const char *reason);

#endif
