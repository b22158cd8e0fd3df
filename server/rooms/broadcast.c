#include "server/rooms/broadcast.h"

#include <stdlib.h>

#include "common/text/json_write.h"
#include "server/rooms/clock.h"
#include "server/rooms/dispatch.h"
#include "server/rooms/history.h"

/* A room keeps space for an ordinary turn, not for the longest run that it ever had. */
enum { KEPT_BUFFER_BYTES = 2048 };

static state_view view_of(const room *room)
{
    const room_state *state = &room->state;
    state_view view = {
        .seq = room->seq,
        .now_ms = state->clock_ms,
        .code = room->code,
        .host = state->host,
        .owner = state->owner,
        .claim_at_ms = clock_claim_at(room),
        .start_at_ms = state->start_at_ms,
        .is_match = state->is_match,
        .bans = state->ban_count,
        .planned = state->planned,
        .spectators = room->spectators,
        .turn_seconds = state->turn_seconds,
        .paused = state->paused,
        .locked = state->locked,
        .is_public = state->is_public,
        .journey = &state->journey,
        .cleared = &state->cleared,
        .party = &state->party,
        .battle = state->battles ? &state->battle : NULL,
        .names = &state->names,
        .turn = room_turn(room),
        .deadline_ms = clock_deadline(room),
        .waiting =
            room_is_fighting(room) && state->battle.waiting && !clock_open_seat_is_automatic(room),
        .seed_hash = room->seed_hash,
        .replay_id = state->replay_id,
    };
    for (int index = 0; index < PARTY_SEATS; index++) {
        const seat *seat = &state->seats[index];
        presence connected = room->players[index] ? PRESENCE_ONLINE : PRESENCE_AWAY;
        view.seats[index] = (seat_view){
            seat->name, seat->holder == SEAT_BOT ? PRESENCE_BOT : connected, seat->automatic};
    }
    return view;
}

static bool has_subscriber(const room *room)
{
    const session *member = room->members;
    while (member && !member->wants_patches)
        member = member->next_member;
    return member != NULL;
}

static buffer *begin_reply(room *room, session *requester)
{
    buffer *reply = session_begin_ok(requester);
    if (requester->route->reply)
        requester->route->reply(reply, room, requester);
    return reply;
}

/* Sends the hub's message, or else `patch` where that fits; `requester` gets its reply in the same
 * write. */
static void send_to_all(room *room, span patch, int64_t base, session *requester)
{
    const rooms_world *world = &room->hub->world;
    if (requester)
        json_end_document(begin_reply(room, requester));
    span whole[] = {buffer_span(&room->hub->message), buffer_span(&room->hub->reply)};
    const span *reply = &whole[1];
    shared_message shared = {.channel = room, .text = patch};
    for (session *member = room->members; member && patch.length; member = member->next_member) {
        if (member->wants_patches && member->held_seq == base) {
            world->send_shared(member->peer, &shared, member == requester ? reply : NULL);
            member->held_seq = room->seq;
        }
    }
    shared = (shared_message){.channel = room, .text = whole[0]};
    for (session *member = room->members; member; member = member->next_member) {
        if (!member->wants_patches)
            world->send(member->peer, whole, member == requester ? 2 : 1);
        else if (member->held_seq != room->seq)
            world->send_shared(member->peer, &shared, member == requester ? reply : NULL);
        member->held_seq = room->seq;
    }
    if (requester && !requester->room)
        world->send(requester->peer, reply, 1);
    if (requester)
        session_end_request(requester);
}

static void empty(buffer *kept)
{
    kept->length = 0;
    if (kept->capacity > KEPT_BUFFER_BYTES)
        buffer_free(kept);
}

void room_broadcast(room *room, session *requester)
{
    state_view view = view_of(room);
    event_list events = {(const combat_event *)(void *)room->events.data,
                         room->events.length / sizeof(combat_event)};
    history_publish(room, events);
    rooms *hub = room->hub;
    if (has_subscriber(room)) {
        view.patcher = &hub->patcher;
        view.patcher->base = &room->patch_base;
    } else {
        free(room->patch_base);
        room->patch_base = NULL;
    }
    for (bool is_last = false; !is_last;) {
        int64_t base = patch_base_seq(room->patch_base);
        view.seq = ++room->seq;
        is_last = dump_state(&hub->message, &view, &events);
        span patch =
            view.patcher ? patcher_finish(view.patcher, buffer_span(&hub->message)) : (span){0};
        send_to_all(room, patch, base, is_last ? requester : NULL);
    }
    room->presence_changed = room->audience_changed = false;
    empty(&room->events);
    empty(&room->replay_part);
}

void room_send_state(room *room, session *asker)
{
    state_view view = view_of(room);
    dump_state(&room->hub->message, &view, &(event_list){0});
    span message = buffer_span(&room->hub->message);
    asker->held_seq = NO_SEQ;
    begin_reply(room, asker);
    session_send_reply(asker, asker->room ? &message : NULL);
}
