#include "server/rooms/directory.h"

#include <utlist.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"
#include "common/text/json_write.h"
#include "server/rooms/entry.h"
#include "server/rooms/seats.h"

typedef struct list_job {
    store_job job;
    rooms *hub;
    session *asker; /* NULL once it is gone */
} list_job;

typedef struct remote_room {
    listing listing;
    char address[STORE_ADDRESS_SIZE];
} remote_room;

typedef struct list_row {
    const listing *listing;
    const char *address;
} list_row;

listing directory_listing(const room *room)
{
    const room_state *state = &room->state;
    listing listing = {.players = seats_count_players(state),
                       .level = state->party.heroes[state->host].level,
                       .fighting = room_is_fighting(room)};
    listing.open = listing.players < PARTY_SEATS && !state->locked;
    memcpy(listing.code, room->code, sizeof listing.code);
    memcpy(listing.host, state->seats[state->host].name, sizeof listing.host);
    return listing;
}

void directory_update(room *room)
{
    if (!room->state.is_public)
        return;
    room->listed = directory_listing(room);
    if (!room->in_public_list)
        DL_APPEND2(room->hub->public_rooms, room, previous_public, next_public);
    room->in_public_list = true;
}

void directory_remove(room *room)
{
    if (room->in_public_list)
        DL_DELETE2(room->hub->public_rooms, room, previous_public, next_public);
    room->in_public_list = false;
}

static int compare_codes(const void *left, const void *right)
{
    return strcmp(((const list_row *)left)->listing->code,
                  ((const list_row *)right)->listing->code);
}

static void answer_list(session *session, const remote_room *remote, size_t remote_count)
{
    rooms *hub = session->hub;
    list_row *rows = alloc_zeroed(HASH_COUNT(hub->by_code) + remote_count, sizeof *rows);
    size_t count = 0;
    for (const room *room = hub->public_rooms; room; room = room->next_public)
        if (room->members)
            rows[count++] = (list_row){&room->listed, ""};
    for (size_t i = 0; i < remote_count; i++)
        rows[count++] = (list_row){&remote[i].listing, remote[i].address};
    qsort(rows, count, sizeof *rows, compare_codes);

    buffer *reply = session_begin_ok(session);
    size_t first = (size_t)session->request.page * ROOMS_PER_PAGE;
    json_list(reply, "rooms");
    for (size_t i = first; i < count && i < first + ROOMS_PER_PAGE; i++)
        listing_write_json(reply, rows[i].listing, rows[i].address);
    json_end_list(reply);
    json_bool(reply, "more", first + ROOMS_PER_PAGE < count);
    free(rows);
    session_send_reply(session, NULL);
}

/* Prefers a lobby, where the newcomer can pick a hero. A room that is still being created counts,
 * so that players who come at the same moment meet. */
static bool join_local_room(session *session)
{
    room *best = NULL;
    for (room *room = session->hub->public_rooms; room; room = room->next_public)
        if (room->listed.open && (room->members || room->requester) &&
            (!best || (best->listed.fighting && !room->listed.fighting)))
            best = room;
    if (best)
        room_enqueue(best, session);
    return best != NULL;
}

static void answer_quickjoin(session *session, const remote_room *remote, size_t remote_count)
{
    if (join_local_room(session))
        return;
    for (size_t i = 0; i < remote_count; i++) {
        if (remote[i].listing.open) {
            session_redirect(session, remote[i].address);
            return;
        }
    }
    create_room(session);
}

static void answer_with_remote_rooms(session *session, span found)
{
    remote_room *remote = alloc_zeroed(STORE_MAX_LISTED, sizeof *remote);
    size_t count = 0;
    binary_reader in = {.rest = found};
    while (in.rest.length && !in.failed && count < STORE_MAX_LISTED) {
        binary_get_text(&in, remote[count].address, sizeof remote[count].address);
        count += listing_read(binary_get_span(&in), &remote[count].listing);
    }
    if (session->request.type == REQUEST_ROOM_LIST)
        answer_list(session, remote, count);
    else
        answer_quickjoin(session, remote, count);
    free(remote);
}

static void take_remote_rooms(store_job *job)
{
    list_job *asked = job->owner;
    session *session = asked->asker;
    rooms *hub = asked->hub;
    if (session) {
        directory_forget_request(session);
        if (job->status == STORE_OK)
            answer_with_remote_rooms(session, buffer_span(&job->found));
        else
            session_refuse(session, ERROR_STORAGE_FAILED);
    }
    buffer_free(&job->found);
    free(asked);
    hub_job_done(hub);
}

static void ask_for_remote_rooms(session *session)
{
    list_job *asked = alloc_zeroed(1, sizeof *asked);
    *asked = (list_job){
        {.kind = STORE_LIST, .done = take_remote_rooms, .owner = asked}, session->hub, session};
    session->listing = asked;
    hub_submit(session->hub, &asked->job);
}

void directory_forget_request(session *session)
{
    if (session->listing)
        session->listing->asker = NULL;
    session->listing = NULL;
}

void list_rooms(session *session)
{
    if (session->hub->config.shared_store)
        ask_for_remote_rooms(session);
    else
        answer_list(session, NULL, 0);
}

void find_open_room(session *session)
{
    if (join_local_room(session))
        return;
    if (session->hub->config.shared_store)
        ask_for_remote_rooms(session);
    else
        create_room(session);
}
