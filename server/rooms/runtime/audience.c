#include "server/rooms/runtime/audience.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/text/alloc.h"
#include "common/text/utf8.h"
#include "protocol/player_name.h"

enum { PACE_MS = 250, BURST = 8 };

static bool look_is_taken(const room *room, uint64_t look, const session *own)
{
    for (int i = 0; i < room->audience.pass_count; i++) {
        const held_pass *held = &room->audience.passes[i];
        if (held->holder && held->holder != own && held->look == look)
            return true;
    }
    for (const seat *seat = room->state.seats; seat < room->state.seats + PARTY_SEATS; seat++)
        if (seat->holder != SEAT_FREE && player_name_look(seat->name) == look)
            return true;
    return false;
}

void audience_unique_name(const room *room, const char *wanted, const session *own,
                          char name[PLAYER_NAME_SIZE])
{
    char number[16] = "";
    for (int next = 2; next == 2 || look_is_taken(room, player_name_look(name), own); next++) {
        size_t kept = utf8_prefix(wanted, PLAYER_NAME_MAX_CHARACTERS - strlen(number));
        memcpy(name, wanted, kept);
        memcpy(name + kept, number, strlen(number) + 1);
        snprintf(number, sizeof number, " %d", next);
    }
}

int audience_find_token(const room *room, const token_hash *token)
{
    for (int i = 0; i < room->audience.pass_count; i++)
        if (hashes_match(token, &room->audience.passes[i].pass.token))
            return i;
    return NO_PASS;
}

int audience_find_key(const room *room, const token_hash *key)
{
    for (int i = 0; i < room->audience.pass_count; i++)
        if (hashes_match(key, &room->audience.passes[i].pass.identity.key))
            return i;
    return NO_PASS;
}

void audience_issue_token(room *room, int index, session *session)
{
    spectator_pass *pass = &room->audience.passes[index].pass;
    char place[32];
    snprintf(place, sizeof place, "%s %" PRId64, room->code, pass->id);
    token_hash salt = hash_token(place);
    pass->token = session_issue_token(session, &salt);
}

static int add_pass(room_audience *audience)
{
    audience->passes =
        alloc_resize(audience->passes, (size_t)++audience->pass_count * sizeof *audience->passes);
    return audience->pass_count - 1;
}

/* Once there are as many passes as may watch, those whose holders are gone are reused in turn. */
static int find_blank_pass(room *room)
{
    room_audience *audience = &room->audience;
    if (audience->pass_count < room->hub->config.max_spectators)
        return add_pass(audience);
    int index;
    do {
        index = audience->next_pass;
        audience->next_pass = (index + 1) % audience->pass_count;
    } while (audience->passes[index].holder);
    return index;
}

int audience_take_pass(room *room, session *session)
{
    room_audience *audience = &room->audience;
    bool is_new = session->grant.pass == NO_PASS;
    int index = is_new ? find_blank_pass(room) : session->grant.pass;
    held_pass *held = &audience->passes[index];
    if (is_new) {
        *held = (held_pass){.pass = {.id = ++audience->issued, .identity = session->identity}};
        audience_issue_token(room, index, session);
    }
    held->pass.identity.address = session->identity.address;
    /* Someone may have taken the name while its holder was gone. */
    char wanted[PLAYER_NAME_SIZE];
    snprintf(wanted, sizeof wanted, "%s", is_new ? session->grant.name : held->pass.name);
    audience_unique_name(room, wanted, held->holder, held->pass.name);
    held->look = player_name_look(held->pass.name);
    return index;
}

void audience_store_passes(room *room)
{
    room_state *state = &room->state;
    const room_audience *audience = &room->audience;
    state->pass_count = 0;
    for (int watching = 1; watching >= 0 && state->locked; watching--) {
        for (int i = 0; i < audience->pass_count; i++) {
            const held_pass *held = &audience->passes[i];
            if (held->pass.id && held != audience->voided && (held->holder != NULL) == watching &&
                state->pass_count < ROOM_MAX_STORED_PASSES)
                state->passes[state->pass_count++] = held->pass;
        }
    }
}

void audience_restore_passes(room *room)
{
    room_audience *audience = &room->audience;
    for (int i = 0; i < room->state.pass_count; i++) {
        const spectator_pass *pass = &room->state.passes[i];
        int index = add_pass(audience);
        audience->passes[index] = (held_pass){.pass = *pass};
        if (pass->id > audience->issued)
            audience->issued = pass->id;
    }
}

int64_t audience_until_shown(const room *room)
{
    int64_t wait_ms =
        room->audience.paced_ms - (BURST - 1) * (int64_t)PACE_MS - room->schedule.ticked_ms;
    return wait_ms > 0 && !room->hub->config.test_mode ? wait_ms : 0;
}

bool audience_show(room *room)
{
    if (audience_until_shown(room))
        return false;
    if (room->audience.paced_ms < room->schedule.ticked_ms)
        room->audience.paced_ms = room->schedule.ticked_ms;
    room->audience.paced_ms += PACE_MS;
    return true;
}
