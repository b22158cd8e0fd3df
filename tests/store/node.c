#include "tests/store/node.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text/alloc.h"

enum { MOMENT_MS = 20, MAX_TRIES = 60000 / MOMENT_MS };

static void count_lost_leases(void *context)
{
    ((node *)context)->leases_lost++;
}

static void free_node(node *self)
{
    uv_run(&self->loop, UV_RUN_DEFAULT);
    assert_int_equal(self->unanswered, 0);
    assert_int_equal(uv_loop_close(&self->loop), 0);
    buffer_free(&self->found);
    free(self);
}

node *node_try_open(store_options options, buffer *problem)
{
    node *self = alloc_zeroed(1, sizeof *self);
    uv_loop_init(&self->loop);
    options.leases_lost = count_lost_leases;
    options.context = self;
    self->store = store_open(&self->loop, &options, problem);
    if (self->store)
        return self;
    free_node(self);
    return NULL;
}

static node *open_or_fail(const char *location, const char *advertise, int64_t rooms_ms,
                          int64_t replays_ms)
{
    buffer problem = {0};
    node *self = node_try_open((store_options){.location = location,
                                               .advertise = advertise,
                                               .keep_rooms_ms = rooms_ms,
                                               .keep_replays_ms = replays_ms,
                                               .lease_ms = TEST_LEASE_MS},
                               &problem);
    if (!self)
        fail_msg("%s", buffer_text(&problem));
    return self;
}

node *node_open_keeping(const char *location, int64_t rooms_ms, int64_t replays_ms)
{
    return open_or_fail(location, "node:1", rooms_ms, replays_ms);
}

node *node_open_as(const char *location, const char *advertise)
{
    return open_or_fail(location, advertise, KEEP_LONG_MS, KEEP_LONG_MS);
}

node *node_open(const char *location)
{
    return node_open_keeping(location, KEEP_LONG_MS, KEEP_LONG_MS);
}

static void note_closed(void *context)
{
    *(bool *)context = true;
}

void node_close(node *self)
{
    bool closed = false;
    store_close(self->store, note_closed, &closed);
    assert_false(closed);
    free_node(self);
    assert_true(closed);
}

void assert_refused(const char *location, const char *reason)
{
    buffer problem = {0};
    assert_null(node_try_open((store_options){.location = location, .advertise = ""}, &problem));
    if (!strstr(buffer_text(&problem), reason) || strchr(problem.data, '\n'))
        fail_msg("expected one line with \"%s\", got: %s", reason, problem.data);
    buffer_free(&problem);
}

static void count_answer(store_job *job)
{
    ((node *)job->owner)->unanswered--;
}

void node_submit(node *self, store_job *job)
{
    int before = self->unanswered++;
    job->owner = self;
    job->done = count_answer;
    store_submit(self->store, job);
    assert_int_equal(self->unanswered, before + 1);
}

void node_await_answers(node *self)
{
    while (self->unanswered)
        uv_run(&self->loop, UV_RUN_ONCE);
}

void node_pass_time(node *self, int *tries)
{
    if (++*tries > MAX_TRIES)
        fail_msg("%s", "waited a minute in vain");
    uv_sleep(MOMENT_MS);
    uv_run(&self->loop, UV_RUN_NOWAIT);
}

span text_span(const char *text)
{
    return (span){text, strlen(text)};
}

store_pack pack_of(const char *text)
{
    store_pack pack = {.text = text_span(text)};
    memcpy(pack.hash, text, strnlen(text, sizeof pack.hash));
    return pack;
}

store_job room_named(const char *code)
{
    store_job room = {.snapshot = text_span("new"),
                      .progress = STORE_HAS_PLAYED,
                      .packs = {pack_of("base pack")}};
    snprintf(room.code, sizeof room.code, "%s", code);
    return room;
}

store_job room_numbered(int number)
{
    char code[INT_TEXT_BYTES];
    snprintf(code, sizeof code, "%06d", number);
    return room_named(code);
}

store_status run_job(node *self, store_job *job, store_job_kind kind)
{
    job->kind = kind;
    node_submit(self, job);
    node_await_answers(self);
    buffer_free(&self->found);
    self->found = job->found;
    job->found = (buffer){0};
    return job->status;
}

store_job create_room(node *self, const char *code, const char *snapshot)
{
    store_job room = room_named(code);
    room.snapshot = text_span(snapshot);
    assert_ok(run_job(self, &room, STORE_CREATE));
    return room;
}

store_status save_room(node *self, store_job *room, const char *snapshot)
{
    room->snapshot = text_span(snapshot);
    return run_job(self, room, STORE_SAVE);
}

store_status append_replay(node *self, store_job *room, const char *id, const char *part)
{
    snprintf(room->replay_id, sizeof room->replay_id, "%s", id);
    room->replay_part = text_span(part);
    if (save_room(self, room, part) == STORE_OK)
        room->replay_offset = room->replay_ends ? 0 : room->replay_offset + strlen(part);
    room->replay_id[0] = '\0';
    room->replay_ends = false;
    return room->status;
}

store_status end_replay(node *self, store_job *room, const char *id, const char *part)
{
    room->replay_ends = true;
    return append_replay(self, room, id, part);
}

static const char *outcome(node *self, store_job *job, store_job_kind kind)
{
    static const char *const words[] = {[STORE_FAILED] = "failed",
                                        [STORE_NOT_FOUND] = "not found",
                                        [STORE_EXISTS] = "exists",
                                        [STORE_MOVED] = "moved",
                                        [STORE_LOST] = "lost"};
    store_status status = run_job(self, job, kind);
    return status == STORE_OK ? buffer_text(&self->found) : words[status];
}

const char *load_room(node *self, store_job *room)
{
    return outcome(self, room, STORE_LOAD);
}

const char *peek_room(node *self, const char *code)
{
    store_job room = room_named(code);
    return load_room(self, &room);
}

const char *read_replay(node *self, const char *id)
{
    store_job job = {0};
    snprintf(job.replay_id, sizeof job.replay_id, "%s", id);
    return outcome(self, &job, STORE_READ_REPLAY);
}

const char *read_pack(node *self, const char *text)
{
    store_job job = {.packs = {pack_of(text)}};
    job.packs[0].text = (span){0};
    return outcome(self, &job, STORE_READ_PACK);
}
