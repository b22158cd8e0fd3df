#include "server/rooms/broadcast.h"

#include "common/text/json_write.h"
#include "protocol/reply.h"
#include "server/rooms/clock.h"
#include "server/rooms/members.h"

/* A room keeps space for an ordinary turn, not for the longest run that it ever had. */
enum { KEPT_BUFFER_BYTES = 4096 };

static state_view view_of(const room *room)
{
    const room_state *state = &room->state;
    state_view view = {
        .seq = room->seq,
        .now_ms = state->clock_ms,
        .code = room->code,
        .host = state->host,
        .spectators = room->spectators,
        .turn_seconds = state->turn_seconds,
        .paused = state->paused,
        .locked = state->locked,
        .is_public = state->is_public,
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

static void add_grant(buffer *reply, const room *room, const session *requester)
{
    switch (requester->request.type) {
    case REQUEST_ROOM_CREATE:
    case REQUEST_ROOM_JOIN:
    case REQUEST_ROOM_QUICKJOIN:
    case REQUEST_ROOM_RESUME:
        json_word(reply, "room", room->code);
        json_int(reply, "seat", requester->granted_seat);
        if (requester->token[0])
            json_word(reply, "token", requester->token);
        break;
    case REQUEST_ROOM_ADDBOT:
        json_int(reply, "seat", requester->granted_seat);
        break;
    default:
        break;
    }
}

/* Sends the hub's message to every member; `requester` gets its reply in the same write. */
static void send_to_all(room *room, session *requester)
{
    span message = buffer_span(&room->hub->message);
    for (session *member = room->members; member; member = member->next_member)
        if (member != requester)
            room->hub->world.send(member->peer, &message, 1);
    if (requester) {
        add_grant(session_begin_ok(requester), room, requester);
        session_send_reply(requester, requester->room ? &message : NULL);
    }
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
    for (bool is_last = false; !is_last;) {
        view.seq = ++room->seq;
        is_last = dump_state(&room->hub->message, &view, &events);
        send_to_all(room, is_last ? requester : NULL);
    }
    room->presence_changed = false;
    empty(&room->events);
    empty(&room->replay_part);
}

void room_send_state(room *room, session *asker)
{
    state_view view = view_of(room);
    dump_state(&room->hub->message, &view, &(event_list){0});
    span message = buffer_span(&room->hub->message);
    session_begin_ok(asker);
    session_send_reply(asker, &message);
}

void room_send_chat(room *room, session *speaker)
{
    room->hub->message.length = 0;
    write_chat(&room->hub->message, speaker->seat, members_name_of(speaker), speaker->request.text);
    send_to_all(room, speaker);
}
