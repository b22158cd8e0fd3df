#include "server/rooms/runtime/broadcast.h"

#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/rooms/runtime/clock.h"
#include "server/rooms/runtime/history.h"
#include "server/rooms/runtime/news.h"
#include "server/rooms/runtime/notices.h"

static state_view view_of(room *room)
{
    const room_state *state = &room->state;
    state_view view = {
        .seq = room->output.seq,
        .now_ms = state->clock_ms,
        .code = room->code,
        .host = state->host,
        .owner = state->owner,
        .claim_at_ms = clock_claim_at(room),
        .start_at_ms = state->start_at_ms,
        .is_match = state->is_match,
        .bans = state->ban_count,
        .planned = state->planned,
        .planned_encounter = state->planned_encounter,
        .return_url = state->match.return_url,
        .awaited_voters = clock_awaited_voters(room),
        .spectators = room->audience.watching,
        .turn_seconds = state->turn_seconds,
        .paused = state->paused,
        .locked = state->locked,
        .is_public = state->is_public,
        .journey = &state->journey,
        .cleared = &state->cleared,
        .party = &state->party,
        .battle = state->battles ? &state->battle : NULL,
        .names = room_battle_names(room),
        .turn = state_turn(state),
        .deadline_ms = clock_deadline(room),
        .cover_at_ms = clock_cover_at(room),
        .waiting = state_is_fighting(state) && state->battle.waiting &&
                   !clock_open_seat_is_automatic(room),
        .seed_hash = room->output.seed_hash,
        .replay_id = state->replay_id,
        .memo = &room->hub->memo,
    };
    for (int index = 0; index < PARTY_SEATS; index++) {
        const seat *seat = &state->seats[index];
        presence connected = room_player(room, index) ? PRESENCE_ONLINE : PRESENCE_AWAY;
        view.seats[index] =
            (seat_view){.name = seat->name,
                        .presence = seat->holder == SEAT_BOT ? PRESENCE_BOT : connected,
                        .automatic = seat->automatic,
                        .paced = seat->paced,
                        .commander = seat->commander,
                        .occupant = seat->occupant};
    }
    return view;
}

static bool has_subscriber(const room *room)
{
    const session *member = room->members.list;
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

/* `requester` gets its reply in the same write. */
static void send_to_all(room *room, const update *update, session *requester)
{
    history_add_blurbs(room, update->blurbs);
    room->output.seq++;
    span patch = update->patch;
    int64_t base = update->base;
    const rooms_world *world = &room->hub->world;
    if (requester)
        json_end_document(begin_reply(room, requester));
    span whole[] = {update->state, buffer_span(&room->hub->reply)};
    const span *reply = &whole[1];
    shared_message shared = {.channel = room, .text = patch};
    for (session *member = room->members.list; member && patch.length;
         member = member->next_member) {
        if (member->wants_patches && member->held_seq == base) {
            world->send_shared(member->peer, &shared, member == requester ? reply : NULL);
            member->held_seq = room->output.seq;
        }
    }
    shared = (shared_message){.channel = room, .text = whole[0]};
    for (session *member = room->members.list; member; member = member->next_member) {
        if (!member->wants_patches)
            world->send(member->peer, whole, member == requester ? 2 : 1);
        else if (member->held_seq != room->output.seq)
            world->send_shared(member->peer, &shared, member == requester ? reply : NULL);
        member->held_seq = room->output.seq;
    }
    if (requester && !requester->room)
        world->send(requester->peer, reply, 1);
    if (requester)
        session_end_request(requester);
}

static event_list events_of(const room *room)
{
    return (event_list){(const combat_event *)(void *)room->changes.events.data,
                        room->changes.events.length / sizeof(combat_event)};
}

/* The next message, in the hub's buffers. False if `events` need another after it. */
static bool compose(room *room, event_list *events, update *update)
{
    rooms *hub = room->hub;
    state_view view = view_of(room);
    view.seq++;
    view.blurbs = &hub->blurbs;
    kept_state **kept = &room->output.kept_state;
    bool patches = has_subscriber(room);
    if (patches) {
        patch_start(&hub->patch_writer, &hub->message, *kept);
    } else {
        free(*kept);
        *kept = NULL;
    }
    *update = (struct update){.base = kept_state_seq(*kept)};
    hub->scripted = room;
    bool is_last = dump_state(&hub->message, &view, events);
    hub->scripted = NULL;
    update->state = buffer_span(&hub->message);
    update->blurbs = buffer_span(&hub->blurbs);
    if (patches) {
        update->patch = patch_finish(&hub->patch_writer, &hub->message, view.seq, kept);
        update->state = kept_state_message(*kept);
    }
    return is_last;
}

static span keep(char **at, span text)
{
    span kept = {*at, text.length};
    if (text.length)
        *at = mempcpy(*at, text.data, text.length);
    return kept;
}

static bool members_have_changed(const room *room)
{
    return room->members.players_changed || room->audience.changed;
}

void room_draft_broadcast(room *room)
{
    event_list events = events_of(room);
    update update;
    if (!events.count || members_have_changed(room) || !compose(room, &events, &update))
        return;
    /* A kept state lasts until the next compose, which comes only after the draft is gone. */
    size_t state_bytes = room->output.kept_state ? 0 : update.state.length;
    struct draft *draft = room->output.draft = alloc_resize(
        NULL, sizeof *draft + state_bytes + update.patch.length + update.blurbs.length);
    char *at = draft->bytes;
    draft->update.blurbs = keep(&at, update.blurbs);
    draft->update.base = update.base;
    draft->update.patch = keep(&at, update.patch);
    draft->update.state = state_bytes ? keep(&at, update.state) : update.state;
}

void room_drop_draft(room *room)
{
    free(room->output.draft);
    room->output.draft = NULL;
}

void room_broadcast(room *room, session *requester)
{
    if (members_have_changed(room))
        room_drop_draft(room);
    news_publish(room);
    if (room->output.draft) {
        send_to_all(room, &room->output.draft->update, requester);
    } else {
        event_list events = events_of(room);
        for (bool is_last = false; !is_last;) {
            update update;
            is_last = compose(room, &events, &update);
            send_to_all(room, &update, is_last ? requester : NULL);
        }
    }
    room_drop_draft(room);
    room->members.players_changed = room->audience.changed = false;
    notices_tell_host(room);
    notices_send_script_lines(room);
    room->changes.script_work = 0;
    buffer_free(&room->changes.events);
    buffer_free(&room->changes.replay_part);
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
