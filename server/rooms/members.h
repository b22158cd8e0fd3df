/* Who is connected to a room. Membership follows the seats, and only once those are stored. */
#ifndef ONCEMORE_ROOMS_MEMBERS_H
#define ONCEMORE_ROOMS_MEMBERS_H

#include "server/rooms/room.h"

/* Bit n: the player of seat n is online. */
unsigned members_online_seats(const room *room);

static inline bool members_any_online(const room *room)
{
    return members_online_seats(room) != 0;
}

const char *members_name_of(const session *member);

/* Who is connected at a seat, or for SPECTATOR with that pass; or NULL. */
session *members_holder_of(const room *room, int seat, int pass);

/* Sends away those who lost their place, and moves `requester` in or out as its request says. */
void members_follow_seats(room *room, session *requester);

/* Spectators' comings and goings are broadcast at a bounded rate, so that they cannot flood the
 * players. The first is 0 if one may be now; the second takes that turn, or is false. */
int64_t members_until_audience_is_shown(const room *room);
bool members_show_audience(room *room);

void members_remove(room *room, session *member);

/* Gives the session a new token for its reply, and returns the hash to keep. */
token_hash issue_token(session *session);

/* Each sets the session's granted seat, or its pass; false if the secret fits none. */
bool members_redeem_token(room *room, session *session);
bool members_redeem_key(room *room, session *session);

#endif
