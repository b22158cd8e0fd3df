/* Finding a room: this node's public ones from memory, and the other nodes' from the store. */
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "common/text/json_write.h"
#include "server/rooms/requests/entry.h"
#include "server/rooms/requests/named.h"
#include "server/rooms/runtime/scheduler.h"
#include "server/rooms/runtime/spending.h"

/* `others` is a page of the other nodes' rooms. */
typedef void list_answer(session *session, binary_reader *others);

typedef struct list_job {
    store_job job;
    rooms *hub;
    session *asker; /* NULL once it is gone */
    list_answer *answer;
} list_job;

typedef struct remote_room {
    listing listing;
    char address[STORE_ADDRESS_SIZE];
} remote_room;

static bool read_remote_room(binary_reader *in, remote_room *room)
{
    while (in->rest.length && !in->failed) {
        binary_get_text(in, room->address, sizeof room->address);
        if (listing_read(binary_get_span(in), &room->listing))
            return true;
    }
    return false;
}

static void take_remote_rooms(store_job *job)
{
    list_job *asked = job->owner;
    session *session = asked->asker;
    rooms *hub = asked->hub;
    if (session) {
        session->awaited_job = NULL;
        if (job->status == STORE_OK)
            asked->answer(session, &(binary_reader){.rest = buffer_span(&job->found)});
        else
            session_refuse(session, ERROR_STORAGE_FAILED);
    }
    buffer_free(&job->found);
    free(asked);
    hub_job_done(hub);
}

static void ask_for_remote_rooms(session *session, size_t start, size_t count, list_answer *answer)
{
    list_job *asked = alloc_zeroed(1, sizeof *asked);
    *asked = (list_job){{.kind = STORE_LIST,
                         .page_start = (int64_t)start,
                         .page_size = (int)count,
                         .done = take_remote_rooms,
                         .owner = asked},
                        session->hub,
                        session,
                        answer};
    session->awaited_job = &asked->asker;
    hub_submit(session->hub, &asked->job);
}

/* This node's rooms come first. */
static void answer_list(session *session, binary_reader *others)
{
    const public_index *index = &session->hub->index;
    size_t next = (size_t)session->request.as.room_list.page * ROOMS_PER_PAGE,
           end = next + ROOMS_PER_PAGE;
    buffer *reply = session_begin_ok(session);
    json_list(reply, "rooms");
    for (; next < end && next < index->count; next++)
        listing_write_json(reply, NULL, &index->by_code[next]->listed, "");
    remote_room remote;
    for (; next < end && read_remote_room(others, &remote); next++)
        listing_write_json(reply, NULL, &remote.listing, remote.address);
    json_end_list(reply);
    json_bool(reply, "more", end < index->count || read_remote_room(others, &remote));
    session_send_reply(session, NULL);
}

static void list_rooms(session *session)
{
    size_t own = session->hub->index.count,
           first = (size_t)session->request.as.room_list.page * ROOMS_PER_PAGE;
    if (session->hub->config.shared_store && own <= first + ROOMS_PER_PAGE)
        ask_for_remote_rooms(session, first > own ? first - own : 0, ROOMS_PER_PAGE + 1,
                             answer_list);
    else
        answer_list(session, &(binary_reader){0});
}

const route room_list_route = {.begin = list_rooms};

static void find_room_to_peek_at(session *session)
{
    entry_find_room(session, session->request.as.room_peek.room, false);
}

static void peek_at_room(room *room, session *session)
{
    if (spending_check_guess(session)) {
        session_refuse(session, ERROR_RATE_LIMITED);
        return;
    }
    listing listing = listing_of(room->code, &room->state);
    listing_write_json(session_begin_ok(session), "listing", &listing, "");
    session_send_reply(session, NULL);
}

const route room_peek_route = {.begin = find_room_to_peek_at, .answer = peek_at_room};

/* Prefers a seat of the player's own, and then a lobby, where the newcomer can pick a hero. */
static bool join_local_room(session *session)
{
    public_index *index = &session->hub->index;
    room *best = index_find_key(index, &session->identity.key);
    for (size_t i = 0; i < COUNT_OF(index->open); i++)
        for (index_entry *entry = index->open[i]; entry && !best; entry = entry->next_open)
            if (!state_has_banned(&entry->room->state, &session->identity))
                best = entry->room;
    if (best)
        scheduler_enqueue(best, session);
    return best != NULL;
}

static verdict seat_first_comer(room *room, session *session)
{
    const room_quickjoin_request *request = &session->request.as.room_quickjoin;
    room->state.is_public = true;
    if (take_language(room, session, request->language))
        return refused(ERROR_BAD_REQUEST);
    return entry_seat_player(room, session, request->name, request->hero);
}

static void answer_quickjoin(session *session, binary_reader *others)
{
    if (join_local_room(session))
        return;
    for (remote_room remote; read_remote_room(others, &remote);) {
        if (remote.listing.open) {
            session_redirect(session, remote.address);
            return;
        }
    }
    entry_create_room(session, session->request.as.room_quickjoin.password, seat_first_comer);
}

static void find_open_room(session *session)
{
    const rooms *hub = session->hub;
    session_identify(session, session->request.as.room_quickjoin.key);
    /* Nodes do not know one another's bans, and would send a banned player back and forth. */
    if (!hub->config.shared_store || hub->index.open[0] || hub->index.open[1])
        answer_quickjoin(session, &(binary_reader){0});
    else if (!join_local_room(session))
        ask_for_remote_rooms(session, 0, STORE_MAX_LISTED, answer_quickjoin);
}

/* The room may have filled up or left the list while the request waited. */
static bool would_take(const room *room, const session *session)
{
    const room_state *state = &room->state;
    return state_find_key(state, &session->identity.key) != NOBODY ||
           (state->is_public && listing_of(room->code, state).open &&
            !state_has_banned(state, &session->identity));
}

static verdict join_open_room(room *room, session *session)
{
    const room_quickjoin_request *request = &session->request.as.room_quickjoin;
    return entry_join(room, session, request->name, request->hero, false);
}

const route room_quickjoin_route = {
    .begin = find_open_room, .suits = would_take, .change = join_open_room, .reply = entry_reply};
