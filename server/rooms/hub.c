#include "server/rooms/hub.h"

#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/rooms/room.h"

const rooms_config rooms_defaults = {
    .max_rooms = 10000,
    .max_spectators = 64,
    .max_depth = 16,
    .max_unsent_bytes = 1 << 20,
    .requests_per_second = 50,
    .request_burst = 100,
    .idle_seconds = 120,
    .away_seconds = 30,
};

rooms *rooms_open(const rooms_world *world, const rooms_config *config, pack *pack)
{
    rooms *hub = alloc_zeroed(1, sizeof *hub);
    hub->world = *world;
    hub->config = *config;
    hub->pack = shelf_add(&hub->packs, pack);
    return hub;
}

/* `visit` may free the room that it is given, and no other. */
static void visit_rooms(rooms *hub, void (*visit)(room *room))
{
    for (room *room = hub->by_code, *next; room; room = next) {
        next = room->hh.next;
        visit(room);
    }
}

void rooms_use_pack(rooms *hub, pack *pack)
{
    const struct pack *old = hub->pack;
    hub->pack = shelf_add(&hub->packs, pack);
    shelf_release(&hub->packs, old);
    visit_rooms(hub, room_advance);
}

const pack *rooms_pack(const rooms *hub)
{
    return hub->pack;
}

void rooms_abandon_all(rooms *hub)
{
    visit_rooms(hub, room_abandon);
}

static void report_if_stopped(rooms *hub)
{
    void (*stopped)(void *) = hub->stopped;
    if (stopped && !hub->jobs) {
        hub->stopped = NULL;
        stopped(hub->stopped_context);
    }
}

void rooms_stop(rooms *hub, void (*stopped)(void *context), void *context)
{
    hub->stopping = true;
    hub->stopped = stopped;
    hub->stopped_context = context;
    visit_rooms(hub, room_advance);
    report_if_stopped(hub);
}

void rooms_free(rooms *hub)
{
    visit_rooms(hub, room_free);
    shelf_release(&hub->packs, hub->pack);
    free((void *)hub->index.by_code);
    buffer_free(&hub->announcement.message);
    buffer_free(&hub->pack_report.message);
    buffer_free(&hub->message);
    buffer_free(&hub->blurbs);
    buffer_free(&hub->reply);
    patcher_free(&hub->patcher);
    free(hub);
}

void rooms_write_metrics(const rooms *hub, buffer *out)
{
    metrics_write(&hub->metrics, HASH_COUNT(hub->by_code), out);
}

void hub_submit(rooms *hub, store_job *job)
{
    hub->jobs++;
    hub->world.submit(hub->world.context, job);
}

void hub_job_done(rooms *hub)
{
    hub->jobs--;
    report_if_stopped(hub);
}

void hub_random_text(rooms *hub, const char *alphabet, char *text, size_t length)
{
    size_t letters = strlen(alphabet), filled = 0;
    while (filled < length) {
        uint8_t bytes[32];
        hub->world.random(hub->world.context, bytes, sizeof bytes);
        for (size_t i = 0; i < sizeof bytes && filled < length; i++)
            if (bytes[i] < 256 - 256 % letters) /* the rest would favour the first letters */
                text[filled++] = alphabet[bytes[i] % letters];
    }
    text[length] = '\0';
}

token_hash hub_make_token(rooms *hub, char token[TOKEN_LENGTH + 1])
{
    hub_random_text(hub, "0123456789abcdef", token, TOKEN_LENGTH);
    return hash_token(token);
}
