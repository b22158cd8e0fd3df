/* What all the rooms of a server share. */
#ifndef ONCEMORE_ROOMS_RUNTIME_HUB_H
#define ONCEMORE_ROOMS_RUNTIME_HUB_H

#include "protocol/memo.h"
#include "protocol/patch/patch.h"
#include "server/rooms/directory/index.h"
#include "server/rooms/rooms.h"
#include "server/rooms/runtime/metrics.h"
#include "server/rooms/runtime/packs.h"

typedef struct room room;

typedef struct kept_notice {
    buffer message;
    int64_t number; /* from 1; 0 while there has been none */
} kept_notice;

/* The world's clock, less the stretches in which the process did not run. */
typedef struct running_time {
    int64_t seen_ms, suspended_ms;
    rooms_alarm heartbeat;
} running_time;

struct rooms {
    rooms_world world;
    rooms_config config;
    pack_shelf packs;
    const pack *pack; /* for new rooms, and for every room's words */
    room *by_code;
    public_index index;
    memo memo;
    rooms_metrics metrics;
    running_time time;
    kept_notice announcement, pack_report;
    int64_t announced_us;

    bool stopping;
    int64_t jobs; /* that the store has not finished */
    void (*stopped)(void *context);
    void *stopped_context;

    /* Scratch space, which no room keeps from one call to the next. */
    buffer message, reply, blurbs;
    room *scripted; /* whose battle the core is working on */
    patch_writer patch_writer;
    combat_events events;
};

static inline int64_t hub_now_us(const rooms *hub)
{
    return hub->world.now_us(hub->world.context);
}

/* What the rooms' timers run on, so that a suspended machine uses up nobody's time. */
int64_t hub_running_ms(rooms *hub);

/* Call it as the first room comes. It goes on for as long as there are rooms. */
void hub_start_heartbeat(rooms *hub);

void hub_submit(rooms *hub, store_job *job);

/* The last thing that a job's `done` does. */
void hub_job_done(rooms *hub);

void hub_report_if_stopped(rooms *hub);

/* Fills `text` with `length` random characters of `alphabet`, and a NUL. */
void hub_random_text(rooms *hub, const char *alphabet, char *text, size_t length);

/* Fills `token`, and returns the hash to keep. */
token_hash hub_make_token(rooms *hub, char token[TOKEN_LENGTH + 1]);

#endif
