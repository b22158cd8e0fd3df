/* The rooms as a whole. */
#include "server/rooms/rooms.h"

#include <stdlib.h>

#include "common/text/alloc.h"
#include "server/rooms/runtime/notices.h"
#include "server/rooms/runtime/scheduler.h"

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
    hub->time.seen_ms = hub_now_us(hub) / 1000;
    hub->packs = (pack_shelf){.observer = notices_hear_script, .context = hub};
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
    memo_clear(&hub->memo);
    shelf_release(&hub->packs, old);
    visit_rooms(hub, scheduler_advance);
}

const pack *rooms_pack(const rooms *hub)
{
    return hub->pack;
}

void rooms_announce(rooms *hub, span message)
{
    notice_keep(&hub->announcement, message);
    hub->announced_us = hub_now_us(hub);
}

void rooms_report_pack(rooms *hub, span message)
{
    notice_keep(&hub->pack_report, message);
    visit_rooms(hub, notices_tell_host);
    visit_rooms(hub, notices_send_script_lines);
}

bool rooms_forget_idle_states(rooms *hub)
{
    size_t freed = 0, kept = 0;
    for (room *room = hub->by_code; room; room = room->hh.next) {
        room_output *output = &room->output;
        if (output->kept_state && !output->draft && output->seq == output->seq_at_sweep) {
            free(output->kept_state);
            output->kept_state = NULL;
            freed++;
        }
        kept += output->kept_state != NULL;
        output->seq_at_sweep = output->seq;
    }
    return freed > kept;
}

void rooms_abandon_all(rooms *hub)
{
    visit_rooms(hub, scheduler_abandon);
}

void rooms_stop(rooms *hub, void (*stopped)(void *context), void *context)
{
    hub->stopping = true;
    hub->stopped = stopped;
    hub->stopped_context = context;
    visit_rooms(hub, scheduler_advance);
    hub_report_if_stopped(hub);
}

static void discard(room *room)
{
    room_unlist(room);
    room_free(room);
}

void rooms_free(rooms *hub)
{
    visit_rooms(hub, discard);
    hub->world.drop_alarm(hub->world.context, &hub->time.heartbeat);
    shelf_release(&hub->packs, hub->pack);
    free((void *)hub->index.by_code);
    buffer *buffers[] = {&hub->announcement.message, &hub->pack_report.message, &hub->message,
                         &hub->blurbs, &hub->reply};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    patch_writer_free(&hub->patch_writer);
    memo_clear(&hub->memo);
    free(hub);
}

void rooms_write_metrics(const rooms *hub, buffer *out)
{
    metrics_write(&hub->metrics, HASH_COUNT(hub->by_code), out);
}
