/* A room's place in the server, its queue and its one job. */
#include "server/rooms/room.h"

#include <utlist.h>

#include "common/text/alloc.h"
#include "server/rooms/dispatch.h"
#include "server/rooms/history.h"

room *room_find(rooms *hub, const char *code)
{
    room *found;
    HASH_FIND(hh, hub->by_code, code, ROOM_CODE_LENGTH, found);
    return found;
}

static void register_as(room *room, const char *code)
{
    memcpy(room->code, code, sizeof room->code);
    HASH_ADD(hh, room->hub->by_code, code, ROOM_CODE_LENGTH, room);
}

static void wake(void *owner)
{
    room *room = owner;
    room->alarm_at_ms = INT64_MAX;
    room_advance(room);
}

room *room_new(rooms *hub, const char *code)
{
    room *room = alloc_pages(sizeof *room);
    room->hub = hub;
    room->alarm = (rooms_alarm){.ring = wake, .owner = room};
    room->alarm_at_ms = INT64_MAX;
    room->ticked_ms = hub_now_us(hub) / 1000;
    register_as(room, code);
    return room;
}

static void unregister(room *room)
{
    HASH_DEL(room->hub->by_code, room);
}

void room_rename(room *room, const char *code)
{
    unregister(room);
    register_as(room, code);
}

static void discard(room *room)
{
    rooms *hub = room->hub;
    hub->world.drop_alarm(hub->world.context, &room->alarm);
    for (int i = 0; i < STORE_ROOM_PACKS; i++) {
        shelf_release(&hub->packs, room->packs.of[i]);
        shelf_release(&hub->packs, room->next_packs.of[i]);
    }
    buffer *buffers[] = {&room->snapshot,    &room->next_snapshot, &room->next_listing,
                         &room->match_bytes, &room->replay_part,   &room->events,
                         &room->job.found,   &room->past,          &room->next_past};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    history_free(room);
    free(room->draft);
    free(room->patch_base);
    free(room->passes);
    free_pages(room, sizeof *room);
}

void room_free(room *room)
{
    index_remove(room);
    unregister(room);
    discard(room);
}

void room_retire(room *room)
{
    index_remove(room);
    unregister(room);
    for (session *waiting = room_dequeue(room); waiting; waiting = room_dequeue(room))
        dispatch(waiting);
    discard(room);
}

void room_enqueue(room *room, session *session)
{
    session->awaited = room;
    DL_APPEND2(room->queue, session, previous_queued, next_queued);
    room_advance(room);
}

void room_forget_request(room *room, session *session)
{
    if (room->requester == session)
        room->requester = NULL;
    else
        DL_DELETE2(room->queue, session, previous_queued, next_queued);
    session->awaited = NULL;
}

session *room_dequeue(room *room)
{
    session *first = room->queue;
    if (first)
        room_forget_request(room, first);
    return first;
}

static void finish_job(store_job *job)
{
    room *room = job->owner;
    rooms *hub = room->hub;
    room->has_job = false;
    if (job->status == STORE_OK && (job->kind == STORE_CREATE || job->kind == STORE_LOAD))
        room->lease = job->lease;
    if (job->kind != STORE_RELEASE && (room->abandoned || job->status == STORE_LOST))
        room_abandon(room);
    else
        room->job_done(room);
    hub_job_done(hub);
}

store_job *room_begin_job(room *room, store_job_kind kind)
{
    buffer_free(&room->job.found);
    room->job = (store_job){.kind = kind, .lease = room->lease, .done = finish_job, .owner = room};
    memcpy(room->job.code, room->code, sizeof room->code);
    return &room->job;
}

void room_submit(room *room, void (*done)(struct room *room))
{
    room->has_job = true;
    room->job_done = done;
    hub_submit(room->hub, &room->job);
}

void room_release(room *room)
{
    index_remove(room);
    room_begin_job(room, STORE_RELEASE);
    room_submit(room, room_retire);
}

void room_abandon(room *room)
{
    room->abandoned = true;
    if (room->requester)
        session_end(room->requester, BYE_MOVED);
    while (room->members)
        session_end(room->members, BYE_MOVED);
    if (!room->has_job)
        room_release(room);
}
