#include "server/rooms/directory.h"

#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "common/text/json_write.h"
#include "server/rooms/entry.h"
#include "server/rooms/govern.h"
#include "server/rooms/spending.h"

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
        directory_forget_request(session);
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
    session->listing = asked;
    hub_submit(session->hub, &asked->job);
}

void directory_forget_request(session *session)
{
    if (session->listing)
        session->listing->asker = NULL;
    session->listing = NULL;
}

/* This node's rooms come first. */
static void answer_list(session *session, binary_reader *others)
{
    const public_index *index = &session->hub->index;
    size_t next = (size_t)session->request.page * ROOMS_PER_PAGE, end = next + ROOMS_PER_PAGE;
    buffer *reply = session_begin_ok(session);
    json_list(reply, "rooms");
    for (; next < end && next < index->count; next++)
        listing_write_json(reply, NULL, &index->by_code[next]->entry.listed, "");
    remote_room remote;
    for (; next < end && read_remote_room(others, &remote); next++)
        listing_write_json(reply, NULL, &remote.listing, remote.address);
    json_end_list(reply);
    json_bool(reply, "more", end < index->count || read_remote_room(others, &remote));
    session_send_reply(session, NULL);
}

void list_rooms(session *session)
{
    size_t own = session->hub->index.count, first = (size_t)session->request.page * ROOMS_PER_PAGE;
    if (session->hub->config.shared_store && own <= first + ROOMS_PER_PAGE)
        ask_for_remote_rooms(session, first > own ? first - own : 0, ROOMS_PER_PAGE + 1,
                             answer_list);
    else
        answer_list(session, &(binary_reader){0});
}

void peek_at_room(room *room, session *session)
{
    if (spending_check(session, BUDGET_GUESSES)) {
        session_refuse(session, ERROR_RATE_LIMITED);
        return;
    }
    listing listing = listing_of(room);
    listing_write_json(session_begin_ok(session), "listing", &listing, "");
    session_send_reply(session, NULL);
}

bool directory_would_take(const room *room, const session *session)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (hashes_match(&room->state.seats[seat].identity.key, &session->identity.key))
            return true;
    return listing_of(room).open && !govern_has_banned(room, &session->identity);
}

/* Prefers a seat of the player's own, and then a lobby, where the newcomer can pick a hero. */
static bool join_local_room(session *session)
{
    public_index *index = &session->hub->index;
    room *best = index_find_key(index, &session->identity.key);
    for (size_t i = 0; !best && i < COUNT_OF(index->open); i++) {
        best = index->open[i];
        while (best && govern_has_banned(best, &session->identity))
            best = best->entry.next_open;
    }
    if (best)
        room_enqueue(best, session);
    return best != NULL;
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
    create_room(session);
}

void find_open_room(session *session)
{
    const rooms *hub = session->hub;
    session_identify(session);
    if (join_local_room(session))
        return;
    /* Nodes do not know one another's bans, and would send a banned player back and forth. */
    bool was_passed_over = hub->index.open[0] || hub->index.open[1];
    if (hub->config.shared_store && !was_passed_over)
        ask_for_remote_rooms(session, 0, STORE_MAX_LISTED, answer_quickjoin);
    else
        create_room(session);
}
