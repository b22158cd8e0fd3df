/* A room's place in the server, its queue and its one job. */
#include "server/rooms/runtime/room.h"

#include <ctype.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "common/text/prefetch.h"

/* Without 0, 1, I, L and O, which are mistaken for one another. */
static const char code_alphabet[] = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

unsigned room_online_seats(const room *room)
{
    unsigned seats = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room_player(room, seat) && room->state.seats[seat].holder == SEAT_PLAYER)
            seats |= 1U << seat;
    return seats;
}

void room_prefetch_for_request(const room *room)
{
    const room_state *state = &room->state;
    prefetch(room, offsetof(struct room, state.party.bag.entries));
    prefetch(&state->journey,
             offsetof(room_state, battle.bag.entries) - offsetof(room_state, journey));
    prefetch(room->output.kept_state, 1);
    for (int index = 0; index < state->battle.participant_count; index++) {
        const participant *who = &state->battle.participants[index];
        prefetch(who, offsetof(participant, statuses[1]));
        prefetch(&who->cooldowns, 1);
        prefetch(&who->memory, 1);
    }
}

void room_prefetch_for_broadcast(const room *room)
{
    prefetch(room, offsetof(struct room, state.seats));
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        prefetch(room_player(room, seat), 1);
    prefetch(room->output.draft, 1);
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (room_player(room, seat))
            prefetch(room_player(room, seat)->peer, 3 * CACHE_LINE_BYTES);
}

attendance room_attendance(const room *room)
{
    if (room->members.list)
        return ROOM_ATTENDED;
    return room->stored.snapshot.length ? ROOM_DESERTED : ROOM_BEING_CREATED;
}

void room_update_index(room *room)
{
    index_update(&room->hub->index, &room->entry, room->code, &room->state, room_attendance(room));
}

const language *room_language(const room *room)
{
    return pack_language(room->hub->pack, room->state.language);
}

const seat_names *room_battle_names(room *room)
{
    room->state.names.language = room_language(room);
    return &room->state.names;
}

room *room_find(rooms *hub, const char *code)
{
    room *found;
    HASH_FIND(hh, hub->by_code, code, ROOM_CODE_LENGTH, found);
    return found;
}

bool room_read_code(const char *typed, char code[STORE_CODE_SIZE])
{
    if (strlen(typed) != ROOM_CODE_LENGTH)
        return false;
    for (int i = 0; i <= ROOM_CODE_LENGTH; i++)
        code[i] = (char)toupper((unsigned char)typed[i]);
    return strspn(code, code_alphabet) == ROOM_CODE_LENGTH;
}

static void register_as(room *room, const char *code)
{
    rooms *hub = room->hub;
    if (code)
        memcpy(room->code, code, sizeof room->code);
    else
        do
            hub_random_text(hub, code_alphabet, room->code, ROOM_CODE_LENGTH);
        while (room_find(hub, room->code));
    HASH_ADD(hh, hub->by_code, code, ROOM_CODE_LENGTH, room);
}

static void unregister(room *room)
{
    HASH_DEL(room->hub->by_code, room);
}

void room_draw_code(room *room)
{
    unregister(room);
    register_as(room, NULL);
}

room *room_new(rooms *hub, const char *code)
{
    if (!hub->by_code)
        hub_start_heartbeat(hub);
    room *room = alloc_pages(sizeof *room);
    room->hub = hub;
    room->entry.room = room;
    room->schedule.alarm_at_ms = INT64_MAX;
    room->schedule.ticked_ms = hub_running_ms(hub);
    register_as(room, code);
    return room;
}

void room_unlist(room *room)
{
    index_remove(&room->hub->index, &room->entry);
    unregister(room);
}

void room_copy_free(rooms *hub, room_copy *copy)
{
    for (int i = 0; i < STORE_ROOM_PACKS; i++)
        shelf_release(&hub->packs, copy->packs.of[i]);
    buffer_free(&copy->snapshot);
    buffer_free(&copy->battle_log);
    *copy = (room_copy){0};
}

void room_free(room *room)
{
    rooms *hub = room->hub;
    room_changes *changes = &room->changes;
    hub->world.drop_alarm(hub->world.context, &room->schedule.alarm);
    room_copy_free(hub, &room->stored);
    room_copy_free(hub, &changes->copy);
    buffer *buffers[] = {
        &changes->events,          &changes->replay_part,    &changes->news,
        &changes->script_lines,    &changes->listing,        &changes->match_record,
        &room->schedule.job.found, &room->history.chat.text, &room->history.log.text,
        &room->history.news};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    free(room->output.draft);
    free(room->output.kept_state);
    free(room->audience.passes);
    free_pages(room, sizeof *room);
}

void room_forget_request(room *room, session *session)
{
    if (room->schedule.requester == session)
        room->schedule.requester = NULL;
    else
        DL_DELETE2(room->schedule.queue, session, previous_queued, next_queued);
    session->awaited = NULL;
}

session *room_dequeue(room *room)
{
    session *first = room->schedule.queue;
    if (first)
        room_forget_request(room, first);
    return first;
}

store_job *room_begin_job(room *room, store_job_kind kind)
{
    store_job *job = &room->schedule.job;
    buffer_free(&job->found);
    *job =
        (store_job){.kind = kind, .lease = room->schedule.lease, .done = job->done, .owner = room};
    memcpy(job->code, room->code, sizeof room->code);
    return job;
}

void room_submit(room *room, job_sequel *sequel)
{
    room->schedule.has_job = true;
    room->schedule.sequel = sequel;
    hub_submit(room->hub, &room->schedule.job);
}

static room_fate leave_memory(room *room)
{
    (void)room;
    return ROOM_LEAVES_MEMORY;
}

void room_release(room *room)
{
    index_remove(&room->hub->index, &room->entry);
    room_begin_job(room, STORE_RELEASE);
    room_submit(room, leave_memory);
}
