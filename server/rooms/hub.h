/* What the files of this layer share: the rooms as a whole. */
#ifndef ONCEMORE_ROOMS_HUB_H
#define ONCEMORE_ROOMS_HUB_H

#include "protocol/patch/patcher.h"
#include "server/rooms/index.h"
#include "server/rooms/metrics.h"
#include "server/rooms/packs.h"
#include "server/rooms/rooms.h"

typedef struct kept_notice {
    buffer message;
    int64_t number; /* from 1; 0 while there has been none */
} kept_notice;

struct rooms {
    rooms_world world;
    rooms_config config;
    pack_shelf packs;
    const pack *pack; /* for new rooms */
    room *by_code;
    public_index index;
    rooms_metrics metrics;
    kept_notice announcement, pack_report;
    int64_t announced_us;

    bool stopping;
    int64_t jobs; /* that the store has not finished */
    void (*stopped)(void *context);
    void *stopped_context;

    /* Scratch space, which no room keeps from one call to the next. */
    buffer message, reply, blurbs;
    patcher patcher;
    combat_events events;
};

static inline int64_t hub_now_us(const rooms *hub)
{
    return hub->world.now_us(hub->world.context);
}

void hub_submit(rooms *hub, store_job *job);

/* The last thing that a job's `done` does. */
void hub_job_done(rooms *hub);

/* Fills `text` with `length` random characters of `alphabet`, and a NUL. */
void hub_random_text(rooms *hub, const char *alphabet, char *text, size_t length);

/* Fills `token`, and returns the hash to keep. */
token_hash hub_make_token(rooms *hub, char token[TOKEN_LENGTH + 1]);

#endif
