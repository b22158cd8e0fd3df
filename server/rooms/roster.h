/* Who is in which room, in a form that is quick to make and that any thread may read: for each room
 * that has a member, its code and then its entry, both counted. */
#ifndef ONCEMORE_ROOMS_ROSTER_H
#define ONCEMORE_ROOMS_ROSTER_H

#include "server/rooms/runtime/room.h"

typedef struct roster_member {
    char name[PLAYER_NAME_SIZE], address[ADDRESS_SIZE]; /* no address unless online */
    int seat;
    bool online;
} roster_member;

void roster_copy(const rooms *hub, buffer *out);

/* An entry is a phase, and then the members and the players who are away. */
void roster_write_entry(buffer *entry, const room *room);

/* The entry of a stored room, whose phase is "stored". It needs no pack, and any thread may ask.
 * False if the snapshot cannot be read. */
bool roster_of_snapshot(span snapshot, buffer *entry);

const char *roster_take_phase(binary_reader *entry);
bool roster_take_member(binary_reader *entry, roster_member *member);

/* The members `code`, `phase`, `members` (who is connected) and `away` (the other players). */
void roster_write_json(buffer *out, const char *code, span entry);

#endif
