#include "server/rooms/roster.h"

#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "server/rooms/runtime/members.h"
#include "server/rooms/state/snapshot.h"

enum { PHASE_LOBBY, PHASE_BATTLE, PHASE_STORED };

static void put_member(buffer *entry, const char *name, const char *address, int seat, bool online)
{
    binary_put_text(entry, name);
    binary_put_text(entry, address);
    binary_put_int(entry, seat);
    binary_put_int(entry, online);
}

static void put_absent_players(buffer *entry, const room_state *state, unsigned online)
{
    for (int seat = 0; seat < PARTY_SEATS; seat++)
        if (state->seats[seat].holder == SEAT_PLAYER && !(online >> seat & 1))
            put_member(entry, state->seats[seat].name, "", seat, false);
}

void roster_write_entry(buffer *entry, const room *room)
{
    binary_put_int(entry, state_is_fighting(&room->state) ? PHASE_BATTLE : PHASE_LOBBY);
    for (const session *member = room->members.list; member; member = member->next_member)
        put_member(entry, members_name_of(member), member->address, member->seat, true);
    put_absent_players(entry, &room->state, room_online_seats(room));
}

bool roster_of_snapshot(span snapshot, buffer *entry)
{
    room_state *state = alloc_resize(NULL, sizeof *state);
    bool is_read = snapshot_read_seats(snapshot, state);
    if (is_read) {
        binary_put_int(entry, PHASE_STORED);
        put_absent_players(entry, state, 0);
    }
    free(state);
    return is_read;
}

void roster_copy(const rooms *hub, buffer *out)
{
    buffer entry = {0};
    for (const room *room = hub->by_code; room; room = room->hh.next) {
        if (!room->members.list)
            continue;
        entry.length = 0;
        roster_write_entry(&entry, room);
        binary_put_text(out, room->code);
        binary_put_span(out, buffer_span(&entry));
    }
    buffer_free(&entry);
}

const char *roster_take_phase(binary_reader *entry)
{
    static const char *const words[] = {"lobby", "battle", "stored"};
    return words[binary_get_int(entry, PHASE_LOBBY, PHASE_STORED)];
}

bool roster_take_member(binary_reader *entry, roster_member *member)
{
    binary_get_text(entry, member->name, sizeof member->name);
    binary_get_text(entry, member->address, sizeof member->address);
    member->seat = (int)binary_get_int(entry, SPECTATOR, PARTY_SEATS - 1);
    member->online = binary_get_int(entry, 0, 1);
    return !entry->failed;
}

static void write_members(buffer *out, binary_reader entry, bool online)
{
    json_list(out, online ? "members" : "away");
    for (roster_member member; roster_take_member(&entry, &member);) {
        if (member.online != online)
            continue;
        json_object(out, NULL);
        json_string(out, "name", member.name);
        json_int(out, "seat", member.seat);
        if (online)
            json_string(out, "address", member.address);
        json_end_object(out);
    }
    json_end_list(out);
}

void roster_write_json(buffer *out, const char *code, span entry)
{
    binary_reader in = {.rest = entry};
    json_word(out, "code", code);
    json_word(out, "phase", roster_take_phase(&in));
    write_members(out, in, true);
    write_members(out, in, false);
}
